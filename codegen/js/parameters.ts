import { bitLength } from '../../formats/parameters/primes.ts';
import { scaleCode } from '../print/calls.ts';
import { around, type Group, layOut } from '../print/code.ts';
import { MESSAGES, primeSource, securityLevel } from '../print/shared.ts';
import type { Side } from '../target.ts';
import { dialect } from './dialect.ts';

function constant(name: string, value: Group): string {
  return layOut(around(`const ${name} = `, value, ';'), dialect.style).join('\n');
}

function int32s(values: number[]): Group {
  return { open: 'new Int32Array([', items: values.map(String), close: '])', dense: true };
}

const COEFF_MODULUS = {
  default: 'using coeffModulus = seal.CoeffModulus.BFVDefault(DEGREE, SECURITY);',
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

/** Every definition that the parameters' file could hold. */
export function parameterSources({ parameters, galoisSteps }: Side): Record<string, string> {
  const { scheme, degree, primes, plainModulus, scale } = parameters;
  return {
    seal: 'const seal = await initialize();',
    DEGREE: `const DEGREE = ${degree};`,
    PRIME_BITS: constant('PRIME_BITS', int32s(primes.map(bitLength))),
    PRIMES: constant('PRIMES', { open: '[', items: primes.map(dialect.number), close: ']' }),
    PLAIN_MODULUS: `const PLAIN_MODULUS = ${plainModulus}n;`,
    SCALE: `const SCALE = ${scaleCode(scale ?? 1, dialect)};`,
    SECURITY: `const SECURITY = seal.SecLevelType.${securityLevel(parameters)};`,
    GALOIS_STEPS: `/** ${MESSAGES.galoisSteps} */\n${constant('GALOIS_STEPS', int32s(galoisSteps))}`,
    createContext: `
function createContext()«: SEALContext» {
  using parms = new seal.EncryptionParameters(seal.SchemeType.${scheme});
  parms.setPolyModulusDegree(DEGREE);
  ${COEFF_MODULUS[primeSource(parameters)]}
  parms.setCoeffModulus(coeffModulus);${plainModulus === null ? '' : PLAIN_MODULUS}

  const context = new seal.SEALContext(parms, true, SECURITY);
  if (context.parametersSet()) return context;
  context.delete();
  throw new Error('SEAL refuses these parameters');
}`,
  };
}
