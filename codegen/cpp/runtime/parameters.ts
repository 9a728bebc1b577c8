import type { Scalar } from '../../../formats/common/values.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { scaleCode } from '../../print/calls.ts';
import { layOut } from '../../print/code.ts';
import { MESSAGES, primeSource, securityLevel } from '../../print/shared.ts';
import type { Side } from '../../target.ts';
import { dialect } from '../dialect.ts';

const COEFF_MODULUS = {
  default: 'seal::CoeffModulus::BFVDefault(DEGREE, SECURITY)',
  bits: 'seal::CoeffModulus::Create(DEGREE, PRIME_BITS)',
  values: 'PRIMES',
};

function list(type: string, name: string, values: readonly Scalar[]): string {
  const group = {
    open: `inline const std::vector<${type}> ${name} = {`,
    items: values.map(String),
    close: '};',
  };
  return layOut(group, dialect.style).join('\n');
}

export function parametersSource({ parameters, galoisSteps }: Side): string {
  const { scheme, degree, primes, plainModulus, scale } = parameters;
  const setPlainModulus = plainModulus === null ? '' : '\n  parms.set_plain_modulus(PLAIN_MODULUS);';
  return `
inline constexpr std::size_t DEGREE = ${degree};

${list('int', 'PRIME_BITS', primes.map(bitLength))}

${list('seal::Modulus', 'PRIMES', primes)}

inline constexpr std::int64_t PLAIN_MODULUS = ${plainModulus};

inline const double SCALE = ${scaleCode(scale ?? 1, dialect)};

inline constexpr auto SECURITY = seal::sec_level_type::${securityLevel(parameters)};

/// ${MESSAGES.galoisSteps}
${list('int', 'GALOIS_STEPS', galoisSteps)}

inline seal::SEALContext create_context() {
  seal::EncryptionParameters parms(seal::scheme_type::${scheme});
  parms.set_poly_modulus_degree(DEGREE);
  parms.set_coeff_modulus(${COEFF_MODULUS[primeSource(parameters)]});${setPlainModulus}

  seal::SEALContext context(parms, true, SECURITY);
  if (context.parameters_set()) return context;
  const std::string reason = context.parameter_error_message();
  throw std::invalid_argument("SEAL refuses these parameters: " + reason);
}`;
}
