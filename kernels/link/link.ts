// Makes node-seal's WebAssembly call the kernels. Each kernel gets a new slot in SEAL's table of functions, so no
// function is renumbered, and the one linked module serves with either build of the kernels.
import { createHash } from 'node:crypto';
import { type Reader, Sections, sized, unsigned, vector } from './binary.ts';
import { assemble } from './instructions.ts';
import { type Edit, type Routine, ROUTINES, SERVICES } from './routines.ts';

const FUNCTION_EXPORT = 0;
const FUNCTION_TYPE = 0x60;
const NO_LOCALS = 0;

interface Signature {
  parameters: Buffer;
  results: Buffer;
}

function mismatch(what: string): Error {
  return new Error(
    `The kernels do not fit this node-seal: ${what}. They are written for 7.0.0: see kernels/link/routines.ts.`,
  );
}

/** Of each function that the module defines. */
function signaturesOf(module: Sections): (Signature | undefined)[] {
  const types = module.read('type').vector((reader: Reader) => {
    reader.take(1);
    return { parameters: reader.sized(), results: reader.sized() };
  });
  return module.read('function').vector((reader) => types[reader.unsigned()]);
}

function encodeType({ parameters, results }: Signature): Buffer {
  return Buffer.concat([Buffer.of(FUNCTION_TYPE), sized(parameters), sized(results)]);
}

function importedFunctions(wasm: Buffer<ArrayBuffer>): number {
  return WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === 'function')
    .length;
}

/** The exported functions, in their order, which is also the order of their slots. */
function readKernels(wasm: Buffer<ArrayBuffer>): Map<string, Signature> {
  const module = new Sections(wasm);
  const [signatures, imported] = [signaturesOf(module), importedFunctions(wasm)];
  const exports = module.read('export').vector((reader) => {
    const [name, kind, index] = [reader.sized().toString(), reader.unsigned(), reader.unsigned()];
    const signature = kind === FUNCTION_EXPORT && signatures[index - imported];
    return signature ? [[name, signature] as const] : [];
  });
  return new Map(exports.flat());
}

/** Gives the first new slot. */
function growTable(seal: Sections, count: number): number {
  const reader = seal.read('table');
  // The number of tables, the type of an element, and the flag for a fixed maximum.
  const head = reader.take(3);
  const size = reader.unsigned();
  seal.write('table', Buffer.from([...head, ...unsigned(size + count), ...unsigned(size + count)]));
  return size;
}

function locate(body: Buffer, text: string, name: string): { start: number; end: number } {
  const code = assemble(text);
  const start = body.indexOf(code);
  if (start < 0 || start !== body.lastIndexOf(code)) throw mismatch(`${name} should have "${text}" once`);
  return { start, end: start + code.length };
}

function rangeOf(body: Buffer, edit: Edit, name: string): [start: number, end: number] {
  if ('from' in edit) return [locate(body, edit.from, name).start, locate(body, edit.upTo, name).start];
  const at = 'after' in edit ? locate(body, edit.after, name).end : locate(body, edit.before, name).start;
  return [at, at];
}

class Linker {
  readonly #seal: Sections;
  readonly #bodies: Buffer[];
  readonly #digests: string[];
  readonly #signatures: (Signature | undefined)[];
  readonly #kernels: Map<string, Signature>;
  readonly #firstSlot: number;
  readonly #firstType: number;

  constructor(seal: Buffer, kernels: Buffer<ArrayBuffer>) {
    this.#seal = new Sections(seal);
    this.#bodies = this.#seal.read('code').vector((reader) => reader.sized());
    this.#digests = this.#bodies.map((body) => createHash('sha256').update(body).digest('hex'));
    this.#signatures = signaturesOf(this.#seal);
    this.#kernels = readKernels(kernels);
    this.#firstSlot = growTable(this.#seal, this.#kernels.size);
    this.#firstType = this.#seal.append('type', [...this.#kernels.values()].map(encodeType));
  }

  #find(name: string, digest: string): number {
    const index = this.#digests.findIndex((other) => other.startsWith(digest));
    if (index < 0) throw mismatch(`it has no ${name} with the expected code`);
    return index;
  }

  #assemble(text: string): Buffer {
    return assemble(
      text.replaceAll(/kernel (\w+)/g, (_, name: string) => {
        const index = [...this.#kernels.keys()].indexOf(name);
        if (index < 0) throw new Error(`kernels/assembly/index.ts exports no ${name}.`);
        return `i32.const ${this.#firstSlot + index}; call_indirect ${this.#firstType + index}`;
      }),
    );
  }

  /** A body that passes its parameters on. Validation then finds a kernel that takes others. */
  #forwarding(index: number, kernel: string): Buffer {
    const gets = Array.from(this.#signatures[index]?.parameters ?? [], (_, local) => `local.get ${local};`);
    return Buffer.concat([Buffer.of(NO_LOCALS), this.#assemble(`${gets.join('')} kernel ${kernel}; end`)]);
  }

  replace(routine: Routine): void {
    const index = this.#find(routine.name, routine.digest);
    if ('kernel' in routine) this.#bodies[index] = this.#forwarding(index, routine.kernel);
    for (const edit of 'edits' in routine ? routine.edits : []) {
      const body = this.#bodies[index] ?? Buffer.of();
      const [start, end] = rangeOf(body, edit, routine.name);
      this.#bodies[index] = Buffer.concat([
        body.subarray(0, start),
        this.#assemble(edit.insert),
        body.subarray(end),
      ]);
    }
  }

  export(name: string, digest: string, imported: number): void {
    const target = Buffer.from([FUNCTION_EXPORT, ...unsigned(imported + this.#find(name, digest))]);
    this.#seal.append('export', [Buffer.concat([sized(Buffer.from(name)), target])]);
  }

  toBytes(): Buffer<ArrayBuffer> {
    this.#seal.write('code', vector(this.#bodies.map(sized)));
    return this.#seal.toBytes();
  }
}

/** Throws for any other build of node-seal than the one that the kernels were written for. */
export function link(seal: Buffer<ArrayBuffer>, kernels: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  const linker = new Linker(seal, kernels);
  for (const routine of ROUTINES) linker.replace(routine);
  const imported = importedFunctions(seal);
  for (const [name, digest] of Object.entries(SERVICES)) linker.export(name, digest, imported);
  const linked = linker.toBytes();
  if (!WebAssembly.validate(linked)) throw mismatch('the linked module is not valid');
  return linked;
}
