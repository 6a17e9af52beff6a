// to_char() of numbers.
#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/function_family.h"
#include "expr/functions/templates/number_template.h"
#include "expr/functions/templates/numerals.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

class PlainNumberFormatter {
 public:
  // Requires: `number` has been rounded to the template's scale. NaN and an infinity have the
  // letters of their names for digits.
  PlainNumberFormatter(const NumberTemplate& pattern, numeric::Digits number)
      : pattern_(pattern),
        number_(std::move(number)),
        overflows_(number_.exponent() > pattern.whole_count),
        place_(pattern.whole_count - 1) {}

  std::string format() && {
    const bool is_name = !overflows_ && !number_.digits.empty() && !is_digit(number_.digits[0]);
    for (const NumberTemplate::Part& part : pattern_.parts) {
      if (is_name && part.kind == NumberTemplate::Kind::kPoint) break;
      add(part);
    }
    return std::move(out_);
  }

 private:
  void add(const NumberTemplate::Part& part) {
    using enum NumberTemplate::Kind;
    const bool is_negative = number_.negative;
    switch (part.kind) {
      case kDigit:
        return add_digit();
      case kPoint:
        start_number();
        return add(".");
      case kGroup:
        return add(has_started_ ? "," : padding());
      case kCurrency:
        // The C locale has no symbol.
        return add(" ");
      case kMinus:
        return add(is_negative ? "-" : padding());
      case kPlus:
        return add(is_negative ? padding() : "+");
      case kSign:
        return add(is_negative ? "-" : "+");
      case kClosingBracket:
        return add(is_negative ? ">" : padding());
      case kOrdinal:
        return add_ordinal(part.text == "TH");
      case kLiteral:
        return add(part.text);
    }
  }

  void add(std::string_view text) { out_ += text; }

  void add_digit() {
    const int place = place_--;
    if (overflows_) {
      start_number();
      out_ += '#';
    } else if (place > first_place()) {
      add(padding());
    } else if (place >= last_place()) {
      start_number();
      out_ += static_cast<char>('0' + number_.digit_at(place));
    }
  }

  void add_ordinal(bool in_capitals) {
    if (overflows_ || number_.negative || pattern_.has_point) return;
    for (const char letter : ordinal_suffix(10 * number_.digit_at(1) + number_.digit_at(0))) {
      out_ += in_capitals ? to_upper(letter) : letter;
    }
  }

  void start_number() {
    using enum NumberTemplate::LeadingSign;
    if (std::exchange(has_started_, true) || pattern_.leading_sign == kNone) return;
    if (number_.negative) {
      add(pattern_.leading_sign == kBracket ? "<" : "-");
    } else {
      add(pattern_.leading_sign == kMinusOrPlus ? "+" : padding());
    }
  }

  int first_place() const {
    const bool shows_zero = pattern_.scale == 0 || (pattern_.is_compact && number_.digits.empty() &&
                                                    pattern_.forced_scale == 0);
    return std::max({number_.exponent(), pattern_.forced_whole_count, shows_zero ? 1 : 0}) - 1;
  }

  int last_place() const {
    int place = -pattern_.scale;
    while (pattern_.is_compact && place < -pattern_.forced_scale && number_.digit_at(place) == 0)
      ++place;
    return place;
  }

  std::string_view padding() const { return pattern_.is_compact ? "" : " "; }

  const NumberTemplate& pattern_;
  const numeric::Digits number_;
  const bool overflows_;
  // The power of ten that the next digit counts.
  int place_;
  bool has_started_ = false;
  std::string out_;
};

bool is_float_argument(const Call& call) { return call.type(0).key_family() == type_oid::kFloat8; }

// The first argument. A float is rounded from its exact value, as printf would.
Value rounded_argument(const Call& call, int scale) {
  const std::string text = is_float_argument(call) && std::isfinite(call.real(0))
                               ? fmt::format("{:.{}f}", call.real(0), scale)
                               : to_text(call.type(0), call[0]);
  return numeric::round(numeric_type()->parse_text(text, {}, call.arena()), scale, call.arena());
}

std::string format_plainly(const Call& call, const NumberTemplate& pattern) {
  const Value number = rounded_argument(call, pattern.scale + pattern.shift);
  numeric::Digits digits;
  if (numeric::is_finite(number)) {
    digits = numeric::to_digits(number);
    digits.scale -= pattern.shift;
  } else {
    const std::string name = to_text(*numeric_type(), number);
    digits.negative = name[0] == '-';
    digits.digits = name.substr(digits.negative ? 1 : 0);
  }
  return PlainNumberFormatter(pattern, std::move(digits)).format();
}

std::string format_scientifically(const Call& call, const NumberTemplate& pattern) {
  Arena& arena = call.arena();
  const Value number = numeric_type()->parse_text(to_text(call.type(0), call[0]), {}, arena);
  if (!numeric::is_finite(number)) {
    return fmt::format(" {:#<{}}.{:#<{}}", "", pattern.whole_count, "", pattern.scale + 4);
  }
  if (is_float_argument(call)) return fmt::format("{: .{}e}", call.real(0), pattern.scale);

  numeric::Digits digits = numeric::to_digits(number);
  const int exponent = digits.digits.empty() ? 0 : digits.exponent() - 1;
  digits.scale += exponent;
  const Value mantissa = numeric::round(numeric::from_digits(digits, arena), pattern.scale, arena);
  return fmt::format("{}{}e{:+03}", digits.negative ? "" : " ", to_text(*numeric_type(), mantissa),
                     exponent);
}

std::string format_as_roman(const Call& call, const NumberTemplate& pattern) {
  constexpr std::size_t kWidth = 15;
  const std::int64_t number = numeric::to_integer(rounded_argument(call, 0), 8, call.arena());
  std::string text =
      number >= 1 && number <= kMaxRomanNumber ? roman_numeral(number) : std::string(kWidth, '#');
  if (pattern.notation == NumberTemplate::Notation::kRomanSmall) text = to_lower(text);
  return pattern.is_compact ? text : fmt::format("{:>{}}", text, kWidth);
}

Value number_to_char(const Call& call) {
  const NumberTemplate pattern = parse_number_template(call.bytes(1));
  switch (pattern.notation) {
    case NumberTemplate::Notation::kPlain:
      return call.copy(format_plainly(call, pattern));
    case NumberTemplate::Notation::kScientific:
      return call.copy(format_scientifically(call, pattern));
    default:
      return call.copy(format_as_roman(call, pattern));
  }
}

}  // namespace

void add_number_formatting_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"int4", "int8", "numeric", "float4", "float8"}) {
    registry.add(fmt::format("to_char({}, text) -> text", type), number_to_char).stable();
  }
}

}  // namespace sw
