import { KEY_FILES } from '../../plan/keys.ts';
import { derivedKeys, KEY_TYPES, MESSAGES, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

function keyMaking(side: Side): string {
  const { secret } = side.keySources;
  const named = `  keys['key_id.txt'] ??= new TextEncoder().encode(randomId());\n`;
  if (secret === 'none')
    return `function completeKeys(_context«: SEALContext», stored«: Files»)«: Files» {\n  const keys = { ...stored };\n${named}  return keys;\n}`;
  const made = derivedKeys(side).map((kind) => {
    const method = `create${KEY_TYPES[kind]}Serializable${kind === 'galois' ? 'WithSteps(GALOIS_STEPS)' : '()'}`;
    return `  if (lacks('${KEY_FILES[kind]}')) {
    using key = generator.${method};
    keys['${KEY_FILES[kind]}'] = save(key);
  }\n`;
  });
  const first =
    secret === 'file'
      ? `  if (!stored['secret_key.seal']) {
    throw new Refusal('${MESSAGES.noSecretKey}');
  }
  const keys = { ...stored };`
      : `  const keys = stored['secret_key.seal'] ? { ...stored } : {};
  if (!keys['secret_key.seal']) {
    using fresh = new seal.KeyGenerator(context);
    using key = fresh.secretKey();
    keys['secret_key.seal'] = save(key);
  }`;
  return `/** Makes the keys that are not there, or that another export made for other rotations. */
function completeKeys(${made.length > 0 || secret === 'generated' ? '' : '_'}context«: SEALContext», stored«: Files»)«: Files» {
${first}
${named}${when(
    made.length > 0,
    `  using secretKey = load(new seal.SecretKey(), context, keys['secret_key.seal']);
  using generator = new seal.KeyGenerator(context, secretKey);
  const lacks = (file«: string») => !keys[file] || !objectAt(keys[file], file);\n`,
  )}${made.join('')}  return keys;
}`;
}

const ASK = `

  /** Encrypts, asks a server over HTTP, and decrypts. The keys go only to a server that lacks them. */
  async ask(url«: string», inputs«: Inputs»)«: Promise<Outputs>» {
    if (!/^https?:/i.test(url)) throw new Refusal('${MESSAGES.noAddress}');
    const request = this.encrypt(inputs);
    this.#digest ??= digestOf(this.evaluationKeys());
    const address = \`\${url.replace(/\\/+$/, '')}/run/\${await this.#digest}\`;
    let response = await post(address, [request]);
    if (response.status === 428) {
      const keys = this.evaluationKeys();
      response = await post(\`\${address}?keys=\${keys.length}\`, [keys, request]);
    }
    if (!response.ok) throw new Error(\`status \${response.status}: \${await response.text()}\`);
    const reply = new Uint8Array(await response.arrayBuffer());
    if (unpack(reply, MANIFEST.reply).id !== unpack(request, MANIFEST.request).id) {
      throw new Refusal('the reply answers another request');
    }
    return this.decrypt(reply, inputs);
  }`;

const POST = `
/** Tries again for some seconds where the server is busy or restarting. */
async function post(url«: string», parts«: Uint8Array[]»)«: Promise<Response>» {
  for (let wait = 200; ; wait *= 2) {
    const isLast = wait > 4000;
    try {
      const response = await fetch(url, { method: 'POST', body: concat(parts) });
      if (response.status !== 503 || isLast) return response;
      await response.body?.cancel();
    } catch (cause) {
      if (isLast) throw new Error(\`cannot reach \${new URL(url).origin}\`, { cause });
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
`;

export function clientSource(side: Side): string {
  const isSplit = side.role === 'client';
  return `
/** Each output by its name: a number, or lists that are nested as its shape is. */
export type Outputs = Record<string, Nested>;

function randomId()«: string» {
  return toHex(crypto.getRandomValues(new Uint8Array(8)));
}

${keyMaking(side)}
${when(isSplit, POST)}
/** It keeps nothing about a request, so any number of them can be under way. */
export class Client {
  /** Its keys by file name, the secret key among them. Give them to \`create\` to use them again. */
  «readonly »keys«: Files»;
  #toolkit«: Toolkit»;
  #tools«: Tools»;
  #constants«: Tensors»;${when(isSplit, '\n  #digest«: Promise<string> | undefined»;')}

  /** Makes new keys, unless it is given those of an earlier client. */
  static async create(keys«: Files» = {})«: Promise<Client>» {
    const constants = await readTensors(MANIFEST.client);
    return new Client(await Toolkit.create(MANIFEST.client, constants), constants, keys);
  }

  «private »constructor(toolkit«: Toolkit», constants«: Tensors», keys«: Files») {
    this.keys = completeKeys(toolkit.context, keys);
    this.#toolkit = toolkit;
    this.#constants = constants;
    const own = MANIFEST.client.keys.map((file) => [file, this.#key(file)]);
    this.#tools = withKeys(toolkit, Object.fromEntries(own));
  }

  #key(file«: string»)«: Uint8Array» {
    if (!this.keys[file]) throw new Refusal(\`\${file} is missing\`);
    return this.keys[file];
  }

  get #keyId()«: string» {
    return new TextDecoder().decode(this.#key('key_id.txt')).trim();
  }

  /** The files that it loads, and the outputs that \`decrypt\` had no secret key for. */
  get files()«: Files» {
    return this.#tools.files;
  }

  /** As a SEAL file, for other tools. */
  parameters()«: Uint8Array» {
    using data = this.#tools.context.keyContextData();
    using parms = data.parms();
    return save(parms);
  }

  /** What a server needs, once, to compute for this client. None of it is secret. */
  evaluationKeys()«: Uint8Array» {
    const keys = MANIFEST.keys.map(({ file }) => this.#key(file));
    return pack(this.#keyId, keys);
  }

  #sources(inputs«: Inputs | null», decrypted«: Numbers[]» = [])«: Sources» {
    return { inputs: inputs ? checkInputs(inputs) : {}, constants: this.#constants, decrypted };
  }

  /** Gives a request, or refuses inputs for which the results would be wrong. */
  encrypt(inputs«: Inputs»)«: Uint8Array» {
    const slots = evaluate(CLEARTEXT.packing, this.#sources(inputs));
    return pack(\`\${this.#keyId}-\${randomId()}\`, encryptInputs(this.#tools, slots));
  }

  /** It takes the request's inputs only where the manifest says \`needsInputs\`. */
  decrypt(reply«: Uint8Array», inputs«?: Inputs»)«: Outputs» {
    const { keyId, files } = unpack(reply, MANIFEST.reply);
    if (keyId !== this.#keyId) {
      throw new Refusal('${MESSAGES.foreignReply}');
    }
    if (CLEARTEXT.needsInputs && !inputs) {
      throw new Refusal("${MESSAGES.needsInputs}");
    }
    const sources = this.#sources(CLEARTEXT.needsInputs && inputs ? inputs : null);
    const slots = CLEARTEXT.needsInputs ? evaluate(CLEARTEXT.packing, sources) : [];
    using outputs = disposable«<Ciphertext>»([]);
    for (const part of Object.values(files)) {
      outputs.push(load(new seal.Ciphertext(), this.#tools.context, part));
    }
    const decrypted = decryptOutputs(this.#tools, outputs, slots);
    const results = evaluate(CLEARTEXT.unpacking, { ...sources, decrypted });
    return Object.fromEntries(
      CLEARTEXT.outputs.map(({ name, shape }, index) => [name, nest(results[index], shape)]),
    );
  }${when(isSplit, ASK)}

  [Symbol.dispose]()«: void» {
    this.#tools[Symbol.dispose]();
    this.#toolkit.handles.dispose();
  }
}

/** A request as the files of an exchange folder. The ticket comes last. */
export function requestFiles(client«: Client», request«: Uint8Array»)«: Files» {
  const { ticket, files } = unpack(request, MANIFEST.request);
  return {
    'parameters.seal': client.parameters(),
    ...unpack(client.evaluationKeys(), MANIFEST.keys).files,
    ...files,
    'request.txt': new TextEncoder().encode(ticket),
  };
}`;
}
