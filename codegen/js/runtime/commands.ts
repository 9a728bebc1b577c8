// The command line of each folder: a thin layer on the library.
import { keyFolder, MESSAGES } from '../../print/shared.ts';
import type { Role, Side } from '../../target.ts';
import { plumbingOf } from './messages.ts';

export function foldersSource(side: Side): string {
  return `
const PROJECT = import.meta.dirname;

const EXCHANGE = join(PROJECT, '..', 'exchange');

const KEYS = join(PROJECT, '${keyFolder(side)}');

/** Some editors start a file with a byte order mark, which TextDecoder drops. */
function readText(path«: string»)«: string» {
  return new TextDecoder().decode(readFileSync(path));
}

function readMessage(folder«: string», ticket«: string», parts«: Part[]»)«: Uint8Array» {
  const names = [ticket, ...parts.map(({ file }) => file)];
  return ${plumbingOf(side).concat('names.map((name) => readFileSync(join(folder, name)))')};
}

/** The last file is the ticket. It goes first and comes last, so half a message is never read. */
function writeMessage(folder«: string», files«: Files»)«: void» {
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, Object.keys(files).at(-1) ?? ''), { force: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
}

function readKeys()«: Files» {
  const names = existsSync(KEYS) ? readdirSync(KEYS) : [];
  const keys«: Files» = {};
  for (const name of names) keys[name] = readFileSync(join(KEYS, name));
  // A client of Ringside 0.1 knew its keys by the ticket of their one request.
  const ticket = keys['request.txt'];
  if (ticket) keys['key_id.txt'] ??= ticket.subarray(ticket.lastIndexOf(32) + 1);
  return keys;
}

/** The folder comes into place whole. False where another process has just put its own there. */
function writeKeys(keys«: Files», replaces«: boolean»)«: boolean» {
  const staging = mkdtempSync(join(PROJECT, '.keys-'));
  const [fresh, old] = [join(staging, 'new'), join(staging, 'old')];
  try {
    mkdirSync(fresh, { mode: 0o700 });
    for (const [name, bytes] of Object.entries(keys)) {
      writeFileSync(join(fresh, name), bytes, { mode: 0o600 });
    }
    if (replaces && existsSync(KEYS)) renameSync(KEYS, old);
    renameSync(fresh, KEYS);
    return true;
  } catch (error) {
    if (existsSync(old)) renameSync(old, KEYS);
    if (replaces || !existsSync(KEYS)) throw error;
    return false;
  } finally {
    rmSync(staging, { recursive: true });
  }
}

/** With the keys that are there. Those that it has to make are saved. */
async function openClient()«: Promise<Client>» {
  const stored = readKeys();
  const client = await Client.create(stored);
  const isSaved = Object.entries(client.keys).every(([name, bytes]) => bytes === stored[name]);
  if (isSaved || writeKeys(client.keys, Object.keys(stored).length > 0)) return client;
  client[Symbol.dispose]();
  return Client.create(readKeys());
}

function printOutputs(client«: Client», outputs«: Outputs», folder«: string»)«: void» {
  for (const [name, values] of Object.entries(outputs)) console.log(outputLine(name, values));
  for (const { name, file } of CLEARTEXT.sealed) {
    writeFileSync(join(folder, file), client.files[file]);
    console.log(\`\${name} stays encrypted, in \${file}\`);
  }
}`;
}

function ending(call: string): string {
  return `
try {
  await ${call};
} catch (error) {
  console.error(\`Error: \${describe(error)}\`);
  process.exitCode = 1;
}`;
}

function whole(side: Side): string {
  return `
async function run(inputsFile = join(PROJECT, 'inputs.json'))«: Promise<void>» {
  const inputs = parseInputs(readText(inputsFile));
  using client = await Client.create(${keyFolder(side) === 'keys' ? 'readKeys()' : ''});
  const request = client.encrypt(inputs);

  using server = await Server.create();
  using session = server.loadKeys(client.evaluationKeys());
  const reply = server.run(session, request);

  printOutputs(client, client.decrypt(reply, inputs), PROJECT);
}
${ending('run(process.argv[2])')}`;
}

