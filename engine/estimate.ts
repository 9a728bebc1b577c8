import { memoryOf } from '../compiler/memory/total.ts';
import type { OperationName } from '../compiler/operations.ts';
import type { Program, Step } from '../compiler/program.ts';
import { primesAtLevel, topLevel } from '../formats/parameters/facts.ts';
import type { Scheme, SealParameters } from '../formats/parameters/model.ts';
import { bitLength } from '../formats/parameters/primes.ts';
import { primeCost } from '../formats/parameters/speed.ts';
import { type Sample, sampleOf } from './checks/sampling.ts';

export interface Estimate {
  /** A first run, with its checks. A later one does less. */
  ms: number;
  parts: { setup: number; steps: number; checks: number };
  /** The most memory that SEAL will hold. */
  bytes: number;
}

/** Costs below are counted in transforms of one polynomial under one quick prime, fitted to measurements. */
const TRANSFORM_MS_PER_BUTTERFLY = 6e-7;
/** A new instance of SEAL, and its context. */
const INSTANCE_MS = 8;

interface Shape {
  scheme: Scheme;
  step: Step;
  /** The primes and parts of its largest operand, or of its result where it has none. */
  primes: number;
  parts: number;
}

type Cost = (shape: Shape) => number;

const pass: Cost = ({ primes, parts }) => 0.3 * primes * parts;
const transform: Cost = ({ primes, parts }) => primes * parts;
const keySwitch: Cost = ({ primes }) => 1.5 * (primes + 1) * (primes + 2);
const rotation: Cost = (shape) => (shape.step.galoisSteps?.length ?? 0) * keySwitch(shape);
const product: Cost = ({ scheme, primes, parts }) =>
  scheme === 'bfv' ? (4 * parts - 1) * (2 * primes + 1) * (1.5 + 0.2 * primes) : 0.35 * parts ** 2 * primes;
const encryption: Cost = ({ scheme, primes }) => (primes + 1) * (scheme === 'bgv' ? 11 : 9);
const decryption: Cost = ({ scheme, primes, parts }) =>
  primes * parts * { bfv: 2.2, bgv: 1, ckks: 0.25 }[scheme];
const decoding: Cost = ({ scheme, primes }) => (scheme === 'ckks' ? 4 + primes + 0.35 * primes ** 2 : 2);
const withPlain: Cost = (shape) => pass(shape) + (shape.scheme === 'ckks' ? 0 : shape.primes);
const switching: Cost = (shape) => transform(shape) * { bfv: 0.3, bgv: 1.3, ckks: 0.1 }[shape.scheme];
const products = (count: number, shape: Shape): number => count * (product(shape) + keySwitch(shape));

const costs: Readonly<Record<OperationName, Cost>> = {
  encode: ({ scheme, step, primes }) => {
    if (scheme !== 'ckks') return 2;
    return step.data?.kind === 'number' ? primes : 4 + 1.3 * primes;
  },
  polynomial: pass,
  encrypt: encryption,
  encrypt_symmetric: ({ primes }) => 6.5 * primes,
  encrypt_zero: encryption,
  load: transform,
  add: pass,
  sub: pass,
  negate: pass,
  add_many: (shape) => shape.step.operands.length * pass(shape),
  add_plain: withPlain,
  sub_plain: withPlain,
  multiply: product,
  square: (shape) => 0.75 * product(shape),
  multiply_plain: ({ scheme, primes, parts }) =>
    primes * { bfv: 1 + 2.4 * parts, bgv: 1 + 0.5 * parts, ckks: 0.45 * parts }[scheme],
  exponentiate: (shape) => products(1.3 * Math.log2(shape.step.argument ?? 1), shape),
  multiply_many: (shape) => products(shape.step.operands.length - 1, shape),
  relinearize: keySwitch,
  rescale_to_next: (shape) => 1.4 * transform(shape),
  rescale_to: (shape) => 2 * transform(shape),
  mod_switch_to_next: switching,
  mod_switch_to: (shape) => 1.5 * switching(shape),
  mod_reduce_to_next: pass,
  mod_reduce_to: pass,
  set_scale: pass,
  rotate_rows: rotation,
  rotate_columns: rotation,
  rotate_vector: rotation,
  complex_conjugate: rotation,
  apply_galois: rotation,
  decrypt: decryption,
  decode: decoding,
  transform_to_ntt: transform,
  transform_from_ntt: transform,
};

/** Under a prime of the chain's mean cost. */
function transformMs({ degree, primes }: SealParameters): number {
  const cost = primes.reduce((total, prime) => total + primeCost(bitLength(prime)), 0) / primes.length;
  return TRANSFORM_MS_PER_BUTTERFLY * cost * degree * Math.log2(degree);
}

function shapeOf({ parameters, steps }: Program, step: Step): Shape {
  const operands = step.operands.flatMap((id) => steps[id]?.result ?? []);
  const { level, size } = operands.find((state) => state.kind === 'ciphertext') ?? step.result;
  const primes = primesAtLevel(parameters, level ?? topLevel(parameters)).length;
  return { scheme: parameters.scheme, step, primes, parts: size ?? 1 };
}

export function stepMs(program: Program, step: Step): number {
  return costs[step.op](shapeOf(program, step)) * transformMs(program.parameters);
}

function checkMs(program: Program, step: Step, { read, measured }: Sample): number {
  if (step.result.kind !== 'ciphertext') return 0;
  const shape = { ...shapeOf(program, step), parts: step.result.size ?? 2 };
  const budget = measured.has(step.id) ? 0.6 * decryption(shape) + 0.35 * shape.primes ** 2 : 0;
  const reading = read.has(step.id)
    ? decryption(shape) + decoding({ ...shape, primes: Math.min(2, shape.primes) })
    : 0;
  return (budget + reading) * transformMs(program.parameters);
}

/** The time to make relinearization or Galois keys. */
export function switchingKeyMs(parameters: SealParameters, count: number): number {
  const primes = parameters.primes.length;
  return count * 6 * primes * (primes - 1) * transformMs(parameters);
}

/** `pace` is that of an earlier `Report`, which fits the times to this machine. */
export function estimate(program: Program, pace = 1): Estimate {
  const { parameters, keys } = program;
  const steps = program.steps.filter((step) => step.status === 'ready');
  const sample = sampleOf(program);
  const keyCount = Number(keys.relin) + keys.galoisSteps.length;
  // The tables of each prime, and the key pair.
  const pairMs = 14 * parameters.primes.length * transformMs(parameters);
  const parts = {
    setup: pace * (INSTANCE_MS + pairMs + switchingKeyMs(parameters, keyCount)),
    steps: pace * steps.reduce((total, step) => total + stepMs(program, step), 0),
    checks: pace * steps.reduce((total, step) => total + checkMs(program, step, sample), 0),
  };
  return { ms: parts.setup + parts.steps + parts.checks, parts, bytes: memoryOf(program) };
}
