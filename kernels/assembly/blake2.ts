// SEAL's default random generator: BLAKE2Xb of a counter, keyed with the seed (RFC 7693, and the BLAKE2X paper).
// Its output blocks are independent hashes of one root, so two are made at once.
import { allocate, Generator } from './seal';

const ROUNDS: usize = 12;
const MESSAGE_BYTES: usize = 128, STATE_BYTES: usize = 128, SCHEDULE_BYTES: usize = ROUNDS * 256;
const WORK_BYTES = MESSAGE_BYTES + STATE_BYTES + SCHEDULE_BYTES;

/** Apart from the shared scratch, which a sampler is using when the generator runs dry. */
let work: usize = 0;

function initial(index: usize): u64 {
  switch (u32(index)) {
    case 0: return 0x6a09e667f3bcc908;
    case 1: return 0xbb67ae8584caa73b;
    case 2: return 0x3c6ef372fe94f82b;
    case 3: return 0xa54ff53a5f1d36f1;
    case 4: return 0x510e527fade682d1;
    case 5: return 0x9b05688c2b3e6c1f;
    case 6: return 0x1f83d9abfb41bd6b;
    default: return 0x5be0cd19137e2179;
  }
}

/** The order in which a round takes the message's words, one to a hexadecimal digit. */
function permutation(round: usize): u64 {
  switch (u32(round % 10)) {
    case 0: return 0x0123456789abcdef;
    case 1: return 0xea489fd61c02b753;
    case 2: return 0xb8c052fdae367194;
    case 3: return 0x7931dcbe265a40f8;
    case 4: return 0x905724afe1bc683d;
    case 5: return 0x2c6a0b834d75fe19;
    case 6: return 0xc51fed4a0763928b;
    case 7: return 0xdb7ec13950f4862a;
    case 8: return 0x6fe9b308c2d714a5;
    default: return 0xa2847615fb9e3cd0;
  }
}

/** Lays the message out as the rounds will read it, in both lanes. */
function arrange(schedule: usize, message: usize): void {
  for (let round: usize = 0; round < ROUNDS; round++) {
    let order = permutation(round);
    for (const end = schedule + 256; schedule < end; schedule += 16, order <<= 4)
      v128.store(schedule, v128.load64_splat(message + 8 * usize(order >> 60)));
  }
}

/** The state before any block, from the first three words of the parameters. */
function begin(state: usize, first: u64, second: v128, third: u64): void {
  for (let index: usize = 0; index < 8; index++) {
    const parameter = index == 1 ? second : i64x2.splat(index == 0 ? first : index == 2 ? third : 0);
    v128.store(state + 16 * index, v128.xor(i64x2.splat(initial(index)), parameter));
  }
}

@inline function sum(a: v128, b: v128, word: v128): v128 { return i64x2.add(i64x2.add(a, word), b); }
@inline function turn32(a: v128, b: v128): v128 { const x = v128.xor(a, b); return v128.shuffle<i32>(x, x, 1, 0, 3, 2); }
@inline function turn24(a: v128, b: v128): v128 { const x = v128.xor(a, b); return v128.or(i64x2.shr_u(x, 24), i64x2.shl(x, 40)); }
@inline function turn16(a: v128, b: v128): v128 { const x = v128.xor(a, b); return v128.shuffle<i16>(x, x, 1, 2, 3, 0, 5, 6, 7, 4); }
@inline function turn63(a: v128, b: v128): v128 { const x = v128.xor(a, b); return v128.or(i64x2.shr_u(x, 63), i64x2.add(x, x)); }
@inline function feed(at: usize, a: v128, b: v128): void { v128.store(at, v128.xor(v128.load(at), v128.xor(a, b))); }

