// to_number(). Each digit of the template takes one byte, and counts it only if it is a digit.
#include <algorithm>
#include <string>

#include "expr/function_family.h"
#include "expr/functions/templates/number_template.h"
#include "expr/functions/templates/template_text.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

class NumberReader {
 public:
  NumberReader(const NumberTemplate& pattern, std::string_view text)
      : pattern_(pattern), rest_(text) {}

  Value read(Arena& arena) && {
    for (const NumberTemplate::Part& part : pattern_.parts) {
      if (!rest_.empty()) read(part);
    }
    const Value number = numeric_type()->parse_text(sign_ + number_, {}, arena);
    if (numeric::to_digits(number).exponent() > pattern_.whole_count + pattern_.shift) {
      throw SqlError(SqlState::kNumericValueOutOfRange, "numeric field overflow");
    }
    if (!pattern_.has_shift) return number;
    const Value factor = numeric::from_digits({.digits = "1", .scale = pattern_.shift}, arena);
    const int scale = std::max(pattern_.shift, numeric::kMinSignificantDigits);
    return numeric::multiply(number, numeric::round(factor, scale, arena), arena);
  }

 private:
  using ClingingSign = NumberTemplate::ClingingSign;

  void read(const NumberTemplate::Part& part) {
    using enum NumberTemplate::Kind;
    switch (part.kind) {
      case kDigit:
      case kPoint:
        return read_place(part.kind == kDigit);
      case kGroup:
        if (!pattern_.is_compact) take_char(rest_, ',');
        return;
      case kMinus:
        return read_placed_sign("-");
      case kPlus:
        return read_placed_sign("+");
      case kSign:
        return read_placed_sign("+-");
      case kCurrency:
        return skip_decoration(1);
      case kOrdinal:
        return skip_decoration(pattern_.has_point ? 0 : 2);
      default:
        take_template_character(rest_);
    }
  }

  void read_place(bool is_for_digit) {
    take_char(rest_, ' ');
    if (is_for_digit && !has_sign() && !has_digits_) {
      take_sign(pattern_.clinging_sign == ClingingSign::kBrackets ? "+-<" : "+-");
    }
    if (rest_.empty()) return;

    const std::size_t point = number_.find('.');
    const bool has_point = point != std::string::npos;
    const bool is_full = has_point && static_cast<int>(number_.size() - point) > pattern_.scale;
    const bool counts =
        is_digit(rest_[0]) ? !is_full : rest_[0] == '.' && pattern_.has_point && !has_point;
    const bool may_be_signed = !has_sign() && (has_digits_ || (counts && is_digit(rest_[0])));
    if (counts) {
      has_digits_ |= is_digit(rest_[0]);
      number_ += rest_[0];
    } else if (may_be_signed && (pattern_.places_minus || pattern_.places_plus) &&
               take_sign("+-")) {
      return;
    }
    rest_.remove_prefix(1);
    const bool has_s = pattern_.clinging_sign == ClingingSign::kBefore ||
                       pattern_.clinging_sign == ClingingSign::kAfter;
    if (counts && may_be_signed && has_s) take_sign("+-");
  }

  bool has_sign() const { return sign_ != ' '; }

  bool take_sign(std::string_view allowed) {
    if (rest_.find_first_of(allowed) != 0) return false;
    sign_ = rest_[0] == '+' ? '+' : '-';
    rest_.remove_prefix(1);
    return true;
  }

  void read_placed_sign(std::string_view allowed) {
    if (!take_sign(allowed)) skip_decoration(1);
  }

  // Stops at anything that could be part of the number.
  void skip_decoration(std::size_t characters) {
    for (; characters > 0 && rest_.find_first_of("0123456789.,+-") != 0; --characters) {
      take_template_character(rest_);
    }
  }

  const NumberTemplate& pattern_;
  std::string_view rest_;
  char sign_ = ' ';
  std::string number_;
  bool has_digits_ = false;
};

Value text_to_number(const Call& call) {
  if (call.bytes(1).empty()) return {};
  const NumberTemplate pattern = parse_number_template(call.bytes(1));
  if (pattern.is_roman || pattern.is_scientific) {
    throw unsupported("reading a number with the template pattern RN or EEEE");
  }
  return NumberReader(pattern, call.bytes(0)).read(call.arena());
}

}  // namespace

void add_number_reading_functions(FunctionRegistry& registry) {
  registry.add("to_number(text, text) -> numeric", text_to_number).stable();
}

}  // namespace sw
