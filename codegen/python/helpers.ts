import type { Parameters } from '../../formats/parameters/model.ts';
import { MESSAGES } from '../print/shared.ts';

type Sources = Record<string, string>;

function types(scalar: string): Sources {
  return {
    PROJECT: 'PROJECT = Path(__file__).resolve().parent',
    VAULT: 'VAULT = PROJECT / "private"',
    Tables: `Tables = dict[str, list[${scalar}]]`,
    Loadable: `
class Loadable(Protocol):
    def load(self, context: seal.SEALContext, path: str) -> None: ...`,
    Loaded: 'Loaded = TypeVar("Loaded", bound=Loadable)',
    Savable: `
class Savable(Protocol):
    def save(self, path: str) -> None: ...`,
    InputRule: `
class InputRule(NamedTuple):
    name: str
    length: int
    low: ${scalar}
    high: ${scalar}`,
  };
}

const LEVELS: Sources = {
  parms_id_at: `
def parms_id_at(context: seal.SEALContext, level: int) -> list[int]:
    """SEAL names a level by the id of its parameters."""
    data = context.first_context_data()
    while data.chain_index() > level and (below := data.next_context_data()):
        data = below
    return list(data.parms_id())`,
  mod_reduce_to: `
def mod_reduce_to(
    context: seal.SEALContext, encrypted: seal.Ciphertext, parms_id: list[int]
) -> seal.Ciphertext:
    """SEAL's mod_reduce_to, which seal-python lacks: cut the last primes from the saved form."""
    saved = encrypted.to_string()
    parts, degree = encrypted.size(), encrypted.poly_modulus_degree()
    primes = seal.Ciphertext(context, parms_id).coeff_modulus_size()
    had, kept = 8 * degree * encrypted.coeff_modulus_size(), 8 * degree * primes
    start = len(saved) - parts * had
    words = b"".join(saved[start + part * had :][:kept] for part in range(parts))

    # Before the coefficients stand the sizes of the object and of its array, and its level.
    head = bytearray(saved[:start])
    struct.pack_into("<5Q", head, 8, start + len(words), *parms_id)
    head[48] |= kept < had  # SEAL marks whatever it reduces as being in NTT form.
    struct.pack_into("<Q", head, 65, primes)
    struct.pack_into("<2Q", head, start - 16, 24 + len(words), len(words) // 8)
    reduced = seal.Ciphertext()
    reduced.load_bytes(context, bytes(head) + words)
    return reduced`,
};

const REALS: Sources = {
  encode: `
def encode(encoder: seal.CKKSEncoder, values: list[float], scale: float) -> seal.Plaintext:
    """Fill the first slots. The others hold zero."""
    return encoder.encode(np.array(values, dtype=np.float64), scale)`,
  decode: `
def decode(encoder: seal.CKKSEncoder, plain: seal.Plaintext) -> list[float]:
    return [float(value) for value in encoder.decode(plain)]`,
  to_number: `
def to_number(value: object) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None`,
};

function integers(signed: boolean): Sources {
  return {
    encode: `
def encode(encoder: seal.BatchEncoder, values: list[int]) -> seal.Plaintext:
    """Fill the first slots. The others hold zero."""
    return encoder.encode(np.array([value % PLAIN_MODULUS for value in values], dtype=np.uint64))`,
    encode_polynomial: `
def encode_polynomial(coefficients: list[int]) -> seal.Plaintext:
    """SEAL reads a text such as "1Fx^2 + 6x^0": hexadecimal, with the highest power first."""
    terms = [f"{value % PLAIN_MODULUS:X}x^{power}" for power, value in enumerate(coefficients)]
    return seal.Plaintext(" + ".join(reversed(terms)))`,
    encode_constant: `
def encode_constant(value: int) -> seal.Plaintext:
    """A constant polynomial has that value in every slot, and needs no batching."""
    return seal.Plaintext(f"{value % PLAIN_MODULUS:X}")`,
    decode: `
def decode(encoder: seal.BatchEncoder, plain: seal.Plaintext) -> list[int]:
    return [int(value) for value in encoder.decode${signed ? '' : '_uint64'}(plain)]`,
    decode_polynomial: `
def decode_polynomial(plain: seal.Plaintext) -> list[int]:
    """Read SEAL's text form, such as "1Fx^2 + 6", whose coefficients are hexadecimal."""
    coefficients = [0] * DEGREE
    for term in plain.to_string().split(" + "):
        digits, _, power = term.partition("x^")
        coefficients[int(power or 0)] = int(digits, 16)
    return ${signed ? '[c - PLAIN_MODULUS if c > PLAIN_MODULUS // 2 else c for c in coefficients]' : 'coefficients'}`,
    to_number: `
def to_number(value: object) -> int | None:
    """A large integer may be a string of digits, since many tools round JSON numbers."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else None
    return int(str(value)) if re.fullmatch("-?[0-9]+", str(value)) else None`,
  };
}

