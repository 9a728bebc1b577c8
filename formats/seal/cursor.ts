import { damaged } from '../bytes/problems.ts';
import { toHex, viewOf } from '../bytes/views.ts';
import { HEADER_BYTES, readHeader, startsWithHeader } from './header.ts';

/** Reads the fields of an unpacked SEAL object, and notes where the headers of the objects inside it lie. */
export class FieldReader {
  offset = 0;
  readonly headers: number[] = [];
  /** Where SEAL 4 has a correction factor that this object lacks. */
  readonly gaps: number[] = [];
  private readonly major: number;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor(bytes: Uint8Array, major: number) {
    this.major = major;
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }

  /** Returns the offset of what it passed. */
  skip(count: number): number {
    if (this.offset + count > this.bytes.length)
      throw damaged('it holds less data than its own fields state');
    this.offset += count;
    return this.offset - count;
  }

  byte(): number {
    return this.view.getUint8(this.skip(1));
  }

  word(): bigint {
    return this.view.getBigUint64(this.skip(8), true);
  }

  correctionFactor(): bigint {
    if (this.major > 3) return this.word();
    this.gaps.push(this.offset);
    return 1n;
  }

  float(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  count(what: string, low: number, high: number): number {
    const value = this.word();
    if (value < low || value > high)
      throw damaged(
        `it gives ${value} as its ${what}, which must be ${low === high ? low : `${low} to ${high}`}`,
      );
    return Number(value);
  }

  /** SEAL's `parms_id`. Null where it is zero, as in a plaintext that belongs to no level. */
  id(): string | null {
    const id = this.bytes.subarray(this.skip(32), this.offset);
    return id.every((byte) => byte === 0) ? null : toHex(id);
  }

  /** Passes the header of an inner object, and returns the offset at which that object must end. */
  enter(): number {
    const start = this.skip(HEADER_BYTES);
    if (!startsWithHeader(this.bytes, start)) throw damaged('an inner SEAL header is missing');
    const { major, compression, size } = readHeader(this.bytes.subarray(start));
    if (compression !== 'none') throw damaged('an inner object is marked as compressed');
    if (major !== this.major) throw damaged('its parts name different versions of SEAL');
    this.headers.push(start);
    return start + size;
  }

  leave(end: number): void {
    if (this.offset !== end) throw damaged('its stated size does not match what it holds');
  }
}
