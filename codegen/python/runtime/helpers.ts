import { hasBatching } from '../../../formats/parameters/facts.ts';
import { KEY_FILES } from '../../plan/keys.ts';
import { snakeCase } from '../../print/names.ts';
import { KEY_TYPES, keyField, MESSAGES, stageEndings, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

function tools({ parameters, keys }: Side): string {
  const encoder = `\n        self.encoder = seal.${parameters.scheme === 'ckks' ? 'CKKS' : 'Batch'}Encoder(self.context)`;
  const fields = keys.map((kind) => ({ kind, field: snakeCase(keyField(kind)), file: KEY_FILES[kind] }));
  const loads = fields.map(
    ({ kind, field, file }) => `
        if "${file}" in files:
            tools.${field} = load(self.context.from_${kind}_str, files["${file}"])`,
  );
  return `
class Tools:
    """All that one side computes with. Its weights are encoded here, once."""

    def __init__(self, resources: Json, tensors: dict[str, Numbers]) -> None:
        self.context = create_context()
        self.evaluator = seal.Evaluator(self.context)${when(hasBatching(parameters), encoder)}
        self.levels = levels_of(self.context)
        self.files = {name: (PROJECT / name).read_bytes() for name in resources["files"]}
        self.weights = {
            table["name"]: encode_table(self, table, tensors) for table in resources["weights"]
        }${fields.map(({ kind, field }) => `\n        self.${field} = seal.${KEY_TYPES[kind]}()`).join('')}

    def with_keys(self, files: Files) -> "Tools":
        """A copy that shares all but its keys."""
        tools = copy.copy(self)${loads.join('')}
        return tools

def levels_of(context: seal.SEALContext) -> list[list[int]]:
    """SEAL names each level by the id of its parameters."""
    chain = [context.first_context_data()]
    while chain[0].chain_index() > 0 and (below := chain[0].next_context_data()):
        chain.insert(0, below)
    return [list(data.parms_id()) for data in chain]

def encode_table(tools: Tools, table: Json, tensors: dict[str, Numbers]) -> list[seal.Plaintext]:
    """A value fills its lanes, and a row repeats. A place with no row gets an empty plaintext."""
    encoded = [seal.Plaintext() for _ in range(table["count"])]
    for part in table["parts"]:
        for row, (place, level, scale) in zip(tensors[part["tensor"]], part["rows"]):
            values = np.resize(np.repeat(row, part["lanes"]), part["slots"])
            encoded[place] = encode_row(tools, values, part["packing"], level, scale)
    return encoded`;
}

function loops(method: string, side: Side): string {
  const { hasRoutes } = side;
  const byKey = (x: string, step: string): string =>
    `tools.evaluator.${method}(${x}, ${step}, tools.galois_keys)`;
  const rotated = (x: string, step: string): string =>
    hasRoutes ? `rotate_by_route(tools, ${x}, ${step})` : byKey(x, step);
  const ending = (field: string, statement: string): string =>
    `\n        if stage["${field}"]:\n            ${statement}`;
  const endings = stageEndings(side, {
    relinearize: ending('relinearize', 'evaluator.relinearize_inplace(values[-1], tools.relin_keys)'),
    turn: ending('turn', `values[-1] = ${rotated('values[-1]', 'stage["turn"]')}`),
    swap: ending('swap', 'evaluator.rotate_columns_inplace(values[-1], tools.galois_keys)'),
    rescale: ending('rescale', 'evaluator.rescale_to_next_inplace(values[-1])'),
  });
  const giantStep = hasRoutes
    ? `total[0] = ${rotated('total[0]', 'turn')}`
    : `tools.evaluator.${method}_inplace(total[0], turn, tools.galois_keys)`;
  return `
Ciphertexts = list[seal.Ciphertext]

Plaintexts = list[seal.Plaintext]

Turns = list[int]

def list_of(name: str, row: int) -> list[int]:
    """${MESSAGES.lists}"""
    return list(MANIFEST["lists"][name][row])

def rotate_by_route(tools: Tools, x: seal.Ciphertext, step: int) -> seal.Ciphertext:
    """${MESSAGES.routes}"""
    for hop in MANIFEST["routes"].get(str(step), [step]):
        x = ${byKey('x', 'hop')}
    return x

def baby_steps(tools: Tools, x: seal.Ciphertext, turns: Turns, count: int) -> Ciphertexts:
    """A value and its rotations, each made from the one before. The turns repeat."""
    steps = [seal.Ciphertext(x)]
    for at in range(count - 1):
        turn = turns[at % len(turns)]
        steps.append(${rotated('steps[at]', 'turn')})
    return steps

def rescaled_baby_steps(tools: Tools, x: seal.Ciphertext, turns: Turns, count: int) -> Ciphertexts:
    """Rotating before the rescale keeps the noise of the rotations out of the result."""
    return [tools.evaluator.rescale_to_next(step) for step in baby_steps(tools, x, turns, count)]

def add_products(tools: Tools, total: Ciphertexts, terms: Ciphertexts, weights: Plaintexts) -> None:
    """Add each term times its weight to the one item of a list, which may still be empty."""
    for term, weight in zip(terms, weights):
        if weight.coeff_count() > 0:
            total.append(tools.evaluator.multiply_plain(term, weight))
        if len(total) > 1:
            tools.evaluator.add_inplace(total[0], total.pop())

def weighted_sum(tools: Tools, terms: Ciphertexts, weights: Plaintexts) -> seal.Ciphertext:
    total: Ciphertexts = []
    add_products(tools, total, terms, weights)
    return total[0]

def linear_map(tools: Tools, terms: Ciphertexts, rows: Plaintexts, turns: Turns) -> seal.Ciphertext:
    """A matrix times a vector, by diagonals: a weighted sum of the terms for each giant step."""
    total: Ciphertexts = []
    for at, start in enumerate(reversed(range(0, len(rows), len(terms)))):
        if total:
            turn = turns[(at - 1) % len(turns)]
            ${giantStep}
        add_products(tools, total, terms, rows[start:])
    return total[0]

def sum_of_products(tools: Tools, lefts: Ciphertexts, rights: Ciphertexts) -> seal.Ciphertext:
    total = tools.evaluator.multiply(lefts[0], rights[0])
    for left, right in zip(lefts[1:], rights[1:]):
        tools.evaluator.add_inplace(total, tools.evaluator.multiply(left, right))
    return total

def product_at(tools: Tools, values: Ciphertexts, of: list[int], level: int) -> seal.Ciphertext:
    """One value or the product of two, at a level."""
    a, *b = (tools.evaluator.mod_switch_to(values[at], tools.levels[level]) for at in set(of))
    if b:
        return tools.evaluator.multiply(a, b[0])
    return tools.evaluator.square(a) if len(of) > 1 else a

def run_stages(tools: Tools, x: Ciphertexts, weights: Plaintexts, name: str) -> Ciphertexts:
    """${MESSAGES.stages}"""
    evaluator, values = tools.evaluator, list(x)
    for stage in MANIFEST["stages"][name]:
        terms = []
        for term in stage["terms"]:
            product = product_at(tools, values, term["of"], stage["level"])
            if term["weight"] is not None:
                evaluator.multiply_plain_inplace(product, weights[term["weight"]])
            if term["times"] < 0:
                evaluator.negate_inplace(product)
            terms += [product] * abs(term["times"])
        values.append(evaluator.add_many(terms))
        if stage["offset"] is not None:
            evaluator.add_plain_inplace(values[-1], weights[stage["offset"]])${endings}
        for place in stage["frees"]:
            values[place] = seal.Ciphertext()
    return [value for value in values if value.size() > 0]

def evaluate_polynomial(
    tools: Tools, x: Ciphertexts, weights: Plaintexts, name: str
) -> seal.Ciphertext:
    """Paterson and Stockmeyer's method. Each stage makes a power, or a sum of them."""
    return run_stages(tools, x, weights, name)[0]

def rotate_and_add(tools: Tools, x: seal.Ciphertext, steps: list[int]) -> seal.Ciphertext:
    """Add up slots: each step doubles the number of them that a slot is the sum of."""
    for step in steps:
        x = tools.evaluator.add(x, ${rotated('x', 'step')})
    return x

def pick(items: list[Any], positions: list[int]) -> list[Any]:
    return [items[position] for position in positions]`;
}

const MOD_REDUCE = `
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
    return reduced`;

const REALS = `
def encode(encoder: seal.CKKSEncoder, values: Iterable[float], scale: float) -> seal.Plaintext:
    """Fill the first slots. The others hold zero."""
    return encoder.encode(np.array(values, dtype=np.float64), scale)

def encode_constant(encoder: seal.CKKSEncoder, value: float, scale: float) -> seal.Plaintext:
    return encoder.encode(float(value), scale)

def encode_row(tools: Tools, row: Any, packing: str, level: int, scale: float) -> seal.Plaintext:
    encoder = tools.encoder
    plain = encoder.encode(float(row[0]) if packing == "constant" else np.array(row), float(scale))
    return tools.evaluator.mod_switch_to(plain, tools.levels[level])

def decode(encoder: seal.CKKSEncoder, plain: seal.Plaintext) -> Numbers:
    return np.array(encoder.decode(plain))

def decrypt_value(decryptor: seal.Decryptor, value: seal.Ciphertext) -> seal.Plaintext:
    return decryptor.decrypt(value)

def random_slots(mask: Json) -> Numbers:
    words = np.frombuffer(secrets.token_bytes(4 * DEGREE), dtype=np.int64)
    return words / 2.0**63 * float(mask["amplitude"])`;

function integers({ parameters }: Side): string {
  const signed = parameters.integers === 'signed';
  return `
def encode(encoder: seal.BatchEncoder, values: Iterable[int]) -> seal.Plaintext:
    """Fill the first slots. The others hold zero."""
    return encoder.encode(np.array([int(each) % PLAIN_MODULUS for each in values], dtype=np.uint64))

def encode_polynomial(values: Iterable[int]) -> seal.Plaintext:
    """SEAL reads a text such as "1Fx^2 + 6x^0": hexadecimal, with the highest power first."""
    terms = [f"{int(value) % PLAIN_MODULUS:X}x^{power}" for power, value in enumerate(values)]
    return seal.Plaintext(" + ".join(reversed(terms)))

def encode_constant(value: int) -> seal.Plaintext:
    """A constant polynomial has that value in every slot, and needs no batching."""
    return seal.Plaintext(f"{value % PLAIN_MODULUS:X}")

def encode_row(tools: Tools, row: Any, packing: str, level: int, scale: float) -> seal.Plaintext:
    return ${when(hasBatching(parameters), 'encode(tools.encoder, row) if packing == "slots" else ')}encode_polynomial(row)

def decode(encoder: seal.BatchEncoder, plain: seal.Plaintext) -> Numbers:
    return np.array(encoder.decode${signed ? '' : '_uint64'}(plain)).astype(object)

def decode_polynomial(plain: seal.Plaintext) -> Numbers:
    """Read SEAL's text form, such as "1Fx^2 + 6", whose coefficients are hexadecimal."""
    coefficients = np.zeros(DEGREE, dtype=object)
    for term in plain.to_string().split(" + "):
        digits, _, power = term.partition("x^")
        coefficients[int(power or 0)] = int(digits, 16)${when(signed, '\n    coefficients[coefficients > PLAIN_MODULUS // 2] -= PLAIN_MODULUS')}
    return coefficients

def decrypt_value(decryptor: seal.Decryptor, value: seal.Ciphertext) -> seal.Plaintext:
    """SEAL would decrypt noise without a word."""
    if decryptor.invariant_noise_budget(value) == 0:
        raise Refusal("${MESSAGES.noNoiseBudget}")
    return decryptor.decrypt(value)

def random_slots(mask: Json) -> Numbers:
    return np.array([secrets.randbelow(PLAIN_MODULUS) for _ in range(DEGREE)])`;
}

const FILES = `
Loaded = TypeVar("Loaded")

def load(read: Callable[[bytes], Loaded], data: bytes) -> Loaded:
    try:
        return read(data)
    except (RuntimeError, ValueError) as error:
        raise Refusal(f"SEAL cannot load a key or ciphertext: {error}") from error

def mark_as_version_4_1(saved: bytes) -> bytes:
    """The format has not changed since SEAL 4.1, which refuses a later number in any header."""
    data, at = bytearray(saved), 0
    while at >= 0:
        data[at + 4] = 1
        # Step over arrays of coefficients, which could look like a header by chance.
        size, count = struct.unpack_from("<2Q", data, at + 8)
        at = data.find(saved[:8], at + (size if size == 24 + 8 * count else 16))
    return bytes(data)

def save(value: Any) -> bytes:
    return mark_as_version_4_1(value.to_string())

def save_all(values: list[seal.Ciphertext]) -> list[bytes]:
    return [save(value) for value in values]`;

const HIDDEN_REPLY = `
def save_reply(tools: Tools, results: list[seal.Ciphertext]) -> list[bytes]:
    """The slots that are not shown hold partial sums, which would give the weights away."""
    saved = []
    for result, mask in zip(results, MANIFEST["masks"]):
        if mask:
            values = random_slots(mask)
            for start, step, count in mask["shown"]:
                values[start : start + step * count : step] = 0
            plain = encode_row(tools, values, mask["packing"], mask["level"], result.scale())
            result = tools.evaluator.add_plain(result, plain)
        saved.append(save(result))
    return saved`;

const PLAIN_REPLY = `
def save_reply(tools: Tools, results: list[seal.Ciphertext]) -> list[bytes]:
    return save_all(results)`;

/** Everything that touches SEAL's objects. */
export function helpersSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  const reply = side.hides ? HIDDEN_REPLY : PLAIN_REPLY;
  return [
    tools(side),
    loops(isReal ? 'rotate_vector' : 'rotate_rows', side),
    MOD_REDUCE,
    isReal ? REALS : integers(side),
    FILES,
    reply,
  ].join('\n');
}