const CLIENT = `
const SAMPLE = join(PROJECT, 'inputs.json');

/** Only a program that needs a request's inputs to decrypt its reply keeps them. */
const REQUESTS = join(PROJECT, 'requests');

const WARNING = '${MESSAGES.keepPrivate}';

async function keygen(flag«?: string»)«: Promise<void>» {
  if (readKeys()['secret_key.seal'] && flag !== '--force') {
    throw new Error('${MESSAGES.keysExist}');
  }
  using client = await Client.create(flag === '--force' ? {} : readKeys());
  writeKeys(client.keys, true);
  console.log('${MESSAGES.keysWritten}');
}

async function writeRequest(folder = EXCHANGE, inputsFile = SAMPLE)«: Promise<void>» {
  const text = readText(inputsFile);
  using client = await openClient();
  const request = client.encrypt(parseInputs(text));
  if (CLEARTEXT.needsInputs) {
    const { id } = unpack(request, MANIFEST.request);
    mkdirSync(REQUESTS, { recursive: true });
    writeFileSync(join(REQUESTS, \`\${id}.json\`), text, { mode: 0o600 });
  }
  writeMessage(folder, requestFiles(client, request));
  console.log('${MESSAGES.requestWritten}');
}

async function readReply(folder = EXCHANGE)«: Promise<void>» {
  const reply = readMessage(folder, 'reply.txt', MANIFEST.reply);
  const { id } = unpack(reply, MANIFEST.reply);
  const asked = join(folder, 'request.txt');
  if (existsSync(asked) && !readText(asked).trim().endsWith(id)) {
    throw new Error('${MESSAGES.staleReply}');
  }
  const kept = join(REQUESTS, \`\${id}.json\`);
  using client = await Client.create(readKeys());
  const outputs = client.decrypt(reply, existsSync(kept) ? parseInputs(readText(kept)) : undefined);
  printOutputs(client, outputs, folder);
  console.error(WARNING);
}

async function askServer(url«: string», inputsFile = SAMPLE)«: Promise<void>» {
  const inputs = parseInputs(readText(inputsFile));
  using client = await openClient();
  printOutputs(client, await client.ask(url, inputs), PROJECT);
  console.error(WARNING);
}

async function run([command, first, second]«: string[]»)«: Promise<void>» {
  if (command === 'keygen') return keygen(first);
  if (command === 'encrypt') return writeRequest(first, second);
  if (command === 'decrypt') return readReply(first);
  if (command === 'ask' && first) return askServer(first, second);
  throw new Error('${MESSAGES.clientUsage} or ask URL [INPUTS]');
}
${ending('run(process.argv.slice(2))')}`;

const SERVER = `
async function answerFolder(folder = EXCHANGE)«: Promise<void>» {
  if (folder.startsWith('--')) throw new Error('say FOLDER, or serve [--port N] [--host HOST]');
  using server = await Server.create();
  using session = server.loadKeys(readMessage(folder, 'request.txt', MANIFEST.keys));
  const reply = server.run(session, readMessage(folder, 'request.txt', MANIFEST.request));
  const { ticket, files } = unpack(reply, MANIFEST.reply);
  writeMessage(folder, { ...files, 'reply.txt': new TextEncoder().encode(ticket) });
  console.log('${MESSAGES.replyWritten}');
}

async function listen(args«: string[]»)«: Promise<void>» {
  const text = (fallback«: unknown») => ({ type: 'string'« as const», default: String(fallback) });
  const keysInOneGigabyte = Math.min(100, Math.ceil(1e9 / MANIFEST.mostBytes.keys));
  const limits = { 'max-keys': text(keysInOneGigabyte), 'max-queue': text(32) };
  const options = { port: text(8000), host: text('127.0.0.1'), origin: text(''), ...limits };
  const { values } = parseArgs({ args, options });
  const [maxKeys, maxQueue] = [Number(values['max-keys']), Number(values['max-queue'])];
  if (!(maxKeys >= 1 && maxQueue >= 1)) throw new Error('a limit must be a number from 1 up');
  const { fetch } = await createService({ maxKeys, maxQueue, origin: values.origin || undefined });
  const listener = serve({ fetch, port: Number(values.port), hostname: values.host }, ({ port }) =>
    console.log(\`Listening on http://\${values.host}:\${port}\`),
  );
  await once(listener, 'close');
}

const [command, ...rest] = process.argv.slice(2);
${ending("(command === 'serve' ? listen(rest) : answerFolder(command))")}`;

export function mainSource(side: Side): string {
  return ({ whole: whole(side), client: CLIENT, server: SERVER } satisfies Record<Role, string>)[side.role];
}

export function testSource(side: Side, extension: string): string {
  const server = side.role === 'whole' ? './server' : '../server/server';
  return `
test('the sample inputs give the results that the script means', async () => {
  const inputs = parseInputs(readText(join(PROJECT, 'inputs.json')));
  const { Server } = await import('${server}.${extension}');
  using client = await Client.create(${keyFolder(side) === 'keys' ? 'readKeys()' : ''});
  using server = await Server.create();
  using session = server.loadKeys(client.evaluationKeys());
  const outputs = client.decrypt(server.run(session, client.encrypt(inputs)), inputs);

  for (const { name, values, within } of JSON.parse(readText(join(PROJECT, 'expected.json')))) {
    for (const [at, value] of [outputs[name]].flat(4).entries()) {
      const wanted = values[at];
      const isRight = within ? Math.abs(Number(value) - wanted) <= within : value == wanted;
      ok(wanted === null || isRight, \`\${name}[\${at}] is \${value}, not \${wanted}\`);
    }
  }
});`;
}

export const NODE_CHECK = `// SEAL's WebAssembly uses exnref, and the version alone does not tell whether Node has it.
const probe = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x69]);

if (parseInt(process.versions.node) < 24 || !WebAssembly.validate(probe)) {
  console.error(\`Error: SEAL needs Node 24.15 or later, and this is \${process.version}.\`);
  console.error('Upgrade Node, or let "npm install" set up the optional package "node".');
  process.exit(1);
}`;
