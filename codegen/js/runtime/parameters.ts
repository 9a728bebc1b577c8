import { bitLength } from '../../../formats/parameters/primes.ts';
import { scaleCode } from '../../print/calls.ts';
import { around, type Brackets, layOut } from '../../print/code.ts';
import { MESSAGES, primeSource, securityLevel } from '../../print/shared.ts';
import type { Side } from '../../target.ts';
import { dialect } from '../dialect.ts';

function constant(name: string, value: Brackets): string {
  return layOut(around(`const ${name} = `, value, ';'), dialect.style).join('\n');
}

function int32s(values: number[]): Brackets {
  return { open: 'new Int32Array([', items: values.map(String), close: '])', dense: true };
}

const COEFF_MODULUS = {
  default: 'using coeffModulus = seal.CoeffModulus.BFVDefault(DEGREE, security);',
  bits: 'using coeffModulus = seal.CoeffModulus.Create(DEGREE, PRIME_BITS);',
  values: `using coeffModulus = new seal.VectorModulus();
  for (const prime of PRIMES) {
    using modulus = new seal.Modulus(prime);
    coeffModulus.push_back(modulus);
  }`,
};

const PLAIN_MODULUS = `
  using plainModulus = new seal.Modulus(PLAIN_MODULUS);
  parms.setPlainModulus(plainModulus);`;

export function parametersSource({ parameters, galoisSteps }: Side): string {
  const { scheme, degree, primes, plainModulus, scale } = parameters;
  return `
let seal«: MainModule»;

/** SEAL's WebAssembly starts only when it is asked for, and only once. */
let starting«: Promise<MainModule> | undefined»;

async function startSeal()«: Promise<void>» {
  seal = await (starting ??= initialize());
}

const DEGREE = ${degree};

${constant('PRIME_BITS', int32s(primes.map(bitLength)))}

${constant('PRIMES', { open: '[', items: primes.map(dialect.number), close: ']' })}

const PLAIN_MODULUS = ${plainModulus}n;

const SCALE = ${scaleCode(scale ?? 1, dialect)};

/** ${MESSAGES.galoisSteps} */
${constant('GALOIS_STEPS', int32s(galoisSteps))}

function createContext()«: SEALContext» {
  const security = seal.SecLevelType.${securityLevel(parameters)};
  using parms = new seal.EncryptionParameters(seal.SchemeType.${scheme});
  parms.setPolyModulusDegree(DEGREE);
  ${COEFF_MODULUS[primeSource(parameters)]}
  parms.setCoeffModulus(coeffModulus);${plainModulus === null ? '' : PLAIN_MODULUS}

  const context = new seal.SEALContext(parms, true, security);
  if (context.parametersSet()) return context;
  context.delete();
  throw new Error('SEAL refuses these parameters');
}`;
}
