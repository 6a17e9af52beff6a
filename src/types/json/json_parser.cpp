// JSON numbers are exact and json keeps its spelling, so this works on the text itself rather than
// through a document of doubles.
#include <algorithm>
#include <charconv>

#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/json/depth_limit.h"
#include "types/json/json.h"
#include "types/utf8.h"

namespace sw {
namespace {

class JsonParser {
 public:
  enum class Mode {
    // The views that it gives are parts of the text, and may hold escapes that text cannot.
    kCheckSyntax,
    kCheckEscapes,
    // Checks the escapes too, since keys are compared once decoded.
    kCheckUniqueKeys,
    kConvertToJsonb,
  };

  JsonParser(std::string_view text, Mode mode) : rest_(text), mode_(mode) {}

  JsonView parse_document(Arena& arena) {
    const JsonView document = parse_value(0, arena);
    skip_blanks();
    if (!rest_.empty()) throw unexpected();
    return document;
  }

  // The members, with their keys decoded, are added to `members` unless that is null.
  void parse_members(int depth, std::vector<JsonMember>* members, Arena& arena) {
    const bool is_object = accept('{');
    if (!is_object && !accept('[')) return;
    const char close = is_object ? '}' : ']';
    if (accept(close)) return;
    do {
      std::string_view key;
      if (is_object) {
        key = parse_string(members != nullptr || mode_ != Mode::kCheckSyntax, arena);
        expect(':');
      }
      const JsonView value = parse_value(depth + 1, arena);
      if (members != nullptr) members->push_back({key, value});
    } while (accept(','));
    expect(close);
  }

 private:
  static SqlError invalid(std::string detail) {
    return SqlError(SqlState::kInvalidTextRepresentation, "invalid input syntax for type json")
        .detail(std::move(detail));
  }
  SqlError unexpected() const {
    if (rest_.empty()) return invalid("The input string ended unexpectedly.");
    return invalid(fmt::format("Unexpected input at \"{}\".", utf8_prefix(rest_, 20)));
  }

  bool converts() const { return mode_ == Mode::kConvertToJsonb; }

