// The routines of node-seal 7.0.0 that kernels stand in for. The build has no names, so each is known by the start of
// the SHA-256 of its code. To read one: `npx wasm-dis --all-features node_modules/node-seal/dist/seal_throws.wasm`.

/** Changes part of a routine. The texts are instructions, and each that is looked for must occur exactly once. */
export type Edit =
  | { after: string; insert: string }
  | { before: string; insert: string }
  | { from: string; upTo: string; insert: string };

/** In an edit, `kernel NAME` calls an export of ../assembly/index.ts. */
export type Routine = { name: string; digest: string } & ({ kernel: string } | { edits: Edit[] });

/** What the kernels call in SEAL, by the names in ../assembly/seal.ts. */
export const SERVICES = {
  allocate: 'd95de3b5e09c7a82',
  free: '41bc765646005554',
  release: '917f58f25fb49daa',
} as const;

function locals(...indices: number[]): string {
  return indices.map((index) => `local.get ${index};`).join(' ');
}

/** Gives back the routine's frame on C++'s stack, and returns. */
function leave(frame: number, bytes: number): string {
  return `local.get ${frame}; i32.const ${bytes}; i32.add; global.set 0; return`;
}

export const ROUTINES: readonly Routine[] = [
  { name: 'ntt_negacyclic_harvey', digest: '379abc3063b11571', kernel: 'transform' },
  { name: 'DWTHandler::transform_to_rev', digest: '063ef4565dfabf15', kernel: 'transformLazily' },
  { name: 'inverse_ntt_negacyclic_harvey', digest: 'db06f66441ac4f08', kernel: 'transformBack' },
  { name: 'DWTHandler::transform_from_rev', digest: 'dc78036e946457ed', kernel: 'transformBackLazily' },
  { name: 'dyadic_product_coeffmod', digest: '1bc5a48fc974d333', kernel: 'multiplyRows' },
  { name: 'RNSTool::divide_and_round_q_last_inplace', digest: 'd7ce03978853a161', kernel: 'dropLastBfv' },
  {
    name: 'RNSTool::divide_and_round_q_last_ntt_inplace',
    digest: '4c376d483dba155c',
    kernel: 'dropLastCkks',
  },
  { name: 'RNSTool::mod_t_and_divide_q_last_ntt_inplace', digest: '610ee585ca454d99', kernel: 'dropLastBgv' },
  { name: 'BaseConverter::fast_convert_array', digest: '208323714752f85c', kernel: 'convertBase' },
  { name: 'RNSBase::compose_array', digest: '1b6523897ff451e2', kernel: 'compose' },
  { name: 'multiply_add_plain_with_scaling_variant', digest: '8f7190bbd8df3518', kernel: 'addScaledPlain' },
  { name: 'Blake2xbPRNG::refill_buffer', digest: 'd1034c1baac155b0', kernel: 'refillBlake2' },
  { name: 'sample_poly_cbd', digest: '5ba429340080dc85', kernel: 'sampleNoise' },
  { name: 'sample_poly_ternary', digest: '179f9f7cd165e611', kernel: 'sampleTernary' },
  { name: 'sample_poly_uniform', digest: '8029f1396b5a7128', kernel: 'sampleUniform' },
  {
    // Stops once it has a primitive root. Only the transforms read the tables, and they now keep their own.
    name: 'CreateNTTTables',
    digest: 'ed26330e5cba078a',
    edits: [
      {
        from: 'block; local.get 32; i64.const 133143986175',
        upTo: 'local.get 5; i64.load32_u 28',
        insert: `${locals(5, 18)} i64.store 8`,
      },
    ],
  },
  {
    name: 'Modulus::set_value',
    digest: '1b19621759793808',
    edits: [
      {
        after: 'local.set 19; local.get 3; i64.eqz; br_if 0',
        insert: 'local.get 0; kernel isPrime; local.set 19; br 0',
      },
    ],
  },
  // The rest keep SEAL's checks of their operands, and hand over after them.
  {
    name: 'Evaluator::switch_key_inplace',
    digest: '34bb33ff36f8b71f',
    edits: [
      {
        after: 'i32.const 96; i32.add; local.tee 4; local.get 5; i32.ne; br_if 0; end; end',
        insert: `${locals(1, 2, 52, 33, 38)} kernel switchKey; ${leave(19, 128)}`,
      },
    ],
  },
  {
    name: 'Evaluator::bfv_multiply',
    digest: '6e750d7eeeca915c',
    edits: [
      {
        after: 'local.get 17; call 146',
        insert: `${locals(1, 16, 2, 15, 5)} kernel multiplyBfv; ${leave(4, 496)}`,
      },
    ],
  },
  {
    // BFV's square of any size but 2 goes to bfv_multiply. Now that of size 2 does too.
    name: 'Evaluator::square_inplace',
    digest: 'ff5fa9e7b7e9d6b5',
    edits: [
      { after: 'local.set 9; local.get 1; i32.load 36; i32.const 2; i32.ne', insert: 'i32.const 1; i32.add' },
    ],
  },
  {
    name: 'Evaluator::ckks_multiply',
    digest: '68142d2075443658',
    edits: [
      {
        after: 'local.get 8; i32.const 3; i32.eq; if',
        insert: `${locals(14, 16, 11, 13, 7)} kernel multiplyPairs; br 1`,
      },
    ],
  },
  {
    name: 'Evaluator::add_inplace',
    digest: '502542199d5b1fbd',
    edits: [
      {
        before: 'local.get 6; i32.const 1; i32.sub; local.set 23',
        insert: `${locals(18, 0, 19, 21, 14, 6)} kernel addPolynomials; br 0`,
      },
    ],
  },
  {
    name: 'Evaluator::sub_inplace',
    digest: 'b18214617b3c1fdd',
    edits: [
      {
        after: 'local.tee 22; i32.eqz; br_if 0',
        insert: `${locals(19, 17, 22, 0, 12, 6)} kernel subtractPolynomials; br 0`,
      },
    ],
  },
  {
    name: 'CKKSEncoder::encode_internal',
    digest: '61793d0a45965ac1',
    edits: [
      {
        after: 'f64.div; local.set 30',
        insert: `${locals(12, 22, 0)} i32.load 172; local.get 30; kernel slotsToCoefficients; br_if 3`,
      },
      {
        before: 'local.get 8; i32.const 63; i32.le_s',
        insert: `${locals(12, 8, 14, 5)} i32.load 64; kernel roundCoefficients; br_if 0`,
      },
    ],
  },
  {
    name: 'CKKSEncoder::decode_internal',
    digest: '9abf1e229e1499b0',
    edits: [
      {
        after: 'i32.load 156; local.set 7',
        insert: `${locals(11, 13, 7)} kernel coefficientsToSlots; i32.eqz; if`,
      },
      { before: 'block; local.get 0; i32.load 144; local.tee 4', insert: 'end' },
    ],
  },
];
