import { CLEAR_FUNCTIONS } from '../../print/library.ts';
import { snakeCase } from '../../print/names.ts';
import { MESSAGES, usedOf } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const FUNCTIONS = {
  add: 'np.add',
  subtract: 'np.subtract',
  multiply: 'np.multiply',
  divide: 'divided',
  modulo: 'np.mod',
  raise: 'raised',
  negate: 'np.negative',
  abs: 'np.abs',
  relu: 'lambda a: np.maximum(a, 0)',
  max: 'np.maximum',
  min: 'np.minimum',
  sign: 'lambda a: whole(np.sign(real(a)))',
  less: 'lambda a, b: whole(a < b)',
  equal: 'lambda a, b: whole(a == b)',
  sigmoid: 'lambda a: 1 / (1 + np.exp(-real(a)))',
  erf: 'np.vectorize(math.erf)',
  gelu: 'np.vectorize(lambda a: a * (1 + math.erf(a / math.sqrt(2))) / 2)',
  gelu_tanh:
    'lambda a: real(a) * (1 + np.tanh(math.sqrt(2 / math.pi) * (real(a) + 0.044715 * real(a) ** 3))) / 2',
  silu: 'lambda a: real(a) / (1 + np.exp(-real(a)))',
  softplus: 'lambda a: np.logaddexp(0, real(a))',
  ...Object.fromEntries(
    'tanh exp log sqrt sin cos'.split(' ').map((name) => [name, `lambda a: np.${name}(real(a))`]),
  ),
};

const TOTALS = {
  sum: 'lambda x: x.sum(axis=1)',
  variance: 'lambda x: real(x).var(axis=1)',
  max: 'lambda x: x.max(axis=1)',
  min: 'lambda x: x.min(axis=1)',
  argmax: 'lambda x: whole(x.argmax(axis=1))',
  argmin: 'lambda x: whole(x.argmin(axis=1))',
};

const OPERATIONS = Object.fromEntries(
  Object.entries(CLEAR_FUNCTIONS).map(([op, name]) => [op, snakeCase(name)]),
);

function table(name: string, entries: [string, string][]): string {
  const lines = entries.map(([key, value]) => `    "${key}": ${value},\n`).join('');
  return `${name}: dict[str, Callable[..., Any]] = {${lines && `\n${lines}`}}`;
}

const REAL_INPUTS = `
DTYPE = np.float64

def to_scalar(value: object) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(str(value)) if is_number else None

def divided(a: Numbers, b: Numbers) -> Any:
    return a / b

def raised(a: Numbers, b: Numbers) -> Any:
    return a**b`;

const INTEGER_INPUTS = `
# Python's own integers, which never wrap around.
DTYPE = object

def to_scalar(value: object) -> int | None:
    """A large integer may be a string of digits, since many tools round JSON numbers."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else None
    return int(str(value)) if re.fullmatch("-?[0-9]+", str(value)) else None

def divided(a: Numbers, b: Numbers) -> Any:
    """A quotient that is whole stays exact."""
    quotients = (real(a) / real(b)).astype(object)
    for at, (x, y) in enumerate(zip(a, b)):
        if isinstance(x, int) and isinstance(y, int) and y != 0 and x % y == 0:
            quotients[at] = x // y
    return quotients

def raised(a: Numbers, b: Numbers) -> Any:
    is_exact = all(isinstance(each, int) and each >= 0 for each in b)
    return a**b if is_exact else real(a) ** real(b)`;

