import type { Parameters } from '../../formats/parameters/model.ts';
import { MESSAGES } from '../print/shared.ts';

// These sources serve JavaScript and TypeScript alike: what stands between « and » is only for the latter.

type Sources = Record<string, string>;

const HANDLES: Sources = {
  disposable: `
/** Lets one \`using\` free all the SEAL objects of a record. */
function disposable«<T extends object>»(record«: T»)«: T & Disposable» {
  const dispose = () => Object.values(record).forEach((value) => value.delete?.());
  return { ...record, [Symbol.dispose]: dispose };
}`,
  parmsIdAt: `
/** SEAL names a level by the id of its parameters. */
function parmsIdAt(context«: SEALContext», level«: number»)«: ParmsIdType» {
  let data = context.firstContextData();
  while (data.chainIndex() > level) {
    using above = data;
    data = above.nextContextData();
  }
  using found = data;
  return found.parmsId();
}`,
  addMany: `
/** SEAL's add_many, which node-seal lacks. */
function addMany(evaluator«: Evaluator», ...terms«: Ciphertext[]»)«: Ciphertext» {
  const total = terms[0].copy();
  for (const term of terms.slice(1)) evaluator.addInplace(total, term);
  return total;
}`,
  multiplyMany: `
/** SEAL's multiply_many, which node-seal lacks. Multiplying in pairs keeps the depth low. */
function multiplyMany(evaluator«: Evaluator», keys«: RelinKeys», ...factors«: Ciphertext[]») {
  const queue = factors.map((factor) => factor.copy());
  // As in SEAL, an odd factor waits behind the first round of products.
  const odd = queue.splice(queue.length - (queue.length % 2));
  for (let made = 0; queue.length > 1; made += 1) {
    const [product, other] = queue.splice(0, 2);
    evaluator.multiplyInplace(product, other);
    evaluator.relinearizeInplace(product, keys);
    other.delete();
    queue.push(product);
    if (made + 1 === Math.floor(factors.length / 2)) queue.push(...odd);
  }
  return queue[0];
}`,
};

const REALS: Sources = {
  encode: `
/** Fills the first slots. The others hold zero. */
function encode(encoder«: CKKSEncoder», values«: number[]», scale«: number»)«: Plaintext» {
  const plain = new seal.Plaintext();
  encoder.encode(Float64Array.from(values), scale, plain);
  return plain;
}`,
  encodeConstant: `
/** Fills every slot. */
function encodeConstant(encoder«: CKKSEncoder», value«: number», scale«: number»)«: Plaintext» {
  return encode(encoder, new Array(encoder.slotCount()).fill(value), scale);
}`,
  decode: `
function decode(encoder«: CKKSEncoder», plain«: Plaintext»)«: number[]» {
  return Array.from(encoder.decodeFloat64(plain));
}`,
  readConstants: `
async function readConstants(folder«: string», name«: string»)«: Promise<Tables>» {
  return JSON.parse(await readFileText(folder, name));
}`,
  toNumber: `
function toNumber(value«: unknown»)«: number | undefined» {
  return typeof value === 'number' ? value : undefined;
}`,
  readJson: `
async function readJson(file«: string»)«: Promise<object>» {
  const text = await readText(file);
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    throw new Error(\`the inputs are not JSON (\${error})\`, { cause: error });
  }
}`,
};