function compress(state: usize, schedule: usize, length: u64, isLast: bool): void {
  let a0 = v128.load(state), a1 = v128.load(state, 16), a2 = v128.load(state, 32), a3 = v128.load(state, 48);
  let b0 = v128.load(state, 64), b1 = v128.load(state, 80), b2 = v128.load(state, 96), b3 = v128.load(state, 112);
  let c0 = i64x2.splat(initial(0)), c1 = i64x2.splat(initial(1)), c2 = i64x2.splat(initial(2)), c3 = i64x2.splat(initial(3));
  let d0 = i64x2.splat(initial(4) ^ length), d1 = i64x2.splat(initial(5));
  let d2 = i64x2.splat(isLast ? ~initial(6) : initial(6)), d3 = i64x2.splat(initial(7));
  // One line is half of the function G: four columns, then four diagonals.
  for (let at = schedule; at < schedule + SCHEDULE_BYTES; at += 256) {
    a0 = sum(a0, b0, v128.load(at, 0)); d0 = turn32(d0, a0); c0 = i64x2.add(c0, d0); b0 = turn24(b0, c0);
    a1 = sum(a1, b1, v128.load(at, 32)); d1 = turn32(d1, a1); c1 = i64x2.add(c1, d1); b1 = turn24(b1, c1);
    a2 = sum(a2, b2, v128.load(at, 64)); d2 = turn32(d2, a2); c2 = i64x2.add(c2, d2); b2 = turn24(b2, c2);
    a3 = sum(a3, b3, v128.load(at, 96)); d3 = turn32(d3, a3); c3 = i64x2.add(c3, d3); b3 = turn24(b3, c3);
    a0 = sum(a0, b0, v128.load(at, 16)); d0 = turn16(d0, a0); c0 = i64x2.add(c0, d0); b0 = turn63(b0, c0);
    a1 = sum(a1, b1, v128.load(at, 48)); d1 = turn16(d1, a1); c1 = i64x2.add(c1, d1); b1 = turn63(b1, c1);
    a2 = sum(a2, b2, v128.load(at, 80)); d2 = turn16(d2, a2); c2 = i64x2.add(c2, d2); b2 = turn63(b2, c2);
    a3 = sum(a3, b3, v128.load(at, 112)); d3 = turn16(d3, a3); c3 = i64x2.add(c3, d3); b3 = turn63(b3, c3);
    a0 = sum(a0, b1, v128.load(at, 128)); d3 = turn32(d3, a0); c2 = i64x2.add(c2, d3); b1 = turn24(b1, c2);
    a1 = sum(a1, b2, v128.load(at, 160)); d0 = turn32(d0, a1); c3 = i64x2.add(c3, d0); b2 = turn24(b2, c3);
    a2 = sum(a2, b3, v128.load(at, 192)); d1 = turn32(d1, a2); c0 = i64x2.add(c0, d1); b3 = turn24(b3, c0);
    a3 = sum(a3, b0, v128.load(at, 224)); d2 = turn32(d2, a3); c1 = i64x2.add(c1, d2); b0 = turn24(b0, c1);
    a0 = sum(a0, b1, v128.load(at, 144)); d3 = turn16(d3, a0); c2 = i64x2.add(c2, d3); b1 = turn63(b1, c2);
    a1 = sum(a1, b2, v128.load(at, 176)); d0 = turn16(d0, a1); c3 = i64x2.add(c3, d0); b2 = turn63(b2, c3);
    a2 = sum(a2, b3, v128.load(at, 208)); d1 = turn16(d1, a2); c0 = i64x2.add(c0, d1); b3 = turn63(b3, c0);
    a3 = sum(a3, b0, v128.load(at, 240)); d2 = turn16(d2, a3); c1 = i64x2.add(c1, d2); b0 = turn63(b0, c1);
  }
  feed(state, a0, c0); feed(state + 16, a1, c1); feed(state + 32, a2, c2); feed(state + 48, a3, c3);
  feed(state + 64, b0, d0); feed(state + 80, b1, d1); feed(state + 96, b2, d2); feed(state + 112, b3, d3);
}

function copyLane(out: usize, state: usize, lane: usize): void {
  for (let at: usize = 0; at < 64; at += 8) store<u64>(out + at, load<u64>(state + 2 * at + 8 * lane));
}

export function refillBlake2(generator: Generator): void {
  if (!work) work = allocate(WORK_BYTES + 16);
  const message = (work + 15) & ~15, state = message + MESSAGE_BYTES, schedule = state + STATE_BYTES;
  const length = u64(generator.end - generator.start) << 32;

  // The root: 64 bytes of digest, a key of 64 bytes, fanout 1 and depth 1.
  begin(state, 0x01014040, i64x2.splat(length), 0);
  memory.fill(message, 0, MESSAGE_BYTES);
  memory.copy(message, generator.seed, 64);
  arrange(schedule, message);
  compress(state, schedule, 128, false);
  memory.fill(message, 0, MESSAGE_BYTES);
  store<u64>(message, generator.counter++);
  arrange(schedule, message);
  compress(state, schedule, 136, true);

  // The blocks: 64 bytes of digest, leaves and inner hashes of 64 bytes, and each its own offset.
  copyLane(message, state, 0);
  arrange(schedule, message);
  for (let out = generator.start, offset = length; out < generator.end; out += 128, offset += 2) {
    begin(state, 0x40_0000_0040, i64x2.replace_lane(i64x2.splat(offset), 1, offset + 1), 0x4000);
    compress(state, schedule, 64, true);
    copyLane(out, state, 0);
    copyLane(out + 64, state, 1);
  }
  memory.fill(message, 0, WORK_BYTES);
}
