import { PbfReader } from 'pbf';
import type { Problem } from '../common/diagnostic.ts';
import { cutShort, damaged, guarded } from './problems.ts';

const [VARINT, FIXED_64, DELIMITED, FIXED_32] = [0, 1, 2, 5];

/** A protobuf message, whose fields are decoded when they are asked for. pbf itself checks neither lengths nor types. */
export class ProtoMessage {
  readonly #bytes: Uint8Array;
  readonly #what: string;
  /** For each field's number, where its tags lie. */
  readonly #tags = new Map<number, number[]>();

  /** `what` goes on from "its": "TenSEAL wrapper". */
  constructor(bytes: Uint8Array, what: string) {
    this.#bytes = bytes;
    this.#what = what;
    this.#decoding((reader) => {
      while (reader.pos < bytes.length) {
        const at = reader.pos;
        const tag = reader.readVarint();
        reader.skip(tag);
        if (!(reader.pos <= bytes.length)) throw cutShort(`it ends inside its ${what}`);
        if (tag < 8 || reader.pos <= at) throw this.#invalid();
        const tags = this.#tags.get(tag >>> 3) ?? [];
        if (tags.push(at) === 1) this.#tags.set(tag >>> 3, tags);
      }
    });
  }

  #invalid(): Problem {
    return damaged(`its ${this.#what} is not valid protobuf`);
  }

  #decoding(read: (reader: PbfReader) => void): void {
    guarded(
      () => read(new PbfReader(this.#bytes)),
      () => this.#invalid(),
    );
  }

  /** Numbers may be packed, or have a tag each. */
  #values<T>(field: number, type: number, read: (reader: PbfReader) => T): T[] {
    const values: T[] = [];
    if (!this.has(field)) return values;
    this.#decoding((reader) => {
      for (const at of this.#tags.get(field) ?? []) {
        reader.pos = at;
        const found = reader.readVarint() & 7;
        if (found === type) values.push(read(reader));
        else if (found !== DELIMITED) throw this.#invalid();
        else for (const end = reader.readVarint() + reader.pos; reader.pos < end;) values.push(read(reader));
      }
    });
    return values;
  }

  has(field: number): boolean {
    return this.#tags.has(field);
  }

  count(field: number): number {
    return this.#tags.get(field)?.length ?? 0;
  }

  isVarint(field: number): boolean {
    const [at] = this.#tags.get(field) ?? [];
    return at !== undefined && (this.#bytes[at] ?? 0) % 8 === VARINT;
  }

  /** Rounded beyond 2^53. */
  integers(field: number): number[] {
    return this.#values(field, VARINT, (reader) => reader.readVarint(true));
  }

  floats(field: number): number[] {
    return this.#values(field, FIXED_32, (reader) => reader.readFloat());
  }

  doubles(field: number): number[] {
    return this.#values(field, FIXED_64, (reader) => reader.readDouble());
  }

  blobs(field: number): Uint8Array[] {
    return this.#values(field, DELIMITED, (reader) => reader.readBytes());
  }

  strings(field: number): string[] {
    return this.#values(field, DELIMITED, (reader) => reader.readString());
  }

  messages(field: number): ProtoMessage[] {
    return this.blobs(field).map((bytes) => new ProtoMessage(bytes, this.#what));
  }

  integer(field: number): number {
    return this.integers(field).at(-1) ?? 0;
  }

  string(field: number): string {
    return this.strings(field).at(-1) ?? '';
  }

  /** An empty one where the field is absent. */
  message(field: number): ProtoMessage {
    return new ProtoMessage(this.blobs(field).at(-1) ?? new Uint8Array(), this.#what);
  }
}

/** Where a field of bytes with this number begins and ends, if it is at `offset`. Its end may lie past that of the data. */
export function peekField(
  bytes: Uint8Array,
  offset: number,
  field: number,
): [start: number, end: number] | null {
  const lengthEnds = bytes.subarray(offset + 1, offset + 6).some((byte) => byte < 128);
  if (bytes[offset] !== field * 8 + DELIMITED || !lengthEnds) return null;
  const reader = new PbfReader(bytes);
  reader.pos = offset + 1;
  const length = reader.readVarint();
  return [reader.pos, reader.pos + length];
}
