#include "parser/token_value.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "types/scalar/string.h"
#include "types/utf8.h"

namespace sw {
namespace {

// Reads at most `max_count` digits from the front of `text`, and returns how many there were.
std::size_t read_digits(std::string_view text, std::size_t max_count, int base,
                        std::uint32_t& value) {
  text = text.substr(0, max_count);
  const char* const stop = std::from_chars(text.data(), text.data() + text.size(), value, base).ptr;
  return static_cast<std::size_t>(stop - text.data());
}

// Appends code points, of which a pair of UTF-16 surrogates makes one.
class EscapedCodePoints {
 public:
  static constexpr std::string_view kBrokenPair = "invalid Unicode surrogate pair";

  // Returns what is wrong, or nothing.
  std::string_view append(std::uint32_t code, std::string& out) {
    const bool is_second = code >= 0xDC00 && code <= 0xDFFF;
    if (is_second != awaits_second()) return kBrokenPair;
    if (code == 0 || code > 0x10FFFF) return "invalid Unicode escape value";
    if (is_second) {
      append_code_point(0x10000 + ((std::exchange(first_, 0) & 0x3FF) << 10) + (code & 0x3FF), out);
    } else if (code >= 0xD800 && code <= 0xDBFF) {
      first_ = code;
    } else {
      append_code_point(code, out);
    }
    return {};
  }

  bool awaits_second() const { return first_ != 0; }

 private:
  std::uint32_t first_ = 0;
};

// Reads a quotation, with its continuations, from its opening quote to its end.
class QuotationReader {
 public:
  QuotationReader(std::string_view token, int offset)
      : text_(token), offset_(offset), next_(token.find_first_of("'\"") + 1) {}

  std::string read(bool backslash_escapes) && {
    const char quote = text_[next_ - 1];
    while (true) {
      const std::size_t stop =
          backslash_escapes ? text_.find_first_of("'\\", next_) : text_.find(quote, next_);
      value_.append(text_.substr(next_, stop - next_));
      next_ = stop + 1;
      if (text_[stop] == '\\') {
        read_escape();
      } else if (next_ == text_.size()) {
        break;
      } else if (text_[next_] == quote) {
        value_.push_back(text_[next_++]);
      } else {
        skip_to_next_part();
      }
    }
    if (backslash_escapes) check_utf8(value_);
    return std::move(value_);
  }

 private:
  // Only blanks and line comments lie between the parts.
  void skip_to_next_part() {
    while (text_[next_] != '\'') {
      next_ = text_[next_] == '-' ? text_.find_first_of("\r\n", next_) : next_ + 1;
    }
    ++next_;
  }

  void read_escape() {
    constexpr std::string_view kLetters = "bfnrt";
    constexpr std::string_view kControls = "\b\f\n\r\t";
    const char letter = text_[next_];
    if (fold_case(letter) == 'u') return read_code_point();

    std::uint32_t byte = static_cast<unsigned char>(letter);
    std::size_t length = 1;
    if (letter == 'x') {
      length += read_digits(text_.substr(next_ + 1), 2, 16, byte);
    } else if (letter >= '0' && letter <= '7') {
      length = read_digits(text_.substr(next_), 3, 8, byte);
    } else if (const std::size_t found = kLetters.find(letter); found != std::string_view::npos) {
      byte = static_cast<unsigned char>(kControls[found]);
    }
    value_.push_back(static_cast<char>(byte));
    next_ += length;
  }

  void read_code_point() {
    const std::size_t start = next_ - 1;
    const std::size_t count = text_[next_] == 'u' ? 4 : 8;
    std::uint32_t code = 0;
    if (read_digits(text_.substr(next_ + 1), count, 16, code) != count) {
      throw SqlError(SqlState::kInvalidEscapeSequence, "invalid Unicode escape")
          .hint("Unicode escapes must be \\uXXXX or \\UXXXXXXXX.")
          .at(offset_ + static_cast<int>(start));
    }
    next_ += 1 + count;
    const std::string_view problem = code_points_.append(code, value_);
    if (!problem.empty()) throw error_at(start, text_.substr(start, count + 2), problem);

    const std::string_view rest = text_.substr(next_);
    if (code_points_.awaits_second() && !rest.starts_with("\\u") && !rest.starts_with("\\U")) {
      throw error_at(next_, utf8_prefix(rest, 1), EscapedCodePoints::kBrokenPair);
    }
  }

  SqlError error_at(std::size_t start, std::string_view near, std::string_view problem) const {
    return error_near({Token::Kind::kOtherString, near}, offset_ + static_cast<int>(start),
                      problem);
  }

