// The functions behind the casts in expr/cast.cpp, each named after its result. A cast that leaves
// the Value as it is, such as int4 to int8, has none.
#include <limits>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"
#include "types/builtin_types.h"
#include "types/datetime/interval.h"
#include "types/numeric/arithmetic.h"
#include "types/scalar/string.h"
#include "types/utf8.h"

namespace sw {
namespace {

template <typename T>
Value integer_to_integer(const Call& call) {
  return Value::from_int(narrow_integer<T>(call.integer(0)));
}

template <typename T>
Value float_to_integer(const Call& call) {
  constexpr auto kLowest = static_cast<double>(std::numeric_limits<T>::min());
  const double rounded = std::rint(call.real(0));
  if (!(rounded >= kLowest && rounded < -kLowest)) throw_integer_out_of_range(sizeof(T));
  return Value::from_int(static_cast<T>(rounded));
}

template <typename T>
Value integer_to_float(const Call& call) {
  return Value::from_double(static_cast<T>(call.integer(0)));
}

Value numeric_to_integer(const Call& call) {
  return Value::from_int(numeric::to_integer(call[0], call.result_type().length(), call.arena()));
}

Value numeric_to_float(const Call& call) {
  return call.result_type().parse_text(to_text(call.type(0), call[0]), {}, call.arena());
}

Value float_to_numeric(const Call& call) {
  return numeric::from_double(call.real(0), call.type(0).length() == 4 ? 6 : 15, call.arena());
}

Value float8_to_float4(const Call& call) {
  const double number = call.real(0);
  return checked_float(static_cast<float>(number), std::isinf(number), number == 0);
}

Value integer_to_oid(const Call& call) {
  const std::int64_t number = call.integer(0);
  if (call.type(0).length() == 8 && (number < 0 || number > UINT32_MAX)) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "OID out of range");
  }
  return Value::from_int(static_cast<Oid>(number));
}

Value integer_to_char(const Call& call) {
  if (call.integer(0) != static_cast<std::int8_t>(call.integer(0))) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "\"char\" out of range");
  }
  return call[0];
}

Value string_to_name(const Call& call) {
  const Bytes name = utf8_clip(call.bytes(0), kMaxNameBytes);
  return Value::from_bytes(&call.type(0) == bpchar_type() ? without_padding(name) : name);
}

void add_number_casts(FunctionRegistry& registry) {
  registry.add("int2(int4) -> int2", integer_to_integer<std::int16_t>);
  registry.add("int2(int8) -> int2", integer_to_integer<std::int16_t>);
  registry.add("int4(int8) -> int4", integer_to_integer<std::int32_t>);
  registry.add("float4(float8) -> float4", float8_to_float4);
  for (const std::string_view type : {"int2", "int4", "int8"}) {
    registry.add(fmt::format("float4({}) -> float4", type), integer_to_float<float>);
    registry.add(fmt::format("float8({}) -> float8", type), integer_to_float<double>);
    registry.add(fmt::format("{0}(numeric) -> {0}", type), numeric_to_integer);
    registry.add(fmt::format("numeric({}) -> numeric", type), [](const Call& call) {
      return numeric::from_integer(call.integer(0), call.arena());
    });
  }
  for (const std::string_view type : {"float4", "float8"}) {
    registry.add(fmt::format("int2({}) -> int2", type), float_to_integer<std::int16_t>);
    registry.add(fmt::format("int4({}) -> int4", type), float_to_integer<std::int32_t>);
    registry.add(fmt::format("int8({}) -> int8", type), float_to_integer<std::int64_t>);
    registry.add(fmt::format("numeric({}) -> numeric", type), float_to_numeric);
    registry.add(fmt::format("{0}(numeric) -> {0}", type), numeric_to_float);
  }
  registry.add("char(int4) -> char", integer_to_char);
  registry.add("bool(int4) -> bool",
               [](const Call& call) { return Value::from_bool(call.integer(0) != 0); });
}

void add_oid_casts(FunctionRegistry& registry) {
  for (const Type* type : builtin_types()) {
    if (type->key_family() != type_oid::kOid) continue;
    for (const std::string_view integer : {"int2", "int4", "int8"}) {
      registry.add(fmt::format("{0}({1}) -> {0}", type->name(), integer), integer_to_oid);
    }
    registry.add(fmt::format("int4({}) -> int4", type->name()), [](const Call& call) {
      return Value::from_int(static_cast<std::int32_t>(call.integer(0)));
    });
  }
}

void add_string_casts(FunctionRegistry& registry) {
  for (const std::string_view type : {"text", "varchar", "bpchar"}) {
    registry.add(fmt::format("name({}) -> name", type), string_to_name);
    registry.add(fmt::format("{0}(bool) -> {0}", type), [](const Call& call) {
      return Value::from_bytes(call[0].is_true() ? "true" : "false");
    });
  }
  const ScalarFunction unpad = [](const Call& call) {
    return Value::from_bytes(without_padding(call.bytes(0)));
  };
  registry.add("text(bpchar) -> text", unpad);
  registry.add("varchar(bpchar) -> varchar", unpad);
}

// Between date, timestamp and timestamptz, and from the last two to time, by way of local time.
Value convert_datetime(const Call& call) {
  const auto zone = [&] { return TimeZone::of_session(call.context.format); };
  std::int64_t local = call.integer(0);
  if (&call.type(0) == date_type()) local = date_to_timestamp(local);
  if (&call.type(0) == timestamptz_type()) local = zone().to_local(local);

  switch (call.result_type().oid()) {
    case type_oid::kDate:
      return Value::from_int(timestamp_to_date(local));
    case type_oid::kTime:
      return is_finite_timestamp(local) ? Value::from_int(time_of_day(local)) : Value();
    case type_oid::kTimestamptz:
      return Value::from_int(zone().to_utc(local));
    default:
      return Value::from_int(is_finite_timestamp(local) ? checked_timestamp(local) : local);
  }
}

void add_datetime_casts(FunctionRegistry& registry) {
  registry.add("timestamp(date) -> timestamp", convert_datetime);
  registry.add("date(timestamp) -> date", convert_datetime);
  registry.add("time(timestamp) -> time", convert_datetime);
  registry.add("timestamptz(date) -> timestamptz", convert_datetime).stable();
  registry.add("timestamptz(timestamp) -> timestamptz", convert_datetime).stable();
  registry.add("timestamp(timestamptz) -> timestamp", convert_datetime).stable();
  registry.add("date(timestamptz) -> date", convert_datetime).stable();
  registry.add("time(timestamptz) -> time", convert_datetime).stable();
  registry.add("interval(time) -> interval", [](const Call& call) {
    return Interval{.time_us = call.integer(0)}.to_value(call.arena());
  });
  registry.add("time(interval) -> time", [](const Call& call) {
    return Value::from_int(time_of_day(Interval::from_value(call[0]).time_us));
  });
}

}  // namespace

void add_cast_functions(FunctionRegistry& registry) {
  add_number_casts(registry);
  add_oid_casts(registry);
  add_string_casts(registry);
  add_datetime_casts(registry);
}

}  // namespace sw