  void skip_blanks() {
    take_while(rest_, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
  }
  bool accept(char c) {
    skip_blanks();
    return take_char(rest_, c);
  }
  void expect(char c) {
    if (!accept(c)) throw unexpected();
  }
  bool accept_word(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  JsonView parse_value(int depth, Arena& arena) {
    check_json_depth(depth);
    skip_blanks();
    if (rest_.empty()) throw unexpected();
    const char* start = rest_.data();
    const JsonKind kind = JsonView::of_text(rest_).kind();
    if (kind < JsonKind::kArray) {
      const Bytes payload = parse_scalar(kind, arena);
      if (converts()) return make_jsonb_scalar(kind, payload, arena);
    } else if (converts()) {
      // Each level copies its members, so keeping those would multiply memory by the depth.
      Arena scratch;
      std::vector<JsonMember> members;
      parse_members(depth, &members, scratch);
      return make_jsonb_container(kind, std::move(members), arena);
    } else if (mode_ == Mode::kCheckUniqueKeys && kind == JsonKind::kObject) {
      parse_unique_members(depth);
    } else {
      parse_members(depth, nullptr, arena);
    }
    return JsonView::of_text({start, rest_.data()});
  }

  void parse_unique_members(int depth) {
    Arena scratch;
    std::vector<JsonMember> members;
    parse_members(depth, &members, scratch);
    std::ranges::sort(members, {}, &JsonMember::key);
    if (std::ranges::adjacent_find(members, {}, &JsonMember::key) != members.end()) {
      throw invalid("An object has a key twice.");
    }
  }

  Bytes parse_scalar(JsonKind kind, Arena& arena) {
    using namespace std::string_view_literals;
    if (kind == JsonKind::kString) return parse_string(mode_ != Mode::kCheckSyntax, arena);
    if (accept_word("null")) return "";
    if (accept_word("true")) return "\1";
    if (accept_word("false")) return "\0"sv;
    const std::string_view number = take_number();
    if (!converts()) return number;
    // A few characters such as 1e100000 become as many bytes.
    const Bytes stored = numeric_type()->parse_text(number, {}, arena).as_bytes();
    number_bytes_ += stored.size();
    check_value_size(number_bytes_);
    return stored;
  }

  std::string_view take_number() {
    const char* start = rest_.data();
    const auto take_digits = [&] {
      if (take_while(rest_, is_digit).empty()) throw unexpected();
    };
    take_char(rest_, '-');
    if (!take_char(rest_, '0')) take_digits();
    if (take_char(rest_, '.')) take_digits();
    if (take_char(rest_, 'e') || take_char(rest_, 'E')) {
      take_minus(rest_);
      take_digits();
    }
    return {start, rest_.data()};
  }

  // Unless it `decodes`, the string is only checked, and may hold escapes that text cannot.
  std::string_view parse_string(bool decodes, Arena& arena) {
    expect('"');
    const auto is_plain = [](char c) { return c != '"' && c != '\\' && (c & 0xE0) != 0; };
    const std::string_view first_run = take_while(rest_, is_plain);
    if (take_char(rest_, '"')) return first_run;
    std::string text(first_run);
    while (!take_char(rest_, '"')) {
      if (!take_char(rest_, '\\')) throw unexpected();
      parse_escape(decodes, text);
      text += take_while(rest_, is_plain);
    }
    return decodes ? arena.copy(text) : Bytes();
  }

  void parse_escape(bool decodes, std::string& out) {
    if (take_char(rest_, 'u')) {
      const char32_t unit = take_code_unit();
      if (decodes) append_code_point(complete_code_point(unit), out);
      return;
    }
    constexpr std::string_view kLetters = "\"\\/bfnrt";
    const std::size_t found = rest_.empty() ? std::string_view::npos : kLetters.find(rest_[0]);
    if (found == std::string_view::npos) throw unexpected();
    out.push_back("\"\\/\b\f\n\r\t"[found]);
    rest_.remove_prefix(1);
  }

  char32_t take_code_unit() {
    const std::string_view digits = rest_.substr(0, 4);
    std::uint16_t unit = 0;
    if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr - digits.begin() != 4) {
      throw invalid("\"\\u\" must be followed by four hexadecimal digits.");
    }
    rest_.remove_prefix(4);
    return unit;
  }

  char32_t complete_code_point(char32_t unit) {
    if (unit == 0) {
      throw SqlError(SqlState::kUntranslatableCharacter, "unsupported Unicode escape sequence")
          .detail("\\u0000 cannot be converted to text.");
    }
    if (unit < 0xD800 || unit > 0xDFFF) return unit;
    const char32_t low = unit < 0xDC00 && accept_word("\\u") ? take_code_unit() : 0;
    if (low < 0xDC00 || low > 0xDFFF)
      throw invalid("Unicode low surrogate must follow a high surrogate.");
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
  }

  std::string_view rest_;
  Mode mode_;
  std::size_t number_bytes_ = 0;
};

}  // namespace

void validate_json(std::string_view text) {
  Arena unused;
  JsonParser(text, JsonParser::Mode::kCheckSyntax).parse_document(unused);
}

Value parse_jsonb(std::string_view text, Arena& arena) {
  return JsonParser(text, JsonParser::Mode::kConvertToJsonb).parse_document(arena).value();
}

void check_json_escapes(std::string_view text) {
  if (text.find("\\u") == std::string_view::npos) return;
  Arena scratch;
  JsonParser(text, JsonParser::Mode::kCheckEscapes).parse_document(scratch);
}

std::optional<JsonKind> classify_json(std::string_view text, bool needs_unique_keys) {
  using enum JsonParser::Mode;
  Arena scratch;
  try {
    return JsonParser(text, needs_unique_keys ? kCheckUniqueKeys : kCheckSyntax)
        .parse_document(scratch)
        .kind();
  } catch (const SqlError& error) {
    if (error.state() == SqlState::kInvalidTextRepresentation ||
        error.state() == SqlState::kUntranslatableCharacter) {
      return std::nullopt;
    }
    throw;
  }
}

std::vector<JsonMember> split_json_text(std::string_view text, Arena& arena) {
  std::vector<JsonMember> members;
  JsonParser(text, JsonParser::Mode::kCheckSyntax).parse_members(0, &members, arena);
  return members;
}

}  // namespace sw
