import { TICKET_BYTES } from '../../manifest/messages.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { MESSAGES, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

export function assetsSource({ parameters: { plainModulus }, role }: Side): string {
  // Weights are all of one type. A client's constants also have positions and bounds.
  const [real, whole] = [
    'word_at<double>(bytes, start + at)',
    'Scalar(word_at<std::int64_t>(bytes, start + at))',
  ];
  const weight = plainModulus === null ? real : whole;
  const value = role === 'server' ? weight : `is_whole ? ${whole}\n                                : ${real}`;
  const scalar =
    plainModulus === null
      ? 'using Scalar = double;'
      : `/// Integers, and whatever the client computes from them. The plain modulus must fit its digits.
using Scalar = long double;
static_assert(std::numeric_limits<Scalar>::digits >= ${bitLength(plainModulus)});`;
  return `
${scalar}

using Numbers = std::vector<Scalar>;

using Bytes = std::string;

using Files = std::map<std::string, Bytes>;

/// Each array is flat, row by row.
using Tensors = std::map<std::string, Numbers>;

// CMake says where the project's files are. Without it, they are looked for in the working folder.
#ifndef PROJECT_FOLDER
#define PROJECT_FOLDER "."
#endif
inline const std::filesystem::path PROJECT = PROJECT_FOLDER;

inline Bytes read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

inline const Json& manifest() {
  static const Json content = parse_json(read_file(PROJECT / "manifest.json"));
  return content;
}

template <typename T>
T word_at(const Bytes& bytes, std::size_t at) {
  T word{};
  if (at + sizeof word > bytes.size()) throw std::runtime_error("a file is cut short");
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

/// Reads a safetensors file: the length of a JSON header, that header, and the arrays.
inline Tensors read_tensors(const Json& resources) {
  Tensors tensors;
  if (!resources.has("tensors")) return tensors;
  const Bytes bytes = read_file(PROJECT / resources["tensors"].text);
  const std::size_t start = 8 + word_at<std::uint64_t>(bytes, 0);
  const Json header = parse_json(bytes.substr(8, start - 8));
  for (const std::string& name : header.keys) {${when(role !== 'server', '\n    const bool is_whole = header[name]["dtype"].text == "I64";')}
    const Json& offsets = header[name]["data_offsets"];
    Numbers& values = tensors[name];
    for (std::size_t at = offsets.at(0).count(); at < offsets.at(1).count(); at += 8) {
      values.push_back(${value});
    }
  }
  return tensors;
}`;
}

export const MESSAGES_SOURCE = `
/// Bad inputs or a bad message, and not a fault of the program.
struct Refusal : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct Message {
  std::string id;
  std::string key_id;
  Files files;
};

/// A piece of a form is fixed bytes in hex, a count of free bytes, or minus a count of zeros.
inline bool skip_piece(const Bytes& bytes, std::size_t& at, const Json& piece) {
  const bool is_hex = piece.kind == '"';
  const std::size_t size = is_hex ? piece.text.size() / 2 : std::abs(piece.integer());
  if (size > bytes.size() - at) return false;
  for (std::size_t index = 0; index < size && (is_hex || piece.text[0] == '-'); ++index) {
    const int wanted = is_hex ? std::stoi(piece.text.substr(2 * index, 2), nullptr, 16) : 0;
    if (static_cast<unsigned char>(bytes[at + index]) != wanted) return false;
  }
  at += size;
  return true;
}

/// The size of the object that starts there, or 0 if it has none of the forms of that shape.
inline std::size_t object_size(const Bytes& bytes, std::size_t start, const std::string& shape) {
  for (const Json& form : manifest()["shapes"][shape].items) {
    std::size_t end = start;
    const auto fits = [&](const Json& piece) { return skip_piece(bytes, end, piece); };
    if (std::all_of(form.items.begin(), form.items.end(), fits)) return end - start;
  }
  return 0;
}

/// The id is that of the keys, and in a request or reply also a dash and the request's own.
inline Bytes pack(const std::string& id, const std::vector<Bytes>& objects) {
  Bytes message = manifest()["protocol"].text + " " + id + "\\n";
  for (const Bytes& object : objects) message += object;
  return message;
}

/// Refuses any other size or dimensions than those of the parts, so that SEAL never sees them.
inline Message unpack(const Bytes& bytes, const Json& parts) {
  const std::string protocol = manifest()["protocol"].text + " ";
  const std::size_t end = bytes.find_first_not_of("0123456789abcdef-", protocol.size());
  if (bytes.rfind(protocol, 0) != 0 || end >= ${TICKET_BYTES} || bytes[end] != '\\n') {
    throw Refusal("${MESSAGES.otherProgram}");
  }
  const std::string id = bytes.substr(protocol.size(), end - protocol.size());
  Message message{id, id.substr(0, id.find('-')), {}};
  std::size_t at = end + 1;
  for (const Json& part : parts.items) {
    const std::size_t size = object_size(bytes, at, part["shape"].text);
    if (size == 0) throw Refusal(part["file"].text + " ${MESSAGES.otherShape}");
    message.files[part["file"].text] = bytes.substr(at, size);
    at += size;
  }
  if (at < bytes.size()) throw Refusal("${MESSAGES.tooLong}");
  return message;
}`;
