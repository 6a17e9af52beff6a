// JSON numbers are exact and json keeps its spelling, so this works on the text itself rather than
// through a document of doubles.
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
  // Unless it converts to jsonb, the views that it gives are parts of the text.
  JsonParser(std::string_view text, bool converts, Arena& arena)
      : rest_(text), converts_(converts), arena_(arena) {}

  JsonView parse_document() {
    const JsonView document = parse_value(0);
    skip_blanks();
    if (!rest_.empty()) throw unexpected();
    return document;
  }

  std::vector<JsonMember> parse_members(int depth) {
    std::vector<JsonMember> members;
    const bool is_object = accept('{');
    if (!is_object && !accept('[')) return members;
    const char close = is_object ? '}' : ']';
    if (accept(close)) return members;
    do {
      std::string_view key;
      if (is_object) {
        key = parse_string(true);
        expect(':');
      }
      members.push_back({key, parse_value(depth + 1)});
    } while (accept(','));
    expect(close);
    return members;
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

  JsonView parse_value(int depth) {
    check_json_depth(depth);
    skip_blanks();
    if (rest_.empty()) throw unexpected();
    const char* start = rest_.data();
    const JsonKind kind = JsonView::of_text(rest_).kind();
    if (kind >= JsonKind::kArray) {
      std::vector<JsonMember> members = parse_members(depth);
      if (converts_) return make_jsonb_container(kind, std::move(members), arena_);
    } else {
      const Bytes payload = parse_scalar(kind);
      if (converts_) return make_jsonb_scalar(kind, payload, arena_);
    }
    return JsonView::of_text({start, rest_.data()});
  }

  Bytes parse_scalar(JsonKind kind) {
    using namespace std::string_view_literals;
    if (kind == JsonKind::kString) return parse_string(converts_);
    if (accept_word("null")) return "";
    if (accept_word("true")) return "\1";
    if (accept_word("false")) return "\0"sv;
    const std::string_view number = take_number();
    return converts_ ? numeric_type()->parse_text(number, {}, arena_).as_bytes() : number;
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
  std::string_view parse_string(bool decodes) {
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
    return arena_.copy(text);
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
  bool converts_;
  Arena& arena_;
};

}  // namespace

void validate_json(std::string_view text) {
  Arena scratch;
  JsonParser(text, false, scratch).parse_document();
}

Value parse_jsonb(std::string_view text, Arena& arena) {
  Arena scratch;
  return JsonParser(text, true, scratch).parse_document().value().copy_to(arena);
}

std::vector<JsonMember> split_json_text(std::string_view text, Arena& arena) {
  return JsonParser(text, false, arena).parse_members(0);
}

}  // namespace sw
