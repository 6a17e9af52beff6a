// to_number(). Each digit of the template takes one character, and counts it only if it is a digit.
#include "expr/function_family.h"
#include "expr/functions/templates/number_template.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

class NumberReader {
 public:
  NumberReader(const NumberTemplate& pattern, std::string_view text)
      : pattern_(pattern), rest_(text) {}

  // As the type numeric reads it.
  std::string read() && {
    for (const NumberTemplate::Part& part : pattern_.parts) {
      if (!rest_.empty()) read(part);
    }
    return (is_negative_ ? "-" : " ") + number_;
  }

 private:
  void read(const NumberTemplate::Part& part) {
    using enum NumberTemplate::Kind;
    switch (part.kind) {
      case kDigit:
      case kPoint:
        return read_digit();
      case kGroup:
        take_char(rest_, ',');
        return;
      case kMinus:
      case kPlus:
      case kSign:
        if (!take_sign()) skip_decoration(1);
        return;
      case kCurrency:
      case kClosingBracket:
        return skip_decoration(1);
      case kOrdinal:
        return skip_decoration(2);
      case kLiteral:
        return skip(utf8_length(part.text));
    }
  }

  void read_digit() {
    take_char(rest_, ' ');
    if (number_.empty()) take_sign();
    if (rest_.empty()) return;
    const std::size_t point = number_.find('.');
    const bool has_point = point != std::string::npos;
    const bool is_full = has_point && static_cast<int>(number_.size() - point) > pattern_.scale;
    if (is_digit(rest_[0]) ? !is_full : rest_[0] == '.' && pattern_.has_point && !has_point) {
      number_ += rest_[0];
    } else if (pattern_.leading_sign == NumberTemplate::LeadingSign::kNone && take_sign()) {
      return;
    }
    skip(1);
  }

  bool take_sign() {
    const bool has_brackets = pattern_.leading_sign == NumberTemplate::LeadingSign::kBracket;
    if (!take_char(rest_, '-') && !(has_brackets && take_char(rest_, '<')))
      return take_char(rest_, '+');
    is_negative_ = true;
    return true;
  }

  void skip(std::size_t characters) { rest_.remove_prefix(utf8_prefix(rest_, characters).size()); }

  // Stops at anything that could be part of the number.
  void skip_decoration(std::size_t characters) {
    for (; characters > 0 && rest_.find_first_of("0123456789.,+-") != 0; --characters) skip(1);
  }

  const NumberTemplate& pattern_;
  std::string_view rest_;
  std::string number_;
  bool is_negative_ = false;
};

Value text_to_number(const Call& call) {
  if (call.bytes(1).empty()) return {};
  const NumberTemplate pattern = parse_number_template(call.bytes(1));
  if (pattern.notation != NumberTemplate::Notation::kPlain || pattern.shift > 0) {
    throw unsupported("reading a number with the template pattern RN, EEEE or V");
  }
  return numeric_type()->parse_text(NumberReader(pattern, call.bytes(0)).read(), {}, call.arena());
}

}  // namespace

void add_number_reading_functions(FunctionRegistry& registry) {
  registry.add("to_number(text, text) -> numeric", text_to_number).stable();
}

}  // namespace sw
