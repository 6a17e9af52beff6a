// to_char() of numbers.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "expr/function_family.h"
#include "expr/functions/templates/number_template.h"
#include "expr/functions/templates/numerals.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

// Deals out the characters of a number to the template's digits and point, which are its places.
// The number is aligned at the point, so the first few places may get nothing.
class PlainNumberFormatter {
 public:
  // `number` has a sign if it is negative, and `scale` digits after its point. It may also be the
  // name of an infinity or of NaN.
  PlainNumberFormatter(const NumberTemplate& pattern, std::string_view number, int scale)
      : pattern_(pattern), is_negative_(take_char(number, '-')), text_(number), scale_(scale) {
    const int whole_count = pattern.whole_count + pattern.shift;
    const int size = static_cast<int>(std::min(text_.find('.'), text_.size()));
    if (size > whole_count) {
      text_ = std::string(whole_count, '#') + '.' + std::string(scale, '#');
    } else {
      empty_places_ = whole_count - size;
    }
    choose_sign();
    const bool has_extra_place = empty_places_ > 0 || is_sign_due_;
    last_place_ = whole_count + scale - (pattern.has_point ? 1 : 2) + (has_extra_place ? 1 : 0);
    if (pattern.is_compact && pattern.has_point) find_last_shown();
  }

  std::string format() && {
    for (const NumberTemplate::Part& part : pattern_.parts) {
      if (!has_run_out_) add(part);
    }
    return std::move(out_);
  }

 private:
  using ClingingSign = NumberTemplate::ClingingSign;

  void choose_sign() {
    sign_ = pattern_.clinging_sign;
    const bool hides_plus = !is_negative_ && pattern_.is_compact && !pattern_.places_plus;
    if (hides_plus && sign_ == ClingingSign::kBrackets) sign_ = ClingingSign::kUnspecified;
    is_sign_due_ = !pattern_.places_minus && !(hides_plus && sign_ == ClingingSign::kUnspecified);
    if (sign_ == ClingingSign::kBefore &&
        pattern_.digits_before_sign == pattern_.whole_count + pattern_.shift) {
      sign_ = ClingingSign::kAfter;
    }
  }

  // FM drops the zeros that end a fraction, but for those that a 0 asks for.
  void find_last_shown() {
    if (text_.find('.') == std::string::npos) return;
    const int last_forced = std::min(pattern_.end_of_zeros - empty_places_, size() - 1);
    last_shown_ = std::max(static_cast<int>(text_.find_last_not_of('0')), last_forced);
  }

  int size() const { return static_cast<int>(text_.size()); }

  void add(const NumberTemplate::Part& part) {
    using enum NumberTemplate::Kind;
    switch (part.kind) {
      case kDigit:
      case kPoint:
        return fill_place(part.text == "0");
      case kGroup:
        return add(follows_digit_ ? "," : padding());
      case kCurrency:
        // The C locale has no symbol.
        return add(" ");
      case kMinus:
        return add(is_negative_ ? "-" : padding());
      case kPlus:
        return add(is_negative_ ? padding() : "+");
      case kSign:
        return add(sign());
      case kOrdinal:
        return add_ordinal(part.text == "TH");
      default:
        return add(part.text);
    }
  }

  void add(std::string_view text) { out_ += text; }

  void fill_place(bool is_forced) {
    const bool is_zero_filled = pattern_.first_zero && place_ >= *pattern_.first_zero;
    const bool is_empty = place_ < empty_places_;
    // 0.5 is shown as .5, and with FM zero is shown as "0.".
    const bool is_lone_zero = !pattern_.first_zero && next_ == 0 && text_[0] == '0' && scale_ != 0;
    const bool ends_at_point = last_shown_ && text_[*last_shown_] == '.';
    if ((!is_empty || is_zero_filled) && (!is_lone_zero || ends_at_point)) add_leading_sign();

    follows_digit_ = false;
    if (is_empty && is_zero_filled) {
      add_digit('0');
    } else if (is_empty) {
      add(padding());
    } else if (next_ < size() && text_[next_] == '.') {
      add(".");
    } else if (is_lone_zero) {
      add(ends_at_point ? "0" : padding());
    } else if (is_forced || !last_shown_ || next_ <= *last_shown_) {
      // A float has fewer digits than it has places. PostgreSQL's result ends where they do.
      has_run_out_ = next_ == size();
      if (has_run_out_) return;
      add_digit(text_[next_]);
    }
    if (!is_empty && next_ < size()) ++next_;

    const int last_place = last_shown_ == next_ ? place_ - 1 : last_place_;
    if (place_++ == last_place) add_trailing_sign();
  }

  void add_digit(char digit) {
    out_ += digit;
    follows_digit_ = true;
  }

  void add_leading_sign() {
    if (!is_sign_due_ || sign_ == ClingingSign::kAfter) return;
    is_sign_due_ = false;
    if (sign_ == ClingingSign::kBrackets) return add(is_negative_ ? "<" : " ");
    add(is_negative_ || sign_ == ClingingSign::kBefore ? sign() : padding());
  }

  void add_trailing_sign() {
    if (sign_ == ClingingSign::kAfter) add(sign());
    if (sign_ == ClingingSign::kBrackets && !is_sign_due_) add(is_negative_ ? ">" : " ");
  }

