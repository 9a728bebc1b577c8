import { hasBatching } from '../../../formats/parameters/facts.ts';
import { KEY_FILES } from '../../plan/keys.ts';
import { snakeCase } from '../../print/names.ts';
import { KEY_TYPES, keyField, MESSAGES, stageEndings, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

// In the order of their use: C++ wants a function declared before it is called.

const BASICS = `
using Ciphertexts = std::vector<seal::Ciphertext>;

using Plaintexts = std::vector<seal::Plaintext>;

using Turns = std::vector<int>;

template <typename T>
std::vector<T> slice(const std::vector<T>& items, std::size_t from, std::size_t to) {
  return std::vector<T>(items.begin() + from, items.begin() + to);
}

template <typename T>
std::vector<T> pick(const std::vector<T>& items, const std::vector<int>& positions) {
  std::vector<T> picked;
  for (const int position : positions) picked.push_back(items[position]);
  return picked;
}

template <typename T>
std::vector<T> concat(std::initializer_list<std::vector<T>> lists) {
  std::vector<T> items;
  for (const auto& list : lists) items.insert(items.end(), list.begin(), list.end());
  return items;
}

/// The format has not changed since SEAL 4.1, but some versions refuse any number but their own.
inline std::string with_minor_version(std::string bytes, char minor_version) {
  const std::string header = bytes.substr(0, 8);
  std::size_t at = 0;
  while (at != std::string::npos && at + 24 <= bytes.size()) {
    bytes[at + 4] = minor_version;
    // Step over arrays of coefficients, which could look like a header by chance.
    const auto size = word_at<std::uint64_t>(bytes, at + 8);
    const auto count = word_at<std::uint64_t>(bytes, at + 16);
    const bool is_array = count < bytes.size() && size == 24 + 8 * count;
    at = bytes.find(header, at + (is_array ? size : 16));
  }
  return bytes;
}

template <typename T>
T load(const seal::SEALContext& context, const Bytes& bytes) {
  std::istringstream stream(with_minor_version(bytes, SEAL_VERSION_MINOR));
  T value;
  try {
    value.load(context, stream);
  } catch (const std::exception& error) {
    throw Refusal(std::string("SEAL cannot load a key or ciphertext: ") + error.what());
  }
  return value;
}

inline Ciphertexts load_all(const seal::SEALContext& context, const Files& files, const Json& parts) {
  Ciphertexts values;
  for (const Json& part : parts.items) {
    values.push_back(load<seal::Ciphertext>(context, files.at(part["file"].text)));
  }
  return values;
}

/// Without compression, which not every build of SEAL can read.
template <typename T>
Bytes save(const T& value) {
  std::ostringstream stream;
  value.save(stream, seal::compr_mode_type::none);
  return with_minor_version(stream.str(), 1);
}

inline std::vector<Bytes> save_all(const Ciphertexts& values) {
  std::vector<Bytes> saved;
  for (const auto& value : values) saved.push_back(save(value));
  return saved;
}

inline Bytes encrypt_seeded(const seal::Encryptor& encryptor, const seal::Plaintext& plain) {
  return save(encryptor.encrypt_symmetric(plain));
}`;

function toolsType({ parameters, keys, hasFiles }: Side): string {
  const type = `seal::${parameters.scheme === 'ckks' ? 'CKKS' : 'Batch'}Encoder`;
  const encoder = `\n  std::shared_ptr<const ${type}> encoder = std::make_shared<${type}>(context);`;
  return `
/// All that one side computes with. Copies share everything but their keys.
struct Tools {
  seal::SEALContext context = create_context();
  std::shared_ptr<const seal::Evaluator> evaluator = std::make_shared<seal::Evaluator>(context);${when(hasBatching(parameters), encoder)}
  std::vector<seal::parms_id_type> levels;
  std::shared_ptr<const std::map<std::string, Plaintexts>> weights;${when(hasFiles, '\n  std::shared_ptr<Files> files = std::make_shared<Files>();')}${keys.map((kind) => `\n  seal::${KEY_TYPES[kind]} ${snakeCase(keyField(kind))};`).join('')}
};`;
}

const REALS = `
inline seal::Plaintext encode_row(
    const Tools& tools, const Numbers& row, const Json& form, std::size_t level, double scale) {
  seal::Plaintext plain;
  if (form["packing"].text == "constant") {
    tools.encoder->encode(row[0], tools.levels[level], scale, plain);
  } else {
    tools.encoder->encode(row, tools.levels[level], scale, plain);
  }
  return plain;
}

inline Numbers decode(const seal::CKKSEncoder& encoder, const seal::Plaintext& plain) {
  Numbers values;
  encoder.decode(plain, values);
  return values;
}

inline seal::Plaintext decrypt_value(seal::Decryptor& decryptor, const seal::Ciphertext& value) {
  seal::Plaintext plain;
  decryptor.decrypt(value, plain);
  return plain;
}

inline Numbers random_slots(const Json& mask) {
  seal::RandomToStandardAdapter random(seal::UniformRandomGeneratorFactory::DefaultFactory()->create());
  std::uniform_real_distribution<double> spread(-mask["amplitude"].real(), mask["amplitude"].real());
  Numbers values(DEGREE / 2);
  for (Scalar& value : values) value = spread(random);
  return values;
}`;

function integers({ parameters }: Side): string {
  const signed = parameters.integers === 'signed';
  const batches = hasBatching(parameters);
  return `
inline std::uint64_t residue(Scalar value) {
  const auto rest = static_cast<std::int64_t>(value) % PLAIN_MODULUS;
  return static_cast<std::uint64_t>(rest < 0 ? rest + PLAIN_MODULUS : rest);
}

inline Scalar from_residue(std::uint64_t word) {
  ${signed ? 'const auto value = static_cast<std::int64_t>(word);\n  return static_cast<Scalar>(value > PLAIN_MODULUS / 2 ? value - PLAIN_MODULUS : value);' : 'return static_cast<Scalar>(word);'}
}

/// Fills the first slots. The others hold zero.
inline seal::Plaintext encode(const seal::BatchEncoder& encoder, const Numbers& values) {
  std::vector<std::uint64_t> residues(values.size());
  std::transform(values.begin(), values.end(), residues.begin(), residue);
  seal::Plaintext plain;
  encoder.encode(residues, plain);
  return plain;
}

inline seal::Plaintext encode_polynomial(const Numbers& coefficients) {
  seal::Plaintext plain(coefficients.size());
  std::transform(coefficients.begin(), coefficients.end(), plain.data(), residue);
  return plain;
}

/// A constant polynomial has that value in every slot, and needs no batching.
inline seal::Plaintext encode_constant(Scalar value) {
  return encode_polynomial({value});
}

inline seal::Plaintext encode_row(
    const Tools&${when(batches, ' tools')}, const Numbers& row, const Json&${when(batches, ' form')}, std::size_t, double) {
  return ${when(batches, 'form["packing"].text == "slots" ? encode(*tools.encoder, row) : ')}encode_polynomial(row);
}

inline Numbers decode(const seal::BatchEncoder& encoder, const seal::Plaintext& plain) {
  std::vector<std::uint64_t> residues;
  encoder.decode(plain, residues);
  Numbers values(residues.size());
  std::transform(residues.begin(), residues.end(), values.begin(), from_residue);
  return values;
}

inline Numbers decode_polynomial(const seal::Plaintext& plain) {
  Numbers values(DEGREE);
  std::transform(plain.data(), plain.data() + plain.coeff_count(), values.begin(), from_residue);
  return values;
}

/// SEAL would decrypt noise without a word.
inline seal::Plaintext decrypt_value(seal::Decryptor& decryptor, const seal::Ciphertext& value) {
  if (decryptor.invariant_noise_budget(value) == 0) {
    throw Refusal("${MESSAGES.noNoiseBudget}");
  }
  seal::Plaintext plain;
  decryptor.decrypt(value, plain);
  return plain;
}

inline Numbers random_slots(const Json&) {
  seal::RandomToStandardAdapter random(seal::UniformRandomGeneratorFactory::DefaultFactory()->create());
  std::uniform_int_distribution<std::int64_t> spread(0, PLAIN_MODULUS - 1);
  Numbers values(DEGREE);
  for (Scalar& value : values) value = static_cast<Scalar>(spread(random));
  return values;
}`;
}

const READ_FILES = `
  for (const Json& file : resources["files"].items) {
    (*tools.files)[file.text] = read_file(PROJECT / file.text);
  }`;

function setUp({ role, keys, hasFiles }: Side): string {
  // A server's message always has all of its keys.
  const loads = keys.map((kind) => {
    const load = `tools.${snakeCase(keyField(kind))} = load<seal::${KEY_TYPES[kind]}>(tools.context, files.at("${KEY_FILES[kind]}"));`;
    return role === 'server'
      ? `\n  ${load}`
      : `\n  if (files.count("${KEY_FILES[kind]}")) {\n    ${load}\n  }`;
  });
  return `
/// A value fills its lanes, and a row repeats. A place with no row gets an empty plaintext.
inline Plaintexts encode_table(const Tools& tools, const Json& table, const Tensors& tensors) {
  Plaintexts encoded(table["count"].count());
  for (const Json& part : table["parts"].items) {
    const Numbers& tensor = tensors.at(part["tensor"].text);
    const std::size_t lanes = part["lanes"].count(), width = tensor.size() / part["rows"].items.size();
    Numbers values(part["slots"].count());
    auto row = tensor.begin();
    for (const Json& each : part["rows"].items) {
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = row[i / lanes % width];
      encoded[each.at(0).count()] = encode_row(tools, values, part, each.at(1).count(), each.at(2).real());
      row += width;
    }
  }
  return encoded;
}

/// A side's weights are encoded here, once.
inline Tools create_tools(const Json& resources, const Tensors& tensors) {
  Tools tools;
  for (auto data = tools.context.first_context_data(); data; data = data->next_context_data()) {
    tools.levels.insert(tools.levels.begin(), data->parms_id());
  }${when(hasFiles, READ_FILES)}
  const auto weights = std::make_shared<std::map<std::string, Plaintexts>>();
  for (const Json& table : resources["weights"].items) {
    (*weights)[table["name"].text] = encode_table(tools, table, tensors);
  }
  tools.weights = weights;
  return tools;
}

inline Tools with_keys(Tools tools, const Files&${when(keys.length > 0, ' files')}) {${loads.join('')}
  return tools;
}`;
}

function loops(method: string, side: Side): string {
  const { hasRoutes } = side;
  const byKey = (x: string, step: string): string =>
    `tools.evaluator->${method}_inplace(${x}, ${step}, tools.galois_keys);`;
  const rotate = (x: string, step: string): string =>
    hasRoutes ? `follow_route(tools, ${x}, ${step});` : byKey(x, step);
  const ending = (field: string, statement: string): string =>
    `\n    if (stage["${field}"].text == "true") ${statement}`;
  const endings = stageEndings(side, {
    relinearize: ending('relinearize', 'evaluator.relinearize_inplace(total, tools.relin_keys);'),
    turn: `\n    if (const int turn = std::stoi(stage["turn"].text)) ${rotate('total', 'turn')}`,
    swap: ending('swap', 'evaluator.rotate_columns_inplace(total, tools.galois_keys);'),
    rescale: ending('rescale', 'evaluator.rescale_to_next_inplace(total);'),
  });
  return `
/// ${MESSAGES.lists}
inline std::vector<int> list_of(const std::string& name, std::size_t row) {
  std::vector<int> values;
  for (const Json& item : manifest()["lists"][name].at(row).items) values.push_back(std::stoi(item.text));
  return values;
}

/// ${MESSAGES.routes}
inline void follow_route(const Tools& tools, seal::Ciphertext& x, int step) {
  const Json& routes = manifest()["routes"];
  if (!routes.has(std::to_string(step))) return ${byKey('x', 'step')}
  for (const Json& hop : routes[std::to_string(step)].items) follow_route(tools, x, std::stoi(hop.text));
}

inline seal::Ciphertext rotate_by_route(const Tools& tools, seal::Ciphertext x, int step) {
  follow_route(tools, x, step);
  return x;
}

/// A value and its rotations, each made from the one before. The turns repeat.
inline Ciphertexts baby_steps(
    const Tools& tools, const seal::Ciphertext& x, const Turns& turns, std::size_t count) {
  Ciphertexts steps{x};
  for (std::size_t at = 0; at + 1 < count; ++at) {
    steps.push_back(steps.back());
    ${rotate('steps.back()', 'turns[at % turns.size()]')}
  }
  return steps;
}

/// Rotating before the rescale keeps the noise of the rotations out of the result.
inline Ciphertexts rescaled_baby_steps(
    const Tools& tools, const seal::Ciphertext& x, const Turns& turns, std::size_t count) {
  Ciphertexts steps = baby_steps(tools, x, turns, count);
  for (auto& step : steps) tools.evaluator->rescale_to_next_inplace(step);
  return steps;
}

/// Adds each term times its weight to a total, which may still be empty.
inline void add_products(
    const Tools& tools, seal::Ciphertext& total, const Ciphertexts& terms, const seal::Plaintext* row) {
  seal::Ciphertext product;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (row[at].coeff_count() == 0) continue;
    const bool is_first = total.size() == 0;
    tools.evaluator->multiply_plain(terms[at], row[at], is_first ? total : product);
    if (!is_first) tools.evaluator->add_inplace(total, product);
  }
}

inline seal::Ciphertext weighted_sum(
    const Tools& tools, const Ciphertexts& terms, const Plaintexts& weights) {
  seal::Ciphertext total;
  add_products(tools, total, terms, weights.data());
  return total;
}

/// A matrix times a vector, by diagonals: a weighted sum of the terms for each giant step.
inline seal::Ciphertext linear_map(
    const Tools& tools, const Ciphertexts& terms, const Plaintexts& diagonals, const Turns& turns) {
  seal::Ciphertext total;
  for (std::size_t at = 0; at * terms.size() < diagonals.size(); ++at) {
    const int turn = turns[(at + turns.size() - 1) % turns.size()];
    if (at > 0) ${rotate('total', 'turn')}
    add_products(tools, total, terms, &diagonals[diagonals.size() - (at + 1) * terms.size()]);
  }
  return total;
}

inline seal::Ciphertext sum_of_products(
    const Tools& tools, const Ciphertexts& lefts, const Ciphertexts& rights) {
  seal::Ciphertext total, product;
  for (std::size_t at = 0; at < lefts.size(); ++at) {
    tools.evaluator->multiply(lefts[at], rights[at], at == 0 ? total : product);
    if (at > 0) tools.evaluator->add_inplace(total, product);
  }
  return total;
}

/// One value or the product of two, at a level.
inline seal::Ciphertext product_at(
    const Tools& tools, const Ciphertexts& values, const Json& of, std::size_t level) {
  const std::size_t first = of.at(0).count(), second = of.at(1).count();
  seal::Ciphertext product, other;
  tools.evaluator->mod_switch_to(values[first], tools.levels[level], product);
  if (first != second) {
    tools.evaluator->mod_switch_to(values[second], tools.levels[level], other);
    tools.evaluator->multiply_inplace(product, other);
  } else if (of.items.size() > 1) {
    tools.evaluator->square_inplace(product);
  }
  return product;
}

/// ${MESSAGES.stages}
inline Ciphertexts run_stages(
    const Tools& tools, Ciphertexts values, const Plaintexts& weights, const std::string& name) {
  const seal::Evaluator& evaluator = *tools.evaluator;
  for (const Json& stage : manifest()["stages"][name].items) {
    Ciphertexts terms;
    for (const Json& term : stage["terms"].items) {
      seal::Ciphertext product = product_at(tools, values, term["of"], stage["level"].count());
      const std::int64_t times = term["times"].integer();
      const Json& weight = term["weight"];
      if (weight.text != "null") evaluator.multiply_plain_inplace(product, weights[weight.count()]);
      if (times < 0) evaluator.negate_inplace(product);
      terms.insert(terms.end(), static_cast<std::size_t>(std::abs(times)), product);
    }
    seal::Ciphertext& total = values.emplace_back();
    evaluator.add_many(terms, total);
    const Json& offset = stage["offset"];
    if (offset.text != "null") evaluator.add_plain_inplace(total, weights[offset.count()]);${endings}
    for (const Json& place : stage["frees"].items) values[place.count()].release();
  }
  const auto is_freed = [](const seal::Ciphertext& value) { return value.size() == 0; };
  values.erase(std::remove_if(values.begin(), values.end(), is_freed), values.end());
  return values;
}

/// Paterson and Stockmeyer's method. Each stage makes a power, or a sum of them.
inline seal::Ciphertext evaluate_polynomial(
    const Tools& tools, const Ciphertexts& x, const Plaintexts& weights, const std::string& name) {
  return run_stages(tools, x, weights, name).front();
}

/// Adds up slots: each step doubles the number of them that a slot is the sum of.
inline seal::Ciphertext rotate_and_add(
    const Tools& tools, seal::Ciphertext total, const Turns& steps) {
  for (const int step : steps) {
    seal::Ciphertext rotated = total;
    ${rotate('rotated', 'step')}
    tools.evaluator->add_inplace(total, rotated);
  }
  return total;
}`;
}

const HIDDEN_REPLY = `
/// The slots that are not shown hold partial sums, which would give the weights away.
inline std::vector<Bytes> save_reply(const Tools& tools, Ciphertexts results) {
  std::vector<Bytes> saved;
  for (seal::Ciphertext& result : results) {
    if (const Json& mask = manifest()["masks"].at(saved.size()); mask.kind == '{') {
      Numbers values = random_slots(mask);
      for (const Json& run : mask["shown"].items) {
        const std::size_t start = run.at(0).count(), step = run.at(1).count(), count = run.at(2).count();
        for (std::size_t at = 0; at < count; ++at) values[start + at * step] = 0;
      }
      const auto plain = encode_row(tools, values, mask, mask["level"].count(), result.scale());
      tools.evaluator->add_plain_inplace(result, plain);
    }
    saved.push_back(save(result));
  }
  return saved;
}`;

const PLAIN_REPLY = `
inline std::vector<Bytes> save_reply(const Tools&, const Ciphertexts& results) {
  return save_all(results);
}`;

/** Everything that touches SEAL's objects. */
export function helpersSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  const reply = side.hides ? HIDDEN_REPLY : PLAIN_REPLY;
  return [
    BASICS,
    toolsType(side),
    isReal ? REALS : integers(side),
    setUp(side),
    loops(isReal ? 'rotate_vector' : 'rotate_rows', side),
    reply,
  ].join('\n');
}
