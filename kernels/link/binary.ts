// As much of WebAssembly's binary format as linking needs.

export const SECTION = { type: 1, import: 2, function: 3, table: 4, export: 7, code: 10 } as const;
const HEADER_BYTES = 8;

/** Unsigned LEB128. */
export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

/** Signed LEB128. */
export function signed(value: bigint): number[] {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, ...signed(value >> 7n)];
}

/** Bytes after their length. */
export function sized(bytes: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(unsigned(bytes.length)), bytes]);
}

/** Items after their number. */
export function vector(items: readonly Uint8Array[]): Buffer {
  return Buffer.concat([Buffer.from(unsigned(items.length)), ...items]);
}

export class Reader {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  get rest(): Buffer {
    return this.#rest;
  }

  take(count: number): Buffer {
    const taken = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(count);
    return taken;
  }

  unsigned(): number {
    const byte = this.take(1).readUint8();
    return byte < 128 ? byte : byte - 128 + 128 * this.unsigned();
  }

  sized(): Buffer {
    return this.take(this.unsigned());
  }

  vector<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.unsigned() }, () => item(this));
  }
}

/** A module as its sections, which keep their order. */
export class Sections {
  readonly #header: Buffer;
  readonly #contents = new Map<number, Buffer>();

  constructor(wasm: Buffer) {
    const reader = new Reader(wasm);
    this.#header = reader.take(HEADER_BYTES);
    while (reader.rest.length > 0) this.#contents.set(reader.unsigned(), reader.sized());
  }

  read(section: keyof typeof SECTION): Reader {
    return new Reader(this.#contents.get(SECTION[section]) ?? vector([]));
  }

  write(section: keyof typeof SECTION, contents: Buffer): void {
    this.#contents.set(SECTION[section], contents);
  }

  /** Adds to a section's items, and gives the index of the first new one. */
  append(section: keyof typeof SECTION, items: readonly Uint8Array[]): number {
    const reader = this.read(section);
    const count = reader.unsigned();
    this.write(section, Buffer.concat([Buffer.from(unsigned(count + items.length)), reader.rest, ...items]));
    return count;
  }

  toBytes(): Buffer<ArrayBuffer> {
    const sections = [...this.#contents].flatMap(([id, contents]) => [Buffer.of(id), sized(contents)]);
    return Buffer.concat([this.#header, ...sections]);
  }
}