  void add_ordinal(bool is_capital) {
    if (text_[0] == '#' || is_negative_ || pattern_.has_point) return;
    if (!is_digit(text_.back())) throw invalid_input("numeric", text_);
    const int tens = size() > 1 ? text_[size() - 2] - '0' : 0;
    for (const char letter : ordinal_suffix(10 * tens + text_.back() - '0')) {
      out_ += is_capital ? to_upper(letter) : letter;
    }
  }

  std::string_view sign() const { return is_negative_ ? "-" : "+"; }
  std::string_view padding() const { return pattern_.is_compact ? "" : " "; }

  const NumberTemplate& pattern_;
  const bool is_negative_;
  std::string text_;
  const int scale_;
  ClingingSign sign_ = ClingingSign::kUnspecified;
  int empty_places_ = 0;
  int last_place_ = 0;
  // These two are positions in text_.
  std::optional<int> last_shown_;
  int next_ = 0;
  int place_ = 0;
  bool is_sign_due_ = false;
  bool follows_digit_ = false;
  bool has_run_out_ = false;
  std::string out_;
};

bool is_float_argument(const Call& call) { return call.type(0).key_family() == type_oid::kFloat8; }

Value numeric_argument(const Call& call) {
  if (&call.type(0) == numeric_type()) return call[0];
  return numeric_type()->parse_text(to_text(call.type(0), call[0]), {}, call.arena());
}

// A float is rounded from its exact value, and to no more digits than its type can be trusted for.
std::string format_float(const Call& call, const NumberTemplate& pattern) {
  const bool is_single = call.type(0).oid() == type_oid::kFloat4;
  const double factor = std::pow(10.0, pattern.shift);
  const double number = is_single ? static_cast<float>(call.real(0)) * static_cast<float>(factor)
                                  : call.real(0) * factor;
  const auto spell = [&](double value, int scale) {
    return std::isfinite(value) ? fmt::format("{:.{}f}", value, scale)
                                : to_text(*float8_type(), Value::from_double(value));
  };
  const int whole_digits = static_cast<int>(spell(std::abs(number), 0).size());
  const int scale = std::clamp((is_single ? FLT_DIG : DBL_DIG) - whole_digits, 0, pattern.scale);
  return PlainNumberFormatter(pattern, spell(number, scale), scale).format();
}

std::string format_plainly(const Call& call, const NumberTemplate& pattern) {
  if (is_float_argument(call)) return format_float(call, pattern);
  Arena& arena = call.arena();
  const Value factor = numeric::from_digits({.digits = "1", .scale = -pattern.shift}, arena);
  const Value shifted = numeric::multiply(numeric_argument(call), factor, arena);
  // An integer must still fit its type.
  if (&call.type(0) != numeric_type()) numeric::to_integer(shifted, call.type(0).length(), arena);
  const Value number = numeric::round(shifted, pattern.scale, arena);
  return PlainNumberFormatter(pattern, to_text(*numeric_type(), number), pattern.scale).format();
}

std::string format_scientifically(const Call& call, const NumberTemplate& pattern) {
  Arena& arena = call.arena();
  const Value number = numeric_argument(call);
  if (!numeric::is_finite(number)) {
    return fmt::format(" {}.{}", std::string(pattern.whole_count, '#'),
                       std::string(pattern.scale + 4, '#'));
  }
  if (is_float_argument(call)) return fmt::format("{: .{}e}", call.real(0), pattern.scale);
  if (&call.type(0) == int4_type()) {
    return fmt::format("{: .{}e}", static_cast<double>(call.integer(0)), pattern.scale);
  }

  numeric::Digits digits = numeric::to_digits(number);
  const int exponent = digits.digits.empty() ? 0 : digits.exponent() - 1;
  digits.scale += exponent;
  const Value mantissa = numeric::round(numeric::from_digits(digits, arena), pattern.scale, arena);
  return fmt::format("{}{}e{:+03}", digits.negative ? "" : " ", to_text(*numeric_type(), mantissa),
                     exponent);
}

std::string format_as_roman(const Call& call, const NumberTemplate& pattern) {
  constexpr std::size_t kWidth = 15;
  const double number =
      is_float_argument(call)
          ? std::rint(call.real(0))
          : static_cast<double>(numeric::to_integer(numeric_argument(call), 4, call.arena()));
  const std::string numeral = number >= 1 && number <= kMaxRomanNumber
                                  ? roman_numeral(static_cast<std::int64_t>(number))
                                  : std::string(kWidth, '#');
  using enum NumberTemplate::Kind;
  std::string out;
  for (const NumberTemplate::Part& part : pattern.parts) {
    if (part.kind == kSign) break;
    if (part.kind == kRoman) {
      if (!pattern.is_compact) out.append(kWidth - numeral.size(), ' ');
      out += part.text == "rn" ? to_lower(numeral) : numeral;
    } else if (part.kind == kLiteral) {
      out += part.text;
    } else if (part.kind == kCurrency ||
               (!pattern.is_compact &&
                (part.kind == kGroup || part.kind == kMinus || part.kind == kPlus))) {
      out += ' ';
    }
  }
  return out;
}

Value number_to_char(const Call& call) {
  const NumberTemplate pattern = parse_number_template(call.bytes(1));
  if (pattern.is_scientific) return call.copy(format_scientifically(call, pattern));
  if (pattern.is_roman) return call.copy(format_as_roman(call, pattern));
  return call.copy(format_plainly(call, pattern));
}

}  // namespace

void add_number_formatting_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"int4", "int8", "numeric", "float4", "float8"}) {
    registry.add(fmt::format("to_char({}, text) -> text", type), number_to_char).stable();
  }
}

}  // namespace sw
