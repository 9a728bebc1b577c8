import { when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const ESCAPES = String.raw`
inline std::uint32_t read_code_unit(std::string_view& rest) {
  std::uint32_t unit = 0;
  if (rest.size() < 6 || rest.substr(0, 2) != "\\u") fail(rest, "\\u escape");
  std::from_chars(rest.data() + 2, rest.data() + 6, unit, 16);
  rest.remove_prefix(6);
  return unit;
}

/// Many tools write the letters of other alphabets as \uXXXX.
inline std::string read_escape(std::string_view& rest) {
  std::uint32_t point = read_code_unit(rest);
  if (point >> 10 == 0x36) point = 0x10000 + ((point & 0x3FF) << 10) + (read_code_unit(rest) & 0x3FF);
  if (point < 0x80) return std::string(1, static_cast<char>(point));
  const int extra = point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3);
  std::string utf8(1, static_cast<char>((0xFF80 >> extra) | (point >> (6 * extra))));
  for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6) {
    utf8 += static_cast<char>(0x80 | ((point >> shift) & 0x3F));
  }
  return utf8;
}`;

const READ_ESCAPES = String.raw`
  while (rest.substr(0, 1) == "\\") {
    text += read_escape(rest);
    text += cut(rest, rest.find_first_of("\"\\"));
  }`;

const SKIP_MARK = String.raw`
  if (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);`;

/**
 * C++ has no JSON in its standard library, and the little that data files use is not worth a dependency.
 * A server reads only generated files, which have no escapes and no byte order mark.
 */
export function jsonSource({ role }: Side): string {
  const readsInputs = role !== 'server';
  return String.raw`
/// A JSON value. Numbers, strings and words keep their text.
struct Json {
  char kind = 0;  // '{', '[', '"', or 0 for a number or a word.
  std::string text;
  std::vector<std::string> keys;
  std::vector<Json> items;

  bool has(const std::string& key) const { return std::count(keys.begin(), keys.end(), key) > 0; }

  const Json& operator[](const std::string& key) const {
    return items.at(std::find(keys.begin(), keys.end(), key) - keys.begin());
  }

  /// An item of a list that repeats.
  const Json& at(std::size_t index) const { return items.at(index % items.size()); }
${when(readsInputs, '\n  long double number() const { return std::strtold(text.c_str(), nullptr); }')}
  double real() const { return std::strtod(text.c_str(), nullptr); }
  std::int64_t integer() const { return std::stoll(text); }
  std::size_t count() const { return std::stoull(text); }
};

[[noreturn]] inline void fail(std::string_view rest, const std::string& wanted) {
  const std::string next(rest.substr(0, 20).substr(0, rest.find_first_of("\r\n")));
  const std::string place = rest.empty() ? "the end" : "'" + next + "'";
  throw std::invalid_argument("the file is not JSON: no " + wanted + " before " + place);
}

/// Takes the text up to a position, or else all of it.
inline std::string cut(std::string_view& rest, std::size_t end) {
  const std::string start(rest.substr(0, end));
  rest.remove_prefix(start.size());
  return start;
}

/// Skips white space, and then the symbol if that comes next.
inline bool take(std::string_view& rest, char symbol) {
  cut(rest, rest.find_first_not_of(" \t\r\n"));
  if (rest.empty() || rest[0] != symbol) return false;
  rest.remove_prefix(1);
  return true;
}
${ESCAPES}

/// From after its opening quote.
inline std::string read_string(std::string_view& rest) {
  std::string text = cut(rest, rest.find_first_of("\"\\"));${when(readsInputs, READ_ESCAPES)}
  if (!take(rest, '"')) fail(rest, "closing quote");
  return text;
}

inline Json read_value(std::string_view& rest, int depth) {
  if (take(rest, '"')) return {'"', read_string(rest), {}, {}};
  const bool is_object = take(rest, '{');
  if (depth > 32 || (!is_object && !take(rest, '['))) {
    const std::string word = cut(rest, rest.find_first_not_of("+-.0123456789Eaeflnrstu"));
    if (word.empty()) fail(rest, "value");
    return {0, word, {}, {}};
  }
  Json value{is_object ? '{' : '[', "", {}, {}};
  while (!take(rest, is_object ? '}' : ']')) {
    if (!value.items.empty() && !take(rest, ',')) fail(rest, "comma");
    if (is_object) {
      if (!take(rest, '"')) fail(rest, "name in quotes");
      value.keys.push_back(read_string(rest));
      if (!take(rest, ':')) fail(rest, "colon");
    }
    value.items.push_back(read_value(rest, depth + 1));
  }
  return value;
}

inline Json parse_json(std::string_view text) {${when(readsInputs, SKIP_MARK)}
  Json value = read_value(text, 0);
  if (text.find_first_not_of(" \t\r\n") != text.npos) fail(text, "end");
  return value;
}`;
}
