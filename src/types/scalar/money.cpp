#include "types/conversion.h"
#include "types/scalar/integer.h"
#include "types/type_family.h"

namespace sw {
namespace {

// A count of cents, spelled as PostgreSQL spells it in the C locale: "-$1,234.50".
class MoneyType final : public InlineIntegerType {
 public:
  MoneyType()
      : InlineIntegerType({.oid = type_oid::kMoney,
                           .name = "money",
                           .category = TypeCategory::kNumeric,
                           .form = StoredForm::kInt64,
                           .length = 8}) {}

  // A minus before or after the amount makes it negative, and so does a parenthesis before it.
  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view rest = text;
    skip_symbol(rest);
    bool is_negative = take_char(rest, '(') || take_minus(rest);
    skip_symbol(rest);
    const Int128 size = take_cents(rest);
    if (rest.find_first_not_of(" \t\n\v\f\r)+-$") != std::string_view::npos) {
      throw invalid_input(name(), text);
    }
    is_negative |= rest.find('-') != std::string_view::npos;
    const Int128 cents = is_negative ? -size : size;
    if (cents != static_cast<std::int64_t>(cents)) {
      throw SqlError(SqlState::kNumericValueOutOfRange,
                     fmt::format("value \"{}\" is out of range for type money", text));
    }
    return Value::from_int(static_cast<std::int64_t>(cents));
  }

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const std::int64_t cents = value.as_int();
    out += cents < 0 ? "-$" : "$";
    const std::string dollars = std::to_string(std::abs(cents / 100));
    for (std::size_t i = 0; i < dollars.size(); ++i) {
      if (i > 0 && (dollars.size() - i) % 3 == 0) out.push_back(',');
      out.push_back(dollars[i]);
    }
    out.push_back('.');
    append_integer(std::abs(cents % 100), out, 2);
  }

 private:
  static void skip_symbol(std::string_view& text) {
    skip_spaces(text);
    take_char(text, '$');
    skip_spaces(text);
  }

  // Commas mean nothing, and a third decimal rounds. What is far too large stays too large.
  static Int128 take_cents(std::string_view& text) {
    constexpr Int128 kTooLarge = Int128{1} << 70;
    Int128 cents = 0;
    int missing_decimals = 2;
    for (bool has_point = false; !text.empty(); text.remove_prefix(1)) {
      if (is_digit(text[0]) && missing_decimals > 0) {
        cents = std::min(cents * 10 + (text[0] - '0'), kTooLarge);
        if (has_point) --missing_decimals;
      } else if (text[0] == '.' && !has_point) {
        has_point = true;
      } else if (text[0] != ',') {
        break;
      }
    }
    for (; missing_decimals > 0; --missing_decimals) cents *= 10;
    return take_while(text, is_digit) >= "5" ? cents + 1 : cents;
  }
};

}  // namespace

void add_money_type(TypeList& types) { types.add(std::make_unique<MoneyType>(), 791); }

}  // namespace sw
