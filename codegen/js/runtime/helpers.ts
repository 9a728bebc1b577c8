import { hasBatching } from '../../../formats/parameters/facts.ts';
import { KEY_TYPES, keyField, MESSAGES, stageEndings, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';
import { plumbingOf } from './messages.ts';

const HANDLES = `
type Handles = ClassHandle | Handles[];

function free(handles«: Handles»)«: void» {
  if (Array.isArray(handles)) handles.forEach(free);
  else handles.delete();
}

/** Lets one \`using\` free all the SEAL objects of a list. */
function disposable«<T extends Handles>»(list«: T[]»)«: T[] & Disposable» {
  return Object.assign(list, { [Symbol.dispose]: () => free(list) });
}

function pick«<T>»(list«: T[]», positions«: number[]»)«: T[]» {
  return positions.map((position) => list[position]);
}

type Loadable = Pick<Ciphertext, 'loadFromArray'> & ClassHandle;

function load«<T extends Loadable>»(value«: T», context«: SEALContext», bytes«: Uint8Array»)«: T» {
  try {
    // node-seal refuses a Buffer.
    value.loadFromArray(context, new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
    return value;
  } catch (error) {
    value.delete();
    throw new Refusal(\`SEAL cannot load a key or ciphertext: \${describe(error)}\`, { cause: error });
  }
}

/** Without compression, which not every build of SEAL can read. */
function save(value«: Pick<Ciphertext, 'saveToArray'>»)«: Uint8Array» {
  return value.saveToArray(seal.ComprModeType.none);
}

function saveAll(values«: Ciphertext[]»)«: Uint8Array[]» {
  return values.map(save);
}

function encryptSeeded(encryptor«: Encryptor», plain«: Plaintext»)«: Uint8Array» {
  using seeded = encryptor.encryptSymmetricSerializable(plain);
  return save(seeded);
}

/** SEAL's add_many, which node-seal lacks. */
function addMany(evaluator«: Evaluator», terms«: Ciphertext[]»)«: Ciphertext» {
  const total = terms[0].copy();
  for (const term of terms.slice(1)) evaluator.addInplace(total, term);
  return total;
}

/** SEAL's multiply_many, which node-seal lacks. Multiplying in pairs keeps the depth low. */
function multiplyMany(evaluator«: Evaluator», keys«: RelinKeys», factors«: Ciphertext[]») {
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
}`;

function loops(method: string, side: Side): string {
  const { hasRoutes } = side;
  const byKey = (x: string, step: string): string =>
    `tools.evaluator.${method}Inplace(${x}, ${step}, tools.galoisKeys);`;
  const rotate = (x: string, step: string): string =>
    hasRoutes ? `followRoute(tools, ${x}, ${step});` : byKey(x, step);
  const endings = stageEndings(side, {
    relinearize: '\n    if (stage.relinearize) evaluator.relinearizeInplace(total, tools.relinKeys);',
    turn: `\n    if (stage.turn) ${rotate('total', 'stage.turn')}`,
    swap: '\n    if (stage.swap) evaluator.rotateColumnsInplace(total, tools.galoisKeys);',
    rescale: '\n    if (stage.rescale) evaluator.rescaleToNextInplace(total);',
  });
  return `
/** ${MESSAGES.lists} */
function listOf(name«: string», row«: number»)«: number[]» {
  return MANIFEST.lists[name][row];
}

/** ${MESSAGES.routes} */
function followRoute(tools«: Tools», x«: Ciphertext», step«: number»)«: void» {
  for (const hop of MANIFEST.routes[step] ?? [step]) {
    ${byKey('x', 'hop')}
  }
}

function rotateByRoute(tools«: Tools», x«: Ciphertext», step«: number»)«: Ciphertext» {
  const rotated = x.copy();
  followRoute(tools, rotated, step);
  return rotated;
}

/** A value and its rotations, each made from the one before. The turns repeat. */
function babySteps(tools«: Tools», x«: Ciphertext», turns«: number[]», count«: number») {
  const steps = disposable([x.copy()]);
  for (let at = 0; at + 1 < count; at += 1) {
    steps.push(steps[at].copy());
    ${rotate('steps[at + 1]', 'turns[at % turns.length]')}
  }
  return steps;
}

/** Rotating before the rescale keeps the noise of the rotations out of the result. */
function rescaledBabySteps(tools«: Tools», x«: Ciphertext», turns«: number[]», count«: number») {
  const steps = babySteps(tools, x, turns, count);
  for (const step of steps) tools.evaluator.rescaleToNextInplace(step);
  return steps;
}

/** The total may still be empty. */
function addTo({ evaluator }«: Tools», total«: Ciphertext», term«: Ciphertext»)«: void» {
  if (total.size() === 0) total.assign(term);
  else evaluator.addInplace(total, term);
}

function sumOfProducts(tools«: Tools», lefts«: Ciphertext[]», rights«: Ciphertext[]»)«: Ciphertext» {
  const total = new seal.Ciphertext();
  using product = new seal.Ciphertext();
  for (const [index, left] of lefts.entries()) {
    tools.evaluator.multiply(left, rights[index], product);
    addTo(tools, total, product);
  }
  return total;
}

/** One value or the product of two, at a level. */
function productAt({ evaluator, levels }«: Tools», values«: Ciphertext[]», of«: number[]», at«: number») {
  const product = new seal.Ciphertext();
  evaluator.cipherModSwitchTo(values[of[0]], levels[at], product);
  if (of[0] === of[1]) evaluator.squareInplace(product);
  else if (of.length > 1) {
    using other = new seal.Ciphertext();
    evaluator.cipherModSwitchTo(values[of[1]], levels[at], other);
    evaluator.multiplyInplace(product, other);
  }
  return product;
}

type Term = { of: number[]; weight: number | null; times: number };

type Stage = Record<'relinearize' | 'swap' | 'rescale', boolean> & {
  level: number;
  terms: Term[];
  offset: number | null;
  turn: number;
  frees: number[];
};

const STAGES = «(»MANIFEST« as Manifest & { stages: Record<string, Stage[]> })».stages;

/** ${MESSAGES.stages} */
function runStages(tools«: Tools», x«: Ciphertext[]», rows«: Plaintext[]», name«: string») {
  const { evaluator } = tools;
  const values = x.map((each) => each.copy());
  for (const stage of STAGES[name]) {
    const total = new seal.Ciphertext();
    for (const { of, weight, times } of stage.terms) {
      using term = productAt(tools, values, of, stage.level);
      if (weight !== null) evaluator.multiplyPlainInplace(term, rows[weight]);
      if (times < 0) evaluator.negateInplace(term);
      for (let count = 0; count < Math.abs(times); count += 1) addTo(tools, total, term);
    }
    if (stage.offset !== null) evaluator.addPlainInplace(total, rows[stage.offset]);${endings}
    values.push(total);
    for (const place of stage.frees) values[place].delete();
  }
  return disposable(values.filter((value) => !value.isDeleted()));
}

/** Paterson and Stockmeyer's method. Each stage makes a power, or a sum of them. */
function evaluatePolynomial(tools«: Tools», x«: Ciphertext[]», rows«: Plaintext[]», name«: string») {
  return runStages(tools, x, rows, name)[0];
}

/** Adds each term times its weight to a total, which may still be empty. */
function addProducts(tools«: Tools», total«: Ciphertext», terms«: Ciphertext[]», row«: Plaintext[]») {
  using product = new seal.Ciphertext();
  for (const [index, term] of terms.entries()) {
    if (row[index].coeffCount() === 0) continue;
    const isFirst = total.size() === 0;
    tools.evaluator.multiplyPlain(term, row[index], isFirst ? total : product);
    if (!isFirst) tools.evaluator.addInplace(total, product);
  }
}

function weightedSum(tools«: Tools», terms«: Ciphertext[]», weights«: Plaintext[]»)«: Ciphertext» {
  const total = new seal.Ciphertext();
  addProducts(tools, total, terms, weights);
  return total;
}

/** A matrix times a vector, by diagonals: a weighted sum of the terms for each giant step. */
function linearMap(tools«: Tools», terms«: Ciphertext[]», rows«: Plaintext[]», turns«: number[]») {
  const total = new seal.Ciphertext();
  for (let at = 0; at * terms.length < rows.length; at += 1) {
    const turn = turns[(at - 1) % turns.length];
    if (at > 0) ${rotate('total', 'turn')}
    addProducts(tools, total, terms, rows.slice(-(at + 1) * terms.length));
  }
  return total;
}

/** Adds up slots: each step doubles the number of them that a slot is the sum of. */
function rotateAndAdd(tools«: Tools», x«: Ciphertext», steps«: number[]»)«: Ciphertext» {
  const total = x.copy();
  for (const step of steps) {
    using rotated = total.copy();
    ${rotate('rotated', 'step')}
    tools.evaluator.addInplace(total, rotated);
  }
  return total;
}`;
}

const REALS = `
/** Fills the first slots. The others hold zero. */
function encode(encoder«: CKKSEncoder», values«: Numbers», scale«: number»)«: Plaintext» {
  const plain = new seal.Plaintext();
  encoder.encode(Float64Array.from(values), scale, plain);
  return plain;
}

/** Fills every slot. */
function encodeConstant(encoder«: CKKSEncoder», value«: number», scale«: number»)«: Plaintext» {
  return encode(encoder, new Array(encoder.slotCount()).fill(value), scale);
}

function encodeRow(tools«: Toolkit», row«: Numbers», packing«: string», level«: number», scale«: number») {
  const slots = packing === 'constant' ? new Array(DEGREE / 2).fill(row[0]) : row;
  const plain = new seal.Plaintext();
  tools.encoder.encode(Float64Array.from(slots), scale, plain);
  tools.evaluator.plainModSwitchToInplace(plain, tools.levels[level]);
  return plain;
}

function decode(encoder«: CKKSEncoder», plain«: Plaintext»)«: Numbers» {
  return Array.from(encoder.decodeFloat64(plain));
}

function decryptValue(decryptor«: Decryptor», value«: Ciphertext»)«: Plaintext» {
  const plain = new seal.Plaintext();
  decryptor.decrypt(value, plain);
  return plain;
}

function randomSlots(amplitude«: number»)«: Numbers» {
  const words = randomFillSync(new BigInt64Array(DEGREE / 2));
  return Array.from(words, (word) => (Number(word) / 2 ** 63) * amplitude);
}`;

function integers({ parameters }: Side): string {
  const signed = parameters.integers === 'signed';
  const row = hasBatching(parameters)
    ? `function encodeRow({ context, encoder }«: Toolkit», values«: Numbers», packing«: string») {
  return packing === 'slots' ? encode(encoder, values) : encodePolynomial(context, values);`
    : `function encodeRow({ context }«: Toolkit», values«: Numbers», _packing«: string») {
  return encodePolynomial(context, values);`;
  return `
function residue(value«: bigint | number»)«: bigint» {
  return ((BigInt(value) % PLAIN_MODULUS) + PLAIN_MODULUS) % PLAIN_MODULUS;
}

/** Fills the first slots. The others hold zero. */
function encode(encoder«: BatchEncoder», values«: Numbers»)«: Plaintext» {
  const plain = new seal.Plaintext();
  encoder.encode(BigUint64Array.from(values, residue), plain);
  return plain;
}

/** node-seal cannot set coefficients, but they are the last bytes of a saved plaintext. */
function encodePolynomial(context«: SEALContext», coefficients«: Numbers»)«: Plaintext» {
  const plain = new seal.Plaintext(coefficients.length);
  const bytes = save(plain);
  const tail = new Uint8Array(BigUint64Array.from(coefficients, residue).buffer);
  bytes.set(tail, bytes.length - tail.length);
  return load(plain, context, bytes);
}

/** A constant polynomial has that value in every slot, and needs no batching. */
function encodeConstant(context«: SEALContext», value«: bigint | number»)«: Plaintext» {
  return encodePolynomial(context, [value]);
}

${row}
}

function decode(encoder«: BatchEncoder», plain«: Plaintext»)«: Numbers» {
  return Array.from(encoder.decodeBig${signed ? 'Int' : 'Uint'}64(plain));
}

/** Reads SEAL's text form, such as "1Fx^2 + 6", whose coefficients are hexadecimal. */
function decodePolynomial(plain«: Plaintext»)«: Numbers» {
  const coefficients = new Array«<bigint>»(DEGREE).fill(0n);
  for (const term of plain.toString().split(' + ')) {
    const [digits, power = 0] = term.split('x^');
    const value = BigInt(\`0x\${digits}\`);
    coefficients[Number(power)] = ${signed ? 'value > PLAIN_MODULUS / 2n ? value - PLAIN_MODULUS : value' : 'value'};
  }
  return coefficients;
}

/** SEAL would decrypt noise without a word. */
function decryptValue(decryptor«: Decryptor», value«: Ciphertext»)«: Plaintext» {
  if (decryptor.invariantNoiseBudget(value) === 0) {
    throw new Refusal('${MESSAGES.noNoiseBudget}');
  }
  const plain = new seal.Plaintext();
  decryptor.decrypt(value, plain);
  return plain;
}

/** With twice the bits of any plain modulus, all residues are as likely. */
function randomSlots()«: Numbers» {
  const [high, low] = [0, 1].map(() => randomFillSync(new BigUint64Array(DEGREE)));
  return Array.from(high, (word, slot) => (word << 64n) | low[slot]);
}`;
}

function hiddenReply(isReal: boolean): string {
  return `
/** The slots that are not shown hold partial sums, which would give the weights away. */
function saveReply(tools«: Tools», results«: Ciphertext[]»)«: Uint8Array[]» {
  return results.map((result, index) => {
    const mask = MANIFEST.masks[index];
    if (!mask) return save(result);
    const values = randomSlots(${when(isReal, 'mask.amplitude')});
    for (const [start, step, count] of mask.shown) {
      for (let at = 0; at < count; at += 1) values[start + at * step] = 0;
    }
    using plain = encodeRow(tools, values, mask.packing${when(isReal, ', mask.level, result.scale()')});
    using hidden = new seal.Ciphertext();
    tools.evaluator.addPlain(result, plain, hidden);
    return save(hidden);
  });
}`;
}

const PLAIN_REPLY = `
function saveReply(_tools«: Tools», results«: Ciphertext[]»)«: Uint8Array[]» {
  return saveAll(results);
}`;

function tools(side: Side): string {
  const { parameters, keys, hasFiles } = side;
  const readFiles = `
    for (const name of resources.files) {
      toolkit.files[name] = ${plumbingOf(side).read('name')};
    }`;
  const isReal = parameters.scheme === 'ckks';
  const encoder = `\n  encoder = this.handles.use(new seal.${isReal ? 'CKKS' : 'Batch'}Encoder(this.context));`;
  const levelAndScale = when(isReal, ', level, scale');
  const fields = keys.map((kind) => `    ${keyField(kind)}: new seal.${KEY_TYPES[kind]}(),\n`).join('');
  return `
/** SEAL names each level by the id of its parameters. */
function levelsOf(context«: SEALContext») {
  using chain = disposable([context.firstContextData()]);
  while (chain[0].chainIndex() > 0) chain.unshift(chain[0].nextContextData());
  return disposable(chain.map((data) => data.parmsId()));
}

/** A value fills \`lanes\` slots, and a row repeats. A place with no row gets an empty plaintext. */
function encodeTable(tools«: Toolkit», { count, parts }«: Table», tensors«: Tensors») {
  const encoded«: Plaintext[]» = [];
  for (const { tensor, packing, lanes, slots: length, rows } of parts) {
    const width = tensors[tensor].length / rows.length;
    for (const [at, [place${levelAndScale}]] of rows.entries()) {
      const row = tensors[tensor].slice(at * width, (at + 1) * width);
      const values = Array.from({ length }, (_, i) => row[Math.floor(i / lanes) % width]);
      encoded[place] = encodeRow(tools, values, packing${levelAndScale});
    }
  }
  return disposable(Array.from({ length: count }, (_, at) => encoded[at] ?? new seal.Plaintext()));
}

/** All that one side needs but keys. Its weights are encoded here, once. */
class Toolkit {
  handles = new DisposableStack();
  context = this.handles.use(createContext());
  evaluator = this.handles.use(new seal.Evaluator(this.context));${when(hasBatching(parameters), encoder)}
  levels = this.handles.use(levelsOf(this.context));
  weights«: Record<string, Plaintext[]>» = {};${when(hasFiles, '\n  files«: Files» = {};')}

  static async create(resources«: Resources», tensors«: Tensors»)«: Promise<Toolkit>» {
    await startSeal();
    const toolkit = new Toolkit();${when(hasFiles, readFiles)}
    for (const table of resources.weights) {
      toolkit.weights[table.name] = toolkit.handles.use(encodeTable(toolkit, table, tensors));
    }
    return toolkit;
  }
}

/** A key that is not among the files stays empty. Disposing of the result frees only the keys. */
function withKeys(toolkit«: Toolkit», files«: Files») {
  const keys = {${when(fields !== '', `\n${fields}  `)}};
  for (const [name, key] of Object.entries«<Loadable>»(keys)) {
    const bytes = files[\`\${name.replace('Key', '_key')}.seal\`];
    if (bytes) load(key, toolkit.context, bytes);
  }
  return { ...toolkit, ...keys, [Symbol.dispose]: () => free(Object.values(keys)) };
}

type Tools = ReturnType<typeof withKeys>;`;
}

/** Everything that touches SEAL's objects. */
export function helpersSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  const reply = side.hides ? hiddenReply(isReal) : PLAIN_REPLY;
  return [
    loops(isReal ? 'rotateVector' : 'rotateRows', side),
    isReal ? REALS : integers(side),
    HANDLES,
    reply,
    tools(side),
  ].join('\n');
}
