#include "types/scalar/integer.h"

#include <charconv>
#include <limits>

#include "types/conversion.h"
#include "types/ordering.h"
#include "types/type_family.h"

namespace sw {
namespace {

TypeInfo with_integer_order(TypeInfo info) {
  info.orders_as_integer = true;
  return info;
}

template <typename T>
class SignedIntegerType final : public InlineIntegerType {
 public:
  SignedIntegerType(Oid oid, const char* name, const char* sql_name, StoredForm form)
      : InlineIntegerType({.oid = oid,
                           .name = name,
                           .sql_name = sql_name,
                           .category = TypeCategory::kNumeric,
                           .form = form,
                           .length = sizeof(T)}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    using Limits = std::numeric_limits<T>;
    return Value::from_int(parse_in_range(text, Limits::min(), Limits::max()));
  }
  Oid key_family() const override { return type_oid::kInt8; }
};

}  // namespace

InlineIntegerType::InlineIntegerType(TypeInfo info) : Type(with_integer_order(std::move(info))) {}

Value InlineIntegerType::parse_binary(Bytes bytes, const FormatContext&, Arena&) const {
  switch (stored_form()) {
    case StoredForm::kInt8:
      return Value::from_int(parse_big_endian<std::int8_t>(bytes));
    case StoredForm::kInt16:
      return Value::from_int(parse_big_endian<std::int16_t>(bytes));
    case StoredForm::kInt32:
      return Value::from_int(parse_big_endian<std::int32_t>(bytes));
    case StoredForm::kUInt32:
      return Value::from_int(parse_big_endian<std::uint32_t>(bytes));
    default:
      return Value::from_int(parse_big_endian<std::int64_t>(bytes));
  }
}

void InlineIntegerType::append_binary(Value value, const FormatContext&, std::string& out) const {
  for (int shift = 8 * (length() - 1); shift >= 0; shift -= 8) {
    out.push_back(static_cast<char>(value.as_int() >> shift));
  }
}

void InlineIntegerType::append_text(Value value, const FormatContext&, std::string& out) const {
  append_integer(value.as_int(), out);
}

int InlineIntegerType::compare(Value left, Value right) const {
  return three_way(left.as_int(), right.as_int());
}

std::int64_t InlineIntegerType::parse_in_range(std::string_view text, std::int64_t min,
                                               std::int64_t max) const {
  std::string_view digits = trim_spaces(text);
  if (digits.size() > 1 && is_digit(digits[1])) take_char(digits, '+');
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error == std::errc::result_out_of_range || number < min || number > max) {
    throw SqlError(SqlState::kNumericValueOutOfRange,
                   fmt::format("value \"{}\" is out of range for type {}", text, display_name()));
  }
  if (error != std::errc() || end != digits.end()) throw invalid_input(display_name(), text);
  return number;
}

void throw_integer_out_of_range(std::size_t width) {
  const char* name = "integer";
  if (width == 2) name = "smallint";
  if (width == 8) name = "bigint";
  throw SqlError(SqlState::kNumericValueOutOfRange, fmt::format("{} out of range", name));
}

void add_integer_types(TypeList& types) {
  using enum StoredForm;
  using Int2Type = SignedIntegerType<std::int16_t>;
  using Int4Type = SignedIntegerType<std::int32_t>;
  using Int8Type = SignedIntegerType<std::int64_t>;
  types.add(std::make_unique<Int2Type>(type_oid::kInt2, "int2", "smallint", kInt16), 1005);
  types.add(std::make_unique<Int4Type>(type_oid::kInt4, "int4", "integer", kInt32), 1007);
  types.add(std::make_unique<Int8Type>(type_oid::kInt8, "int8", "bigint", kInt64), 1016);
}

}  // namespace sw
