import { CLEAR_FUNCTIONS } from '../../print/library.ts';
import { snakeCase } from '../../print/names.ts';
import { MESSAGES, usedOf, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const FUNCTIONS = {
  add: 'a + b',
  subtract: 'a - b',
  multiply: 'a * b',
  divide: 'a / b',
  modulo: 'std::fmod(std::fmod(a, b) + b, b)',
  raise: 'std::pow(a, b)',
  negate: '-a',
  relu: 'std::max<Scalar>(a, 0)',
  max: 'std::max(a, b)',
  min: 'std::min(a, b)',
  sign: 'Scalar((a > 0) - (a < 0))',
  less: 'Scalar(a < b)',
  equal: 'Scalar(a == b)',
  sigmoid: '1 / (1 + std::exp(-a))',
  gelu: 'a * (1 + std::erf(a / std::sqrt(Scalar(2)))) / 2',
  gelu_tanh: 'a * (1 + std::tanh(0.7978845608028654 * (a + 0.044715 * a * a * a))) / 2',
  silu: 'a / (1 + std::exp(-a))',
  softplus: 'std::max<Scalar>(a, 0) + std::log1p(std::exp(-std::abs(a)))',
  ...Object.fromEntries(
    'abs erf tanh exp log sqrt sin cos'.split(' ').map((name) => [name, `std::${name}(a)`]),
  ),
};

const TOTALS = {
  sum: 'std::accumulate(x.begin(), x.end(), Scalar(0))',
  variance: 'variance(x)',
  max: '*std::max_element(x.begin(), x.end())',
  min: '*std::min_element(x.begin(), x.end())',
  argmax: 'Scalar(std::max_element(x.begin(), x.end()) - x.begin())',
  argmin: 'Scalar(std::min_element(x.begin(), x.end()) - x.begin())',
};

const OPERATIONS = Object.fromEntries(
  Object.entries(CLEAR_FUNCTIONS).map(([op, name]) => [op, snakeCase(name)]),
);

function lambdas(entries: [string, string][], parameters: (body: string) => string): string {
  return entries
    .map(([name, body]) => `\n    {"${name}", [](${parameters(body)}) { return ${body}; }},`)
    .join('');
}

/** Checking the inputs, and the interpreter of the client's two graphs. */
export function cleartextSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  const bound = isReal ? 'real' : 'number';
  const operations = usedOf(side, '', OPERATIONS).map(
    ([name, source]) => `\n  if (op == "${name}") return ${source}(node, operands);`,
  );
  return `
/// Flat lists by name, row by row.
using Arrays = std::map<std::string, Numbers>;

inline std::string in_text(Scalar value) {
  std::ostringstream text;
  text << std::setprecision(${isReal ? 17 : 20}) << value + 0;
  return text.str();
}

using Shape = std::vector<std::size_t>;

inline std::string shape_text(const Shape& shape) {
  std::string text;
  for (const std::size_t length : shape) text += (text.empty() ? "" : ", ") + std::to_string(length);
  return "[" + text + "]";
}

inline Shape squeezed(Shape shape) {
  shape.erase(std::remove(shape.begin(), shape.end(), std::size_t{1}), shape.end());
  return shape;
}

/// Axes of length 1 may be there or not, and a flat list always serves.
inline void check_shape(const Json& rule, const Shape& found) {
  Shape wanted;
  std::size_t size = 1;
  for (const Json& axis : rule["shape"].items) size *= wanted.emplace_back(axis.count());
  if (squeezed(found) == squeezed(wanted) || squeezed(found) == squeezed({size})) return;
  const std::string shapes = " is " + shape_text(found) + ", and must be " + shape_text(wanted) + ". ";
  const std::string advice = "${MESSAGES.otherInputShape}";
  throw Refusal("the shape of " + rule["name"].text + shapes + advice);
}

/// Adds the numbers of nested lists, and gives their shape.
inline Shape flatten(const std::string& name, const Json& given, Numbers& values) {
  if (given.kind != '[') {
    char* end = nullptr;
    values.push_back(std::${isReal ? 'strtod' : 'strtold'}(given.text.c_str(), &end));
    if (${when(isReal, 'given.kind == 0 && ')}!given.text.empty() && *end == '\\0') return {};
    throw Refusal(name + " has \\"" + given.text + "\\", and each must be ${isReal ? 'a number' : 'an integer'}");
  }
  Shape shape;
  for (const Json& item : given.items) {
    const auto row = flatten(name, item, values);
    if (&item != &given.items[0] && row != shape) throw Refusal("the rows of " + name + " differ in length");
    shape = row;
  }
  shape.insert(shape.begin(), given.items.size());
  return shape;
}

inline Arrays parse_inputs(const std::string& text) {
  const Json given = parse_json(text);
  Arrays inputs;
  for (const std::string& name : given.keys) {
    const auto shape = flatten(name, given[name], inputs[name]);
    for (const Json& rule : manifest()["inputs"].items) {
      if (rule["name"].text == name) check_shape(rule, shape);
    }
  }
  return inputs;
}

inline std::string place_of(const std::string& name, const Json& shape, std::size_t at) {
  std::string indices;
  for (std::size_t axis = shape.items.size(); axis > 1; at /= shape.at(--axis).count()) {
    indices.insert(0, "[" + std::to_string(at % shape.at(axis - 1).count()) + "]");
  }
  return name + "[" + std::to_string(at) + "]" + indices;
}

inline void check_input(const Json& rule, const Numbers& values) {
  const std::string& name = rule["name"].text;
  check_shape(rule, {values.size()});
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Json &low = rule["low"].at(at), &high = rule["high"].at(at);
    const Scalar value = values[at];
    if (value >= low.${bound}() && value <= high.${bound}()${when(!isReal, ' && value == std::floor(value)')}) continue;
    const std::string wanted = "${isReal ? 'a number' : 'an integer'} in the range [" + low.text + ", " + high.text + "]";
    throw Refusal(place_of(name, rule["shape"], at) + " is " + in_text(value) + ", and must be " + wanted);
  }
}

/// Refuses what the parameters were not made for: SEAL would give wrong results, and no error.
inline void check_inputs(Arrays inputs) {
  for (const Json& rule : manifest()["inputs"].items) {
    const std::string& name = rule["name"].text;
    const auto input = inputs.extract(name);
    if (!input) throw Refusal("the input " + name + " ${MESSAGES.missingInput}");
    check_input(rule, input.mapped());
  }
  if (!inputs.empty()) throw Refusal("there is no input named " + inputs.begin()->first);
}

using Operands = std::vector<std::reference_wrapper<const Numbers>>;

template <typename F>
Numbers tabulate(std::size_t size, const F& value_at) {
  Numbers values(size);
  for (std::size_t at = 0; at < size; ++at) values[at] = value_at(at);
  return values;
}

/// Each run copies values from an operand at even steps. The other places hold zero.
inline Numbers gather(const Json& node, const Operands& operands) {
  Numbers values(node["size"].count());
  for (const Json& run : node["runs"].items) {
    const Numbers& from = operands[run.at(0).count()];
    const auto source = run.at(1).integer(), source_step = run.at(2).integer();
    const auto target = run.at(3).integer(), target_step = run.at(4).integer();
    for (std::int64_t at = 0, count = run.at(5).integer(); at < count; ++at) {
      values[target + at * target_step] = from[source + at * source_step];
    }
  }
  return values;
}

inline const std::map<std::string, Scalar (*)(Scalar, Scalar)> FUNCTIONS = {${lambdas(usedOf(side, 'map ', FUNCTIONS), (body) => `Scalar a, Scalar${when(/\bb\b/.test(body), ' b')}`)}
};

/// Shorter operands repeat.
inline Numbers map_elements(const Json& node, const Operands& operands) {
  const Numbers &a = operands.front(), &b = operands.back();
  const auto function = FUNCTIONS.at(node["name"].text);
  const auto value_at = [&](std::size_t at) { return function(a[at % a.size()], b[at % b.size()]); };
  return tabulate(node["size"].count(), value_at);
}

inline Scalar variance(const Numbers& x) {
  const Scalar mean = std::accumulate(x.begin(), x.end(), Scalar(0)) / Scalar(x.size());
  const auto add_square = [&](Scalar sum, Scalar each) { return sum + (each - mean) * (each - mean); };
  return std::accumulate(x.begin(), x.end(), Scalar(0), add_square) / Scalar(x.size());
}

inline const std::map<std::string, Scalar (*)(const Numbers&)> TOTALS = {${lambdas(usedOf(side, 'total ', TOTALS), () => 'const Numbers& x')}
};

inline Numbers total_along(const Json& node, const Operands& operands) {
  const Numbers& x = operands[0];
  const std::size_t count = node["count"].count(), inner = node["inner"].count();
  const auto total = TOTALS.at(node["name"].text);
  return tabulate(node["size"].count(), [&](std::size_t at) {
    const std::size_t start = at / inner * inner * count + at % inner;
    return total(tabulate(count, [&](std::size_t term) { return x[start + term * inner]; }));
  });
}

inline Numbers sparse_product(const Json& node, const Operands& operands) {
  const Numbers &x = operands[0], &starts = operands[1], &indices = operands[2], &weights = operands[3];
  const std::size_t rows = starts.size() - 1, columns = node["columns"].count();
  return tabulate(node["size"].count(), [&](std::size_t at) {
    Scalar sum = 0;
    for (auto entry = std::size_t(starts[at % rows]); entry < starts[at % rows + 1]; ++entry) {
      sum += weights[entry] * x[at / rows * columns + std::size_t(indices[entry])];
    }
    return sum;
  });
}

inline Numbers matrix_product(const Json& node, const Operands& operands) {
  const Numbers &a = operands[0], &b = operands[1];
  const std::size_t rows = node["rows"].count(), count = node["count"].count();
  const std::size_t columns = node["columns"].count();
  return tabulate(node["size"].count(), [&](std::size_t at) {
    const std::size_t row = at / columns, start = row / rows * count * columns + at % columns;
    Scalar sum = 0;
    for (std::size_t k = 0; k < count; ++k) {
      sum += a[(row * count + k) % a.size()] * b[(start + k * columns) % b.size()];
    }
    return sum;
  });
}

inline Numbers check_range(const Json& node, const Operands& operands) {
  const Numbers& values = operands[0];
  const double slack = node["slack"].real();
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Json &low = node["low"].at(at), &high = node["high"].at(at);
    if (values[at] >= low.real() - slack && values[at] <= high.real() + slack) continue;
    std::string message = place_of(node["label"].text, node["shape"], at) + " is " + in_text(values[at]);
    if (std::isfinite(values[at])) message += ", outside [" + low.text + ", " + high.text + "]";
    throw Refusal(message + ": " + node["why"].text);
  }
  return values;
}

inline Numbers check_agreement(const Json& node, const Operands& operands) {
  const Numbers &values = operands[0], &others = operands[1];
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (std::abs(values[at] - others[at]) <= node["slack"].real()) continue;
    const std::string place = node["label"].text + "[" + std::to_string(at) + "]";
    throw Refusal(place + " may be off by more than " + node["slack"].text + ": " + node["why"].text);
  }
  return values;
}

struct Sources {
  const Arrays& inputs;
  const Tensors& constants;
  std::vector<Numbers> decrypted;
};

inline Numbers value_of(const Json& node, const Operands&${when(operations.length > 0, ' operands')}, const Sources& sources) {
  const std::string& op = node["op"].text;${operations.join('')}
  if (op == "input") return sources.inputs.at(node["name"].text);
  if (op == "constant") return sources.constants.at(node["name"].text);
  return sources.decrypted.at(node["index"].count());
}

/// Works out every node of a graph of the manifest, and gives its results.
inline std::vector<Numbers> evaluate(const Json& graph, const Sources& sources) {
  std::vector<Numbers> values, results;
  for (const Json& node : graph["nodes"].items) {
    Operands operands;
    for (const Json& operand : node["operands"].items) operands.emplace_back(values[operand.count()]);
    values.push_back(value_of(node, operands, sources));
  }
  for (const Json& result : graph["results"].items) results.push_back(values[result.count()]);
  return results;
}`;
}
