#include "api/conversions.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "api/internals.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/domain_type.h"
#include "types/utf8.h"

namespace sw {
namespace {

using sapwood::Internals;

constexpr auto kWrongArgumentCount = static_cast<SqlState>(pack_sql_state("07001"));

bool integer_fits(std::int64_t number, const Type& type) {
  switch (type.stored_form()) {
    case StoredForm::kInt16:
      return std::in_range<std::int16_t>(number);
    case StoredForm::kInt32:
      return std::in_range<std::int32_t>(number);
    case StoredForm::kUInt32:
      return std::in_range<std::uint32_t>(number);
    default:
      return true;
  }
}

SqlError kind_mismatch(PublicKind given, const Type& type) {
  return SqlError(
             SqlState::kDatatypeMismatch,
             fmt::format("cannot use {} as type {}", describe_kind(given), type.display_name()))
      .hint("Pass a value of that type, or cast the parameter, as in $1::bigint.");
}

Value engine_value(const sapwood::Value& given, const Type& type, const FormatContext& format,
                   Arena& arena) {
  const PublicKind wanted = public_kind(type);
  const bool wants_fraction = wanted == PublicKind::kReal || wanted == PublicKind::kDecimal;
  // What has no quicker way goes through its text, so that the type checks its range.
  const auto parse = [&](std::string_view text) { return type.parse_text(text, format, arena); };

  switch (given.kind()) {
    case PublicKind::kNull:
      return {};
    case PublicKind::kBool:
      if (wanted == PublicKind::kBool) return Value::from_int(Internals::integer(given));
      break;
    case PublicKind::kInteger: {
      const std::int64_t number = Internals::integer(given);
      if (wanted == PublicKind::kInteger) {
        if (integer_fits(number, type)) return Value::from_int(number);
        throw SqlError(SqlState::kNumericValueOutOfRange,
                       fmt::format("{} is out of range for type {}", number, type.display_name()));
      }
      if (wants_fraction) return parse(std::to_string(number));
      break;
    }
    case PublicKind::kReal: {
      const double number = Internals::real(given);
      if (type.oid() == type_oid::kFloat8) return Value::from_double(number);
      if (wants_fraction) return parse(std::isnan(number) ? "NaN" : fmt::format("{}", number));
      break;
    }
    case PublicKind::kDecimal:
      check_utf8(Internals::bytes(given));
      if (wants_fraction) return parse(Internals::bytes(given));
      if (wanted != PublicKind::kInteger) break;
      return parse(without_zero_fraction(Internals::bytes(given)));
    case PublicKind::kText:
      check_value_size(Internals::bytes(given).size());
      check_utf8(Internals::bytes(given));
      return parse(Internals::bytes(given));
    case PublicKind::kBlob:
      check_value_size(Internals::bytes(given).size());
      if (wanted != PublicKind::kBlob) break;
      return Value::from_bytes(arena.copy(Internals::bytes(given)));
  }
  throw kind_mismatch(given.kind(), type);
}

}  // namespace

PublicKind public_kind(const Type& type) {
  switch (type.oid()) {
    case type_oid::kBool:
      return PublicKind::kBool;
    case type_oid::kInt2:
    case type_oid::kInt4:
    case type_oid::kInt8:
    case type_oid::kOid:
      return PublicKind::kInteger;
    case type_oid::kFloat4:
    case type_oid::kFloat8:
      return PublicKind::kReal;
    case type_oid::kNumeric:
      return PublicKind::kDecimal;
    case type_oid::kBytea:
      return PublicKind::kBlob;
    default:
      return PublicKind::kText;
  }
}

std::string_view describe_kind(PublicKind kind) {
  // In the order of the enumerators.
  constexpr std::array kNames{"NULL",      "a boolean", "an integer", "a floating-point number",
                              "a decimal", "text",      "a blob"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view without_zero_fraction(std::string_view digits) {
  const std::size_t last = digits.find_last_not_of('0');
  return last != std::string_view::npos && digits[last] == '.' ? digits.substr(0, last) : digits;
}

std::string position_of_value(std::string_view noun, std::size_t index) {
  return fmt::format("In {} {}.", noun, index + 1);
}

Row engine_values(std::span<const sapwood::Value> given, std::span<const Type* const> types,
                  std::string_view noun, const FormatContext& format, Arena& arena) {
  if (given.size() != types.size()) {
    throw SqlError(kWrongArgumentCount, fmt::format("wrong number of {}s: {} given, {} needed",
                                                    noun, given.size(), types.size()));
  }
  const std::span<Value> values = arena.allocate_array<Value>(types.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    try {
      values[i] = engine_value(given[i], value_type_of(*types[i]), format, arena);
    } catch (SqlError& error) {
      error.context(position_of_value(noun, i));
      throw;
    }
  }
  return values;
}

bool is_held_as_public(const Type& type) {
  const PublicKind kind = public_kind(type);
  if (kind == PublicKind::kText) return type.category() == TypeCategory::kString;
  return kind != PublicKind::kDecimal;
}

sapwood::Value public_value(Value value, PublicKind kind) {
  if (value.is_null()) return {};
  switch (kind) {
    case PublicKind::kBool:
      return value.is_true();
    case PublicKind::kInteger:
      return value.as_int();
    case PublicKind::kReal:
      return value.as_double();
    default:
      return Internals::from_bytes(kind, value.as_bytes());
  }
}

}  // namespace sw