  std::string_view text_;
  int offset_;
  std::size_t next_;
  std::string value_;
  EscapedCodePoints code_points_;
};

// `offset` is where `text` starts.
std::string without_unicode_escapes(std::string_view text, char escape, int offset) {
  std::string value;
  EscapedCodePoints code_points;
  std::size_t next = 0;
  const auto mistake = [&](std::string_view problem) {
    return SqlError(SqlState::kSyntaxError, std::string(problem))
        .at(offset + static_cast<int>(next));
  };
  while (next < text.size()) {
    const std::string_view after = text.substr(next + 1);
    if (text[next] != escape || after.starts_with(escape)) {
      if (code_points.awaits_second()) break;
      value.push_back(text[next]);
      next += text[next] == escape ? 2 : 1;
      continue;
    }
    const std::size_t plus = after.starts_with('+') ? 1 : 0;
    const std::size_t count = plus == 1 ? 6 : 4;
    std::uint32_t code = 0;
    if (read_digits(after.substr(plus), count, 16, code) != count) {
      throw mistake("invalid Unicode escape").hint("Unicode escapes must be \\XXXX or \\+XXXXXX.");
    }
    const std::string_view problem = code_points.append(code, value);
    if (!problem.empty()) throw mistake(problem);
    next += 1 + plus + count;
  }
  if (code_points.awaits_second()) throw mistake(EscapedCodePoints::kBrokenPair);
  return value;
}

std::string unicode_value(const Token& token, int offset) {
  Lexer lexer(token.text);
  const Token quotation = lexer.next();
  char escape = '\\';
  if (lexer.next().is_word("uescape")) {
    const Token given = lexer.next();
    const int given_at = offset + static_cast<int>(given.text.data() - token.text.data());
    if (!given.is_string() || has_unicode_prefix(given)) {
      throw error_near(given, given_at, "UESCAPE must be followed by a simple string literal");
    }
    const std::string chosen = string_value(given, given_at);
    constexpr std::string_view kUnfit = "0123456789abcdefABCDEF+'\" \t\n\r\f\v";
    if (chosen.size() != 1 || kUnfit.find(chosen[0]) != std::string_view::npos) {
      throw error_near(given, given_at, "invalid Unicode escape character");
    }
    escape = chosen[0];
  }
  constexpr int kOpeningLength = 3;
  return without_unicode_escapes(
      QuotationReader(quotation.text, offset).read(/*backslash_escapes=*/false), escape,
      offset + kOpeningLength);
}

std::string in_decimal(std::string_view digits, int bits_per_digit) {
  // The 131,072 decimal digits that a numeric may have.
  constexpr std::size_t kMaxBits = 435'412;
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  const auto digit_bits = static_cast<std::size_t>(bits_per_digit);
  if (digits.size() * digit_bits > kMaxBits) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "value overflows numeric format");
  }

  constexpr std::uint64_t kLimbBase = 1'000'000'000;
  // The least significant comes first.
  std::vector<std::uint64_t> limbs{0};
  while (!digits.empty()) {
    std::uint32_t chunk = 0;
    const std::size_t count = read_digits(digits, 28 / digit_bits, 1 << bits_per_digit, chunk);
    digits.remove_prefix(count);
    std::uint64_t carry = chunk;
    for (std::uint64_t& limb : limbs) {
      carry += limb << (count * digit_bits);
      limb = carry % kLimbBase;
      carry /= kLimbBase;
    }
    if (carry != 0) limbs.push_back(carry);
  }
  return fmt::format("{}{:09}", limbs.back(),
                     fmt::join(std::next(limbs.rbegin()), limbs.rend(), ""));
}

std::string_view fault_of(const Token& token) {
  const char first = fold_case(token.text.front());
  if (token.kind == Token::Kind::kMalformed) {
    if (first == '$') return "trailing junk after parameter";
    const bool is_number = first == '.' || (first >= '0' && first <= '9');
    return is_number ? "trailing junk after numeric literal" : "operator too long";
  }
  if (first == '/') return "unterminated /* comment";
  if (first == '$') return "unterminated dollar-quoted string";
  if (first == 'b') return "unterminated bit string literal";
  if (first == 'x') return "unterminated hexadecimal string literal";
  const bool is_name = token.text[token.text.find_first_of("'\"")] == '"';
  return is_name ? "unterminated quoted identifier" : "unterminated quoted string";
}

}  // namespace

std::string name_value(const Token& token, int offset) {
  std::string name;
  if (token.kind == Token::Kind::kWord) {
    name = token.text;
    std::ranges::transform(name, name.begin(), fold_case);
  } else {
    name = has_unicode_prefix(token)
               ? unicode_value(token, offset)
               : QuotationReader(token.text, offset).read(/*backslash_escapes=*/false);
    if (name.empty()) throw error_near(token, offset, "zero-length delimited identifier");
  }
  if (name.size() > kMaxNameBytes) name.resize(utf8_clip(name, kMaxNameBytes).size());
  return name;
}

std::string string_value(const Token& token, int offset) {
  const std::string_view text = token.text;
  if (has_unicode_prefix(token)) return unicode_value(token, offset);
  if (!text.starts_with('$')) return QuotationReader(text, offset).read(fold_case(text[0]) == 'e');
  const std::size_t delimiter_length = text.find('$', 1) + 1;
  return std::string(text.substr(delimiter_length, text.size() - 2 * delimiter_length));
}

std::string number_value(const Token& token) {
  std::string digits(token.text);
  if (token.kind == Token::Kind::kPlainNumber) return digits;
  std::erase(digits, '_');
  switch (fold_case(digits[1])) {
    case 'x':
      return in_decimal(digits.substr(2), 4);
    case 'o':
      return in_decimal(digits.substr(2), 3);
    case 'b':
      return in_decimal(digits.substr(2), 1);
    default:
      return digits;
  }
}

bool has_unicode_prefix(const Token& token) {
  return token.text.starts_with("u&") || token.text.starts_with("U&");
}

SqlError error_near(const Token& token, int offset, std::string_view problem) {
  if (token.is_faulty()) problem = fault_of(token);
  const std::string message = token.kind == Token::Kind::kEnd
                                  ? fmt::format("{} at end of input", problem)
                                  : fmt::format("{} at or near \"{}\"", problem, token.text);
  return SqlError(SqlState::kSyntaxError, message).at(offset);
}

}  // namespace sw