function integers(signed: boolean): Sources {
  return {
    residue: `
function residue(value«: bigint»)«: bigint» {
  return ((value % PLAIN_MODULUS) + PLAIN_MODULUS) % PLAIN_MODULUS;
}`,
    encode: `
/** Fills the first slots. The others hold zero. */
function encode(encoder«: BatchEncoder», values«: bigint[]»)«: Plaintext» {
  const plain = new seal.Plaintext();
  encoder.encode(BigUint64Array.from(values, residue), plain);
  return plain;
}`,
    encodePolynomial: `
/** node-seal cannot set coefficients, but they are the last bytes of a saved plaintext. */
function encodePolynomial(context«: SEALContext», coefficients«: bigint[]»)«: Plaintext» {
  const plain = new seal.Plaintext(coefficients.length);
  const bytes = new Uint8Array(plain.saveToArray(seal.ComprModeType.none));
  const tail = new Uint8Array(BigUint64Array.from(coefficients, residue).buffer);
  bytes.set(tail, bytes.length - tail.length);
  plain.loadFromArray(context, bytes);
  return plain;
}`,
    encodeConstant: `
/** A constant polynomial has that value in every slot, and needs no batching. */
function encodeConstant(context«: SEALContext», value«: bigint»)«: Plaintext» {
  return encodePolynomial(context, [value]);
}`,
    decode: `
function decode(encoder«: BatchEncoder», plain«: Plaintext»)«: bigint[]» {
  return Array.from(encoder.decodeBig${signed ? 'Int' : 'Uint'}64(plain));
}`,
    decodePolynomial: `
/** Reads SEAL's text form, such as "1Fx^2 + 6", whose coefficients are hexadecimal. */
function decodePolynomial(plain«: Plaintext»)«: bigint[]» {
  const coefficients = new Array«<bigint>»(DEGREE).fill(0n);
  for (const term of plain.toString().split(' + ')) {
    const [digits, power = 0] = term.split('x^');
    const value = BigInt(\`0x\${digits}\`);
    coefficients[Number(power)] = ${signed ? 'value > PLAIN_MODULUS / 2n ? value - PLAIN_MODULUS : value' : 'value'};
  }
  return coefficients;
}`,
    readConstants: `
async function readConstants(folder«: string», name«: string»)«: Promise<Tables>» {
  const tables = Object.entries«<(number | string)[]>»(JSON.parse(await readFileText(folder, name)));
  return Object.fromEntries(tables.map(([key, values]) => [key, values.map(BigInt)]));
}`,
    toNumber: `
function toNumber(value«: unknown»)«: bigint | undefined» {
  if (typeof value === 'number' && Number.isSafeInteger(value)) return BigInt(value);
  return typeof value === 'string' && /^-?\\d+$/.test(value) ? BigInt(value) : undefined;
}`,
    readJson: `
/** An integer that a double would round is kept as its digits. */
async function readJson(file«: string»)«: Promise<object>» {
  const text = await readText(file);
  const exactly = (_key«: string», value«: unknown», literal«?: { source: string }») =>
    typeof value === 'number' && !Number.isSafeInteger(value) ? literal?.source : value;
  try {
    return JSON.parse(text, exactly) ?? {};
  } catch (error) {
    throw new Error(\`the inputs are not JSON (\${error})\`, { cause: error });
  }
}`,
  };
}

function inputsAndOutputs(scalar: 'number' | 'bigint'): Sources {
  return {
    Tables: `type Tables = Record<string, ${scalar}[]>;`,
    InputRule: `
interface InputRule {
  name: string;
  length: number;
  low: ${scalar};
  high: ${scalar};
}`,
    checkInput: `
function checkInput({ name, length, low, high }«: InputRule», given«: unknown»)«: ${scalar}[]» {
  if (given === undefined) throw new Error(\`the input \${name} is missing\`);
  const items = Array.isArray(given) ? given : [given];
  if (items.length !== length) {
    throw new Error(\`the length of \${name} is \${items.length}, and must be \${length}\`);
  }
  return items.map((item, index) => {
    const value = toNumber(item);
    if (value !== undefined && value >= low && value <= high) return value;
    const wanted = \`${scalar === 'bigint' ? 'an integer' : 'a number'} in the range [\${low}, \${high}]\`;
    throw new Error(\`\${name}[\${index}] is \${JSON.stringify(item)}, and must be \${wanted}\`);
  });
}`,
    readInputs: `
/** Refuses what the parameters were not made for: SEAL would give wrong results, and no error. */
async function readInputs(file«: string», rules«: InputRule[]»)«: Promise<Tables>» {
  const given = new Map(Object.entries(await readJson(file)));
  const checked = rules.map((rule) => [rule.name, checkInput(rule, given.get(rule.name))]);
  const unknown = [...given.keys()].find((name) => !rules.some((rule) => rule.name === name));
  if (unknown !== undefined) throw new Error(\`there is no input named \${unknown}\`);
  return Object.fromEntries(checked);
}`,
  };
}

