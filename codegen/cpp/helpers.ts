import type { Parameters } from '../../formats/parameters/model.ts';
import { MESSAGES } from '../print/shared.ts';
import { JSON_READER } from './json.ts';

// In the order of their use: C++ wants a function declared before it is called.

type Sources = Record<string, string>;

function basics(scalar: string): Sources {
  return {
    PROJECT: `
// CMake says where the project's files are. Without it, they are looked for in the working folder.
#ifndef PROJECT_FOLDER
#define PROJECT_FOLDER "."
#endif
inline const std::filesystem::path PROJECT = PROJECT_FOLDER;`,
    VAULT: 'inline const std::filesystem::path VAULT = PROJECT / "private";',
    Numbers: `using Numbers = std::vector<${scalar}>;`,
    Tables: 'using Tables = std::map<std::string, Numbers>;',
    InputRule: `
struct InputRule {
  std::string name;
  std::size_t length;
  ${scalar} low;
  ${scalar} high;
};`,
    parms_id_at: `
/// SEAL names a level by the id of its parameters.
inline seal::parms_id_type parms_id_at(const seal::SEALContext& context, std::size_t level) {
  auto data = context.first_context_data();
  while (data->chain_index() > level) data = data->next_context_data();
  return data->parms_id();
}`,
  };
}

const REALS: Sources = {
  decode: `
inline Numbers decode(const seal::CKKSEncoder& encoder, const seal::Plaintext& plain) {
  Numbers values;
  encoder.decode(plain, values);
  return values;
}`,
  to_number: `
inline std::optional<double> to_number(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}`,
};

function integers(signed: boolean): Sources {
  return {
    residue: `
inline std::uint64_t residue(std::int64_t value) {
  return static_cast<std::uint64_t>((value % PLAIN_MODULUS + PLAIN_MODULUS) % PLAIN_MODULUS);
}`,
    from_residue: `
inline std::int64_t from_residue(std::uint64_t word) {
  ${signed ? 'const auto value = static_cast<std::int64_t>(word);\n  return value > PLAIN_MODULUS / 2 ? value - PLAIN_MODULUS : value;' : 'return static_cast<std::int64_t>(word);'}
}`,
    encode: `
/// Fills the first slots. The others hold zero.
inline seal::Plaintext encode(const seal::BatchEncoder& encoder, const Numbers& values) {
  std::vector<std::uint64_t> residues(values.size());
  std::transform(values.begin(), values.end(), residues.begin(), residue);
  seal::Plaintext plain;
  encoder.encode(residues, plain);
  return plain;
}`,
    encode_polynomial: `
inline seal::Plaintext encode_polynomial(const Numbers& coefficients) {
  seal::Plaintext plain(coefficients.size());
  std::transform(coefficients.begin(), coefficients.end(), plain.data(), residue);
  return plain;
}`,
    encode_constant: `
/// A constant polynomial has that value in every slot, and needs no batching.
inline seal::Plaintext encode_constant(std::int64_t value) {
  return encode_polynomial({value});
}`,
    decode: `
inline Numbers decode(const seal::BatchEncoder& encoder, const seal::Plaintext& plain) {
  std::vector<std::uint64_t> residues;
  encoder.decode(plain, residues);
  Numbers values(residues.size());
  std::transform(residues.begin(), residues.end(), values.begin(), from_residue);
  return values;
}`,
    decode_polynomial: `
inline Numbers decode_polynomial(const seal::Plaintext& plain) {
  Numbers values(DEGREE);
  std::transform(plain.data(), plain.data() + plain.coeff_count(), values.begin(), from_residue);
  return values;
}`,
    to_number: `
/// Also takes 2.0 and 1e3, as far as a double is exact.
inline std::optional<std::int64_t> to_number(const std::string& text) {
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && *stop == '\\0') return value;
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  const bool whole = std::abs(real) < std::ldexp(1.0, 53) && real == std::floor(real);
  if (text.empty() || *end != '\\0' || !whole) return std::nullopt;
  return static_cast<std::int64_t>(real);
}`,
  };
}

const TEXT_FILES: Sources = {
  read_file: `
inline std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}`,
  write_text: `
inline void write_text(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}`,
  JsonReader: JSON_READER,
};