/** Checking the inputs, and the interpreter of the client's two graphs. */
export function cleartextSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  return `${isReal ? REAL_INPUTS : INTEGER_INPUTS}

def read_inputs(path: Path) -> Json:
    try:
        inputs = json.loads(path.read_bytes())
    except ValueError as error:
        raise Refusal(f"the inputs are not JSON ({error})") from error
    if not isinstance(inputs, dict):
        raise Refusal("the inputs must be a JSON object")
    return inputs

def items_of(name: str, shape: list[int], given: object) -> list[object]:
    """Row by row. Axes of length 1 may be there or not, and a flat list always serves."""
    array = np.array(given, dtype=object)
    items = [each.item() if isinstance(each, np.generic) else each for each in array.flat]
    if any(isinstance(item, list) for item in items):
        raise Refusal(f"the rows of {name} differ in length")
    found, wanted = ([length for length in axes if length != 1] for axes in (array.shape, shape))
    if len(items) != math.prod(shape) or (len(found) > 1 and found != wanted):
        advice = "${MESSAGES.otherInputShape}"
        raise Refusal(f"the shape of {name} is {list(array.shape)}, and must be {shape}. {advice}")
    return items

def place_of(name: str, shape: list[int], at: int) -> str:
    indices = np.unravel_index(at, shape) if len(shape) > 1 else (at,)
    return name + "".join(f"[{index}]" for index in indices)

def check_input(rule: Json, given: object) -> Numbers:
    name = rule["name"]
    if given is None:
        raise Refusal(f"the input {name} ${MESSAGES.missingInput}")
    lows, highs = ([${isReal ? 'bound' : 'int(bound)'} for bound in rule[end]] for end in ("low", "high"))
    values = []
    for at, item in enumerate(items_of(name, rule["shape"], given)):
        value, low, high = to_scalar(item), lows[at % len(lows)], highs[at % len(highs)]
        if value is None or not low <= value <= high:
            wanted = f"${isReal ? 'a number' : 'an integer'} in the range [{low}, {high}]"
            place = place_of(name, rule["shape"], at)
            raise Refusal(f"{place} is {item!r}, and must be {wanted}")
        values.append(value)
    return np.array(values, dtype=DTYPE)

def check_inputs(inputs: Json) -> dict[str, Numbers]:
    """Refuse what the parameters were not made for: SEAL would give wrong results, and no error."""
    rules = MANIFEST["inputs"]
    checked = {rule["name"]: check_input(rule, inputs.get(rule["name"])) for rule in rules}
    if unknown := inputs.keys() - checked.keys():
        raise Refusal(f"there is no input named {min(unknown)}")
    return checked

def real(values: Numbers) -> Numbers:
    return values.astype(np.float64)

def whole(values: Numbers) -> Numbers:
    return values.astype(np.int64)

def gather(node: Json, *operands: Numbers) -> Numbers:
    """Each run copies values from an operand at even steps. The other places hold zero."""
    values = np.zeros(node["size"], dtype=DTYPE)
    for operand, source, source_step, target, target_step, count in node["runs"]:
        at = np.arange(count)
        values[target + at * target_step] = operands[operand][source + at * source_step]
    return values

${table('FUNCTIONS', usedOf(side, 'map ', FUNCTIONS))}

def map_elements(node: Json, *operands: Numbers) -> Any:
    """Shorter operands repeat."""
    at = np.arange(node["size"])
    return FUNCTIONS[node["name"]](*(operand[at % len(operand)] for operand in operands))

${table('TOTALS', usedOf(side, 'total ', TOTALS))}

def total_along(node: Json, x: Numbers) -> Any:
    return TOTALS[node["name"]](x.reshape(-1, node["count"], node["inner"]))

def sparse_product(node: Json, x: Numbers, *matrix: Numbers) -> Any:
    starts, indices, weights = whole(matrix[0]), whole(matrix[1]), matrix[2]
    vectors = x.reshape(-1, node["columns"])
    rows = [vectors[:, indices[a:b]] @ weights[a:b] for a, b in zip(starts, starts[1:])]
    return np.stack(rows, axis=1)

def matrix_product(node: Json, a: Numbers, b: Numbers) -> Any:
    count = node["count"]
    return a.reshape(-1, node["rows"], count) @ b.reshape(-1, count, node["columns"])

def check_range(node: Json, values: Numbers) -> Numbers:
    low, high = (np.resize(np.array(node[end], float), len(values)) for end in ("low", "high"))
    fits = (values >= low - node["slack"]) & (values <= high + node["slack"])
    if not fits.all():
        at = int(fits.argmin())
        name = place_of(node["label"], node["shape"], at)
        place = f", outside [{low[at]}, {high[at]}]" if abs(values[at]) < math.inf else ""
        raise Refusal(f"{name} is {values[at]}{place}: {node['why']}")
    return values

def check_agreement(node: Json, values: Numbers, others: Numbers) -> Numbers:
    agree = np.abs(real(values) - real(others)) <= node["slack"]
    if not agree.all():
        place = f"{node['label']}[{agree.argmin()}]"
        raise Refusal(f"{place} may be off by more than {node['slack']}: {node['why']}")
    return values

${table('OPERATIONS', usedOf(side, '', OPERATIONS))}

def evaluate(graph: Json, sources: dict[str, Any]) -> list[Numbers]:
    """Work out every node of a graph of the manifest, and give its results."""
    values: list[Numbers] = []
    for node in graph["nodes"]:
        if node["op"] in sources:
            value = sources[node["op"]][node.get("name", node.get("index"))]
        else:
            with np.errstate(all="ignore"):
                value = OPERATIONS[node["op"]](node, *(values[each] for each in node["operands"]))
        values.append(np.ravel(value).astype(DTYPE))
    return [values[result] for result in graph["results"]]`;
}