function inputsAndOutputs(scalar: string): Sources {
  return {
    check_input: `
def check_input(rule: InputRule, given: object) -> list[${scalar}]:
    name, length, low, high = rule
    if given is None:
        raise ValueError(f"the input {name} is missing")
    items = given if isinstance(given, list) else [given]
    if len(items) != length:
        raise ValueError(f"the length of {name} is {len(items)}, and must be {length}")
    values = []
    for index, item in enumerate(items):
        value = to_number(item)
        if value is None or not low <= value <= high:
            wanted = f"${scalar === 'int' ? 'an integer' : 'a number'} in the range [{low}, {high}]"
            raise ValueError(f"{name}[{index}] is {json.dumps(item)}, and must be {wanted}")
        values.append(${scalar === 'int' ? 'value' : 'float(value)'})
    return values`,
    read_inputs: `
def read_inputs(path: Path, rules: list[InputRule]) -> Tables:
    """Refuse what the parameters were not made for: SEAL would give wrong results, and no error."""
    try:
        given = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"the inputs are not JSON ({error})") from error
    if not isinstance(given, dict):
        raise ValueError("the inputs must be a JSON object")
    checked = {rule.name: check_input(rule, given.get(rule.name)) for rule in rules}
    if unknown := given.keys() - checked.keys():
        raise ValueError(f"there is no input named {min(unknown)}")
    return checked`,
    read_constants: `
def read_constants(path: Path) -> Tables:
    tables = json.loads(path.read_bytes())
    return {name: [${scalar}(value) for value in values] for name, values in tables.items()}`,
    print_output: `
def print_output(name: str, values: list[${scalar}], start: int, stop: int) -> None:
    print(f"{name} = {values[start:stop]}")`,
  };
}

const FILES: Sources = {
  load: `
def load(value: Loaded, context: seal.SEALContext, path: Path) -> Loaded:
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing")
    try:
        value.load(context, str(path))
    except (RuntimeError, ValueError) as error:
        raise ValueError(f"cannot load {path.name}: {error}") from error
    return value`,
  mark_as_version_4_1: `
def mark_as_version_4_1(data: bytearray) -> bytearray:
    """The format has not changed since SEAL 4.1, which refuses a later number in any header."""
    header = bytes(data[:8])
    at = 0
    while at >= 0:
        data[at + 4] = 1
        # Step over arrays of coefficients, which could look like a header by chance.
        size, count = struct.unpack_from("<2Q", data, at + 8)
        at = data.find(header, at + (size if size == 24 + 8 * count else 16))
    return data`,
  save: `
def save(value: Savable, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    value.save(str(path))
    path.write_bytes(mark_as_version_4_1(bytearray(path.read_bytes())))`,
  save_private: `
def save_private(value: Savable, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    save(value, path)`,
  save_parameters: `
def save_parameters(context: seal.SEALContext, path: Path) -> None:
    save(context.key_context_data().parms(), path)`,
  save_output: `
def save_output(name: str, value: seal.Ciphertext, path: Path) -> None:
    save(value, path)
    print(f"{name} stays encrypted, in {path.name}")`,
  require_secret_key: `
def require_secret_key(path: Path) -> None:
    if not path.is_file():
        raise FileNotFoundError(f"{path} ${MESSAGES.noSecretKey}")`,
  write_text: `
def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())`,
  new_ticket: `
def new_ticket(protocol: str) -> str:
    return f"{protocol} {secrets.token_hex(8)}\\n"`,
  accept_request: `
def accept_request(exchange: Path, protocol: str) -> str:
    """Return the request's ticket."""
    ticket = (exchange / "request.txt").read_text()
    if not ticket.startswith(f"{protocol} "):
        raise ValueError("${MESSAGES.otherProgram}")
    return ticket`,
  check_reply: `
def check_reply(exchange: Path, vault: Path) -> None:
    """Under other keys, a reply would decrypt to random numbers."""
    sent = (vault / "request.txt").read_text()
    returned = (exchange / "reply.txt").read_text()
    if returned.strip() != sent.strip():
        raise ValueError("${MESSAGES.staleReply}")`,
};

export function scalarType({ scheme }: Parameters): string {
  return scheme === 'ckks' ? 'float' : 'int';
}

export function helperSources(parameters: Parameters): Sources {
  const scalar = scalarType(parameters);
  return {
    ...types(scalar),
    ...LEVELS,
    ...(parameters.scheme === 'ckks' ? REALS : integers(parameters.integers === 'signed')),
    ...inputsAndOutputs(scalar),
    ...FILES,
  };
}