function inputsAndOutputs(reals: boolean): Sources {
  return {
    check_input: `
inline Numbers check_input(const InputRule& rule, const std::vector<std::string>& items) {
  std::ostringstream message;
  if (items.size() != rule.length) {
    message << "the length of " << rule.name << " is " << items.size();
    message << ", and must be " << rule.length;
    throw std::invalid_argument(message.str());
  }
  Numbers values;
  for (const std::string& item : items) {
    const auto value = to_number(item);
    if (!value || *value < rule.low || *value > rule.high) {
      message << rule.name << "[" << values.size() << "] is " << item << ", and must be ";
      message << "${reals ? 'a number' : 'an integer'} in the range [" << rule.low << ", " << rule.high << "]";
      throw std::invalid_argument(message.str());
    }
    values.push_back(*value);
  }
  return values;
}`,
    read_inputs: `
/// Refuses what the parameters were not made for: SEAL would give wrong results, and no error.
inline Tables read_inputs(const std::filesystem::path& path, const std::vector<InputRule>& rules) {
  auto given = JsonReader(path).read();
  Tables checked;
  for (const InputRule& rule : rules) {
    const auto member = given.extract(rule.name);
    if (!member) throw std::invalid_argument("the input " + rule.name + " is missing");
    checked[rule.name] = check_input(rule, member.mapped());
  }
  if (given.empty()) return checked;
  throw std::invalid_argument("there is no input named " + given.begin()->first);
}`,
    read_constants: `
inline Tables read_constants(const std::filesystem::path& path) {
  Tables tables;
  for (const auto& [name, items] : JsonReader(path).read()) {
    for (const std::string& item : items) tables[name].push_back(to_number(item).value());
  }
  return tables;
}`,
    print_output: `
inline void print_output(
    const std::string& name, const Numbers& values, std::size_t from, std::size_t to) {
  std::cout << ${reals ? 'std::setprecision(17) << ' : ''}name << " = [";
  for (std::size_t i = from; i < to; ++i) std::cout << (i > from ? ", " : "") << values.at(i);
  std::cout << "]\\n";
}`,
  };
}

const SEAL_FILES: Sources = {
  with_minor_version: `
/// The format has not changed since SEAL 4.1, but some versions refuse any number but their own.
inline std::string with_minor_version(std::string bytes, char minor_version) {
  const std::string header = bytes.substr(0, 8);
  std::size_t at = 0;
  while (at != std::string::npos && at + 24 <= bytes.size()) {
    bytes[at + 4] = minor_version;
    // Step over arrays of coefficients, which could look like a header by chance.
    std::uint64_t size = 0;
    std::uint64_t count = 0;
    std::memcpy(&size, &bytes[at + 8], sizeof size);
    std::memcpy(&count, &bytes[at + 16], sizeof count);
    const bool is_array = count < bytes.size() && size == 24 + 8 * count;
    at = bytes.find(header, at + (is_array ? size : 16));
  }
  return bytes;
}`,
  load: `
template <typename T>
T load(const seal::SEALContext& context, const std::filesystem::path& path) {
  std::istringstream stream(with_minor_version(read_file(path), SEAL_VERSION_MINOR));
  T value;
  try {
    value.load(context, stream);
  } catch (const std::exception& error) {
    throw std::runtime_error("cannot load " + path.string() + ": " + error.what());
  }
  return value;
}`,
  save: `
/// Without compression, which not every build of SEAL can read.
template <typename T>
void save(const T& value, const std::filesystem::path& path) {
  std::ostringstream stream;
  value.save(stream, seal::compr_mode_type::none);
  write_text(path, with_minor_version(stream.str(), 1));
}`,
  save_private: `
template <typename T>
void save_private(const T& value, const std::filesystem::path& path) {
  using std::filesystem::perms;
  write_text(path, "");
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write);
  save(value, path);
}`,
  save_parameters: `
inline void save_parameters(const seal::SEALContext& context, const std::filesystem::path& path) {
  save(context.key_context_data()->parms(), path);
}`,
  save_output: `
inline void save_output(
    const std::string& name, const seal::Ciphertext& value, const std::filesystem::path& path) {
  save(value, path);
  std::cout << name << " stays encrypted, in " << path.filename().string() << "\\n";
}`,
  require_secret_key: `
inline void require_secret_key(const std::filesystem::path& path) {
  if (std::filesystem::exists(path)) return;
  throw std::runtime_error(path.string() + " ${MESSAGES.noSecretKey}");
}`,
  new_ticket: `
inline std::string new_ticket(const std::string& protocol) {
  std::ostringstream ticket;
  ticket << protocol << " " << std::hex << seal::random_uint64() << "\\n";
  return ticket.str();
}`,
  accept_request: `
/// Returns the request's ticket.
inline std::string accept_request(
    const std::filesystem::path& exchange, const std::string& protocol) {
  std::string ticket = read_file(exchange / "request.txt");
  if (ticket.rfind(protocol + " ", 0) == 0) return ticket;
  throw std::runtime_error("${MESSAGES.otherProgram}");
}`,
  check_reply: `
/// Under other keys, a reply would decrypt to random numbers.
inline void check_reply(const std::filesystem::path& exchange, const std::filesystem::path& vault) {
  if (read_file(exchange / "reply.txt") == read_file(vault / "request.txt")) return;
  throw std::runtime_error("${MESSAGES.staleReply}");
}`,
};

export function helperSources({ scheme, integers: reading }: Parameters): Sources {
  const reals = scheme === 'ckks';
  return {
    ...basics(reals ? 'double' : 'std::int64_t'),
    ...(reals ? REALS : integers(reading === 'signed')),
    ...TEXT_FILES,
    ...inputsAndOutputs(reals),
    ...SEAL_FILES,
  };
}