const FILES: Sources = {
  Savable: `type Savable = Pick<Ciphertext, 'saveToArray'>;`,
  Loadable: `type Loadable = Pick<Ciphertext, 'loadFromArray' | 'delete'>;`,
  readFileText: `
async function readFileText(folder«: string», name«: string»)«: Promise<string>» {
  return new TextDecoder().decode(await readBytes(folder, name));
}`,
  writeText: `
async function writeText(folder«: string», name«: string», text«: string»)«: Promise<void>» {
  await writeBytes(folder, name, new TextEncoder().encode(text));
}`,
  load: `
async function load«<T extends Loadable>»(«
  »value«: T»,«
 » context«: SEALContext»,«
 » folder«: string»,«
 » name«: string,
»)«: Promise<T>» {
  try {
    value.loadFromArray(context, await readBytes(folder, name));
    return value;
  } catch (error) {
    value.delete();
    throw new Error(\`cannot load \${name}: \${describe(error)}\`, { cause: error });
  }
}`,
  save: `
/** Without compression, which not every build of SEAL can read. */
async function save(value«: Savable», folder«: string», name«: string»)«: Promise<void>» {
  await writeBytes(folder, name, value.saveToArray(seal.ComprModeType.none));
}`,
  savePrivate: `
async function savePrivate(value«: Savable», folder«: string», name«: string»)«: Promise<void>» {
  await writeBytes(folder, name, value.saveToArray(seal.ComprModeType.none), 0o600);
}`,
  saveParameters: `
async function saveParameters(context«: SEALContext», folder«: string», name«: string») {
  using data = context.keyContextData();
  using parms = data.parms();
  await save(parms, folder, name);
}`,
  requireSecretKey: `
async function requireSecretKey(folder«: string», name«: string»)«: Promise<void>» {
  await readBytes(folder, name).catch((cause) => {
    throw new Error(\`\${name} ${MESSAGES.noSecretKey}\`, { cause });
  });
}`,
  newTicket: `
function newTicket(protocol«: string»)«: string» {
  const [id] = crypto.getRandomValues(new BigUint64Array(1));
  return \`\${protocol} \${id.toString(16)}\\n\`;
}`,
  acceptRequest: `
/** Returns the request's ticket. */
async function acceptRequest(exchange«: string», protocol«: string»)«: Promise<string>» {
  const ticket = await readFileText(exchange, 'request.txt');
  if (!ticket.startsWith(\`\${protocol} \`)) {
    throw new Error('${MESSAGES.otherProgram}');
  }
  return ticket;
}`,
  checkReply: `
/** Under other keys, a reply would decrypt to random numbers. */
async function checkReply(exchange«: string», vault«: string»)«: Promise<void>» {
  const sent = await readFileText(vault, 'request.txt');
  const returned = await readFileText(exchange, 'reply.txt');
  if (returned.trim() !== sent.trim()) {
    throw new Error('${MESSAGES.staleReply}');
  }
}`,
  describe: `
/** SEAL throws WebAssembly exceptions, whose message is a C++ type and a text. */
function describe(error«: unknown»)«: string» {
  const { message } = error« as { message?: string | string[] }»;
  return (Array.isArray(message) ? message.at(-1) : message) ?? String(error);
}`,
};

function printing(scalar: string, show: string): Sources {
  return {
    printOutput: `
function printOutput(name«: string», values«: ${scalar}[]», from«: number», to«: number»)«: void» {
  ${show}(\`\${name} = [\${values.slice(from, to).join(', ')}]\`);
}`,
    saveOutput: `
async function saveOutput(name«: string», value«: Savable», folder«: string», file«: string») {
  await save(value, folder, file);
  ${show}(\`\${name} stays encrypted, in \${file}\`);
}`,
  };
}

/** `show` is the platform's function that prints a line. */
export function helperSources({ scheme, integers: reading }: Parameters, show: string): Sources {
  const scalar = scheme === 'ckks' ? 'number' : 'bigint';
  return {
    ...HANDLES,
    ...(scheme === 'ckks' ? REALS : integers(reading === 'signed')),
    ...inputsAndOutputs(scalar),
    ...printing(scalar, show),
    ...FILES,
  };
}
