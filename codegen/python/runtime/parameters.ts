import type { Scalar } from '../../../formats/common/values.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { scaleCode } from '../../print/calls.ts';
import { layOut } from '../../print/code.ts';
import { MESSAGES, primeSource, securityLevel } from '../../print/shared.ts';
import type { Side } from '../../target.ts';
import { dialect } from '../dialect.ts';

const COEFF_MODULUS = {
  default: 'seal.CoeffModulus.BFVDefault(DEGREE, SECURITY)',
  bits: 'seal.CoeffModulus.Create(DEGREE, PRIME_BITS)',
  values: '[seal.Modulus(prime) for prime in PRIMES]',
};

function list(name: string, values: readonly Scalar[]): string {
  return layOut({ open: `${name} = [`, items: values.map(String), close: ']' }, dialect.style).join('\n');
}

export function parametersSource({ parameters, galoisSteps }: Side): string {
  const { scheme, degree, primes, plainModulus, scale } = parameters;
  const setPlainModulus = plainModulus === null ? '' : '\n    parms.set_plain_modulus(PLAIN_MODULUS)';
  return `
DEGREE = ${degree}

${list('PRIME_BITS', primes.map(bitLength))}

${list('PRIMES', primes)}

PLAIN_MODULUS = ${plainModulus}

SCALE = ${scaleCode(scale ?? 1, dialect)}

SECURITY = seal.sec_level_type.${securityLevel(parameters)}

# ${MESSAGES.galoisSteps}
${list('GALOIS_STEPS', galoisSteps)}

def create_context() -> seal.SEALContext:
    parms = seal.EncryptionParameters(seal.scheme_type.${scheme})
    parms.set_poly_modulus_degree(DEGREE)
    parms.set_coeff_modulus(${COEFF_MODULUS[primeSource(parameters)]})${setPlainModulus}

    context = seal.SEALContext(parms, True, SECURITY)
    if not context.parameters_set():
        raise ValueError(f"SEAL refuses these parameters: {context.parameter_error_message()}")
    return context`;
}
