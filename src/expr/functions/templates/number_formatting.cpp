// to_char() of numbers, with templates such as 'FM$9,990.00'.
#include <algorithm>
#include <utility>

#include "expr/function_family.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

class NumberTemplate {
 public:
  explicit NumberTemplate(std::string_view text) {
    while (!text.empty()) {
      if (take_char(text, '"')) {
        add(Kind::kLiteral, take_while(text, [](char c) { return c != '"'; }));
        take_char(text, '"');
      } else {
        text.remove_prefix(parse_pattern(text));
      }
    }
  }

  int scale() const { return scale_; }

  // Requires: it has been rounded to scale().
  std::string format(const numeric::Digits& number) const {
    const bool overflows = number.exponent() > whole_count_;
    const int first_shown = overflows ? whole_count_ - 1 : first_place(number);
    const int last_shown = overflows ? -scale_ : last_place(number);
    std::string out;
    int place = whole_count_ - 1;
    bool has_started = false;
    const auto start_number = [&] {
      if (!std::exchange(has_started, true)) out += leading_sign(number.negative);
    };
    for (const auto& [kind, text] : parts_) {
      if (kind == Kind::kDigit) {
        if (place > first_shown) {
          out += padding();
        } else if (place >= last_shown) {
          start_number();
          out += overflows ? '#' : static_cast<char>('0' + number.digit_at(place));
        }
        --place;
      } else if (kind == Kind::kPoint) {
        start_number();
        out += '.';
      } else if (kind == Kind::kGroup) {
        out += has_started ? "," : padding();
      } else if (kind == Kind::kSign) {
        out += explicit_sign(text, number.negative);
      } else {
        out += text;
      }
    }
    return out;
  }

 private:
  enum class Kind { kLiteral, kDigit, kPoint, kGroup, kSign };
  struct Part {
    Kind kind;
    std::string text;
  };

  void add(Kind kind, std::string_view text = "") { parts_.push_back({kind, std::string(text)}); }

  // Returns its length.
  std::size_t parse_pattern(std::string_view text) {
    const std::string pair = to_lower(text.substr(0, 2));
    const char first = pair[0];
    if (pair == "pl" || pair == "pr" || pair == "rn" || pair == "th" || first == 'v' ||
        to_lower(text.substr(0, 4)) == "eeee") {
      throw unsupported(fmt::format("the number template at \"{}\"", text));
    }
    if (pair == "fm") {
      is_compact_ = true;
      return 2;
    }
    if (pair == "mi" || pair == "sg" || first == 's') {
      const bool is_pair = pair == "mi" || pair == "sg";
      // An S before the digits stays next to the first one shown.
      has_anchored_sign_ = !is_pair && whole_count_ == 0 && !has_point_;
      has_placed_sign_ = !has_anchored_sign_;
      if (has_placed_sign_) add(Kind::kSign, pair);
      return is_pair ? 2 : 1;
    }
    if (first == '9' || first == '0') {
      add_digit(first == '0');
    } else if (first == '.' || first == 'd') {
      if (has_point_) throw SqlError(SqlState::kSyntaxError, "multiple decimal points");
      has_point_ = true;
      add(Kind::kPoint);
    } else if (first == ',' || first == 'g') {
      add(Kind::kGroup);
    } else {
      // L is the currency symbol, which the C locale leaves blank.
      add(Kind::kLiteral, first == 'l' ? " " : text.substr(0, 1));
    }
    return 1;
  }

  void add_digit(bool is_zero) {
    add(Kind::kDigit);
    ++(has_point_ ? scale_ : whole_count_);
    if (has_point_ && is_zero) forced_scale_ = scale_;
    if (!has_point_ && (is_zero || forced_whole_count_ > 0)) ++forced_whole_count_;
  }

  int first_place(const numeric::Digits& number) const {
    const bool shows_zero =
        scale_ == 0 || (is_compact_ && number.digits.empty() && forced_scale_ == 0);
    return std::max({number.exponent(), forced_whole_count_, shows_zero ? 1 : 0}) - 1;
  }

  int last_place(const numeric::Digits& number) const {
    int place = -scale_;
    while (is_compact_ && place < -forced_scale_ && number.digit_at(place) == 0) ++place;
    return place;
  }

  std::string_view padding() const { return is_compact_ ? "" : " "; }

  std::string_view leading_sign(bool negative) const {
    if (has_placed_sign_) return "";
    if (negative) return "-";
    return has_anchored_sign_ ? "+" : padding();
  }

  std::string_view explicit_sign(std::string_view pattern, bool negative) const {
    if (negative) return "-";
    return pattern == "mi" ? padding() : "+";
  }

  std::vector<Part> parts_;
  int whole_count_ = 0;
  int scale_ = 0;
  // How many digits on each side of the point a 0 forces to be shown.
  int forced_whole_count_ = 0;
  int forced_scale_ = 0;
  bool has_point_ = false;
  bool is_compact_ = false;
  bool has_anchored_sign_ = false;
  bool has_placed_sign_ = false;
};

Value number_to_char(const Call& call) {
  const NumberTemplate pattern(call.bytes(1));
  // A float is rounded from its exact value, as printf would.
  const bool is_float = call.type(0).key_family() == type_oid::kFloat8;
  const std::string text = is_float ? fmt::format("{:.{}f}", call.real(0), pattern.scale())
                                    : to_text(call.type(0), call[0]);
  const Value number = numeric_type()->parse_text(text, {}, call.arena());
  if (!numeric::is_finite(number)) throw unsupported("to_char() of NaN or an infinity");
  return call.copy(
      pattern.format(numeric::to_digits(numeric::round(number, pattern.scale(), call.arena()))));
}

}  // namespace

void add_number_formatting_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"int4", "int8", "numeric", "float4", "float8"}) {
    registry.add(fmt::format("to_char({}, text) -> text", type), number_to_char).stable();
  }
}

}  // namespace sw
