/** C++ has no JSON in its standard library, and the little that data files use is not worth a dependency. */
export const JSON_SOURCE = String.raw`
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

  long double number() const { return std::strtold(text.c_str(), nullptr); }
  double real() const { return std::strtod(text.c_str(), nullptr); }
  std::int64_t integer() const { return std::stoll(text); }
  std::size_t count() const { return std::stoull(text); }
};

class JsonReader {
 public:
  explicit JsonReader(std::string text) : text_(std::move(text)) {
    if (text_.rfind("\xEF\xBB\xBF", 0) == 0) at_ = 3;
  }

  Json read() {
    Json value = read_value(0);
    if (peek() != '\0') fail("end");
    return value;
  }

 private:
  [[noreturn]] void fail(const std::string& wanted) const {
    throw std::invalid_argument("the file is not JSON: no " + wanted + " at " + std::to_string(at_));
  }

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return text_[at_];
  }

  bool take(char symbol) {
    if (peek() != symbol) return false;
    ++at_;
    return true;
  }

  void expect(char symbol) {
    if (!take(symbol)) fail(std::string(1, symbol));
  }

  /// Many tools write the letters of other alphabets as \uXXXX.
  std::string read_escape() {
    const auto unit = [this] {
      std::uint32_t value = 0;
      if (text_.compare(at_, 2, "\\u") != 0 || at_ + 6 > text_.size()) fail("\\u escape");
      std::from_chars(&text_[at_ + 2], &text_[at_ + 6], value, 16);
      at_ += 6;
      return value;
    };
    std::uint32_t point = unit();
    if (point >> 10 == 0x36) point = 0x10000 + ((point & 0x3FF) << 10) + (unit() & 0x3FF);
    if (point < 0x80) return std::string(1, static_cast<char>(point));
    const int extra = point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3);
    std::string utf8(1, static_cast<char>((0xFF80 >> extra) | (point >> (6 * extra))));
    for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6) {
      utf8 += static_cast<char>(0x80 | ((point >> shift) & 0x3F));
    }
    return utf8;
  }

  std::string read_string() {
    expect('"');
    std::string result;
    while (at_ < text_.size() && text_[at_] != '"') {
      result += text_[at_] == '\\' ? read_escape() : std::string(1, text_[at_++]);
    }
    expect('"');
    return result;
  }

  std::string read_word() {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_not_of("+-.0123456789Eaeflnrstu", at_), text_.size());
    if (at_ == start) fail("value");
    return text_.substr(start, at_ - start);
  }

  Json read_value(int depth) {
    const char kind = peek();
    if (kind == '"') return {kind, read_string(), {}, {}};
    if (depth > 32 || (!take('[') && !take('{'))) return {0, read_word(), {}, {}};
    Json value{kind, "", {}, {}};
    const char close = kind == '[' ? ']' : '}';
    while (!take(close)) {
      if (!value.items.empty()) expect(',');
      if (kind == '{') {
        value.keys.push_back(read_string());
        expect(':');
      }
      value.items.push_back(read_value(depth + 1));
    }
    return value;
  }

  std::string text_;
  std::size_t at_ = 0;
};`;
