#include <algorithm>

#include "expr/function_family.h"
#include "types/numeric/arithmetic.h"
#include "types/numeric/transcendental.h"

namespace sw {
namespace {

template <Value (*kFunction)(Value, Arena&)>
Value unary_numeric(const Call& call) {
  return kFunction(call[0], call.arena());
}

template <Value (*kFunction)(Value, Value, Arena&)>
Value binary_numeric(const Call& call) {
  return kFunction(call[0], call[1], call.arena());
}

template <numeric::Rounding kRounding>
Value round_numeric(const Call& call) {
  const int scale = call.args.size() == 2 ? static_cast<int>(call.integer(1)) : 0;
  return numeric::round(call[0], scale, call.arena(), kRounding);
}

Value numeric_abs(const Call& call) {
  return numeric::sign(call[0]) < 0 ? numeric::negate(call[0], call.arena()) : call[0];
}

Value numeric_sign(const Call& call) {
  if (numeric::is_nan(call[0])) return call[0];
  return numeric::from_integer(numeric::sign(call[0]), call.arena());
}

Value numeric_log10(const Call& call) {
  return numeric::log(numeric::from_integer(10, call.arena()), call[0], call.arena());
}

Value numeric_scale(const Call& call) {
  return numeric::is_finite(call[0]) ? Value::from_int(numeric::scale_of(call[0])) : Value();
}

Value numeric_min_scale(const Call& call) {
  if (!numeric::is_finite(call[0])) return {};
  const numeric::Digits digits = numeric::to_digits(call[0]);
  const std::int64_t needed = std::ssize(digits.significant()) - digits.exponent();
  return Value::from_int(digits.digits.empty() ? 0 : std::max<std::int64_t>(needed, 0));
}

Value numeric_trim_scale(const Call& call) {
  return numeric::round(call[0], static_cast<int>(numeric_min_scale(call).as_int()), call.arena());
}

Value numeric_factorial(const Call& call) {
  return numeric::factorial(call.integer(0), call.arena());
}

Value numeric_width_bucket(const Call& call) {
  using namespace numeric;
  const auto invalid = [](const char* message) {
    return SqlError(SqlState::kInvalidArgumentForWidthBucket, message);
  };
  const Value value = call[0];
  const Value low = call[1];
  const Value high = call[2];
  if (call.integer(3) <= 0) throw invalid("count must be greater than zero");
  if (is_nan(value)) throw invalid("operand cannot be NaN");
  if (!is_finite(low) || !is_finite(high)) throw invalid("lower and upper bounds must be finite");
  const int direction = compare(high, low);
  if (direction == 0) throw invalid("lower bound cannot equal upper bound");

  if (compare(value, low) * direction < 0) return Value::from_int(0);
  if (compare(value, high) * direction >= 0) {
    return Value::from_int(narrow_integer<std::int32_t>(call.integer(3) + 1));
  }
  Arena& arena = call.arena();
  const Value scaled =
      multiply(subtract(value, low, arena), from_integer(call.integer(3), arena), arena);
  const Value passed = divide_whole(scaled, subtract(high, low, arena), arena);
  return Value::from_int(to_integer(passed, sizeof(std::int32_t), arena) + 1);
}

}  // namespace

void add_numeric_functions(FunctionRegistry& registry) {
  using enum numeric::Rounding;
  const std::pair<std::string_view, ScalarFunction> unary_functions[] = {
      {"+", [](const Call& call) { return call[0]; }},
      {"-", unary_numeric<numeric::negate>},
      {"@", numeric_abs},
      {"abs", numeric_abs},
      {"sign", numeric_sign},
      {"round", round_numeric<kHalfAwayFromZero>},
      {"trunc", round_numeric<kTowardZero>},
      {"floor", round_numeric<kDown>},
      {"ceil", round_numeric<kUp>},
      {"ceiling", round_numeric<kUp>},
      {"trim_scale", numeric_trim_scale},
      {"sqrt", unary_numeric<numeric::sqrt>},
      {"exp", unary_numeric<numeric::exp>},
      {"ln", unary_numeric<numeric::ln>},
      {"log", numeric_log10},
      {"log10", numeric_log10},
  };
  for (const auto& [name, function] : unary_functions) {
    registry.add(fmt::format("{}(numeric) -> numeric", name), function);
  }

  const std::pair<std::string_view, ScalarFunction> binary_functions[] = {
      {"+", binary_numeric<numeric::add>},
      {"-", binary_numeric<numeric::subtract>},
      {"*", binary_numeric<numeric::multiply>},
      {"/", binary_numeric<numeric::divide>},
      {"%", binary_numeric<numeric::modulo>},
      {"mod", binary_numeric<numeric::modulo>},
      {"div", binary_numeric<numeric::divide_whole>},
      {"^", binary_numeric<numeric::power>},
      {"pow", binary_numeric<numeric::power>},
      {"power", binary_numeric<numeric::power>},
      {"log", binary_numeric<numeric::log>},
  };
  for (const auto& [name, function] : binary_functions) {
    registry.add(fmt::format("{}(numeric, numeric) -> numeric", name), function);
  }

  registry.add("round(numeric, int4) -> numeric", round_numeric<kHalfAwayFromZero>);
  registry.add("trunc(numeric, int4) -> numeric", round_numeric<kTowardZero>);
  registry.add("factorial(int8) -> numeric", numeric_factorial);
  registry.add("width_bucket(numeric, numeric, numeric, int4) -> int4", numeric_width_bucket);
  registry.add("scale(numeric) -> int4", numeric_scale);
  registry.add("min_scale(numeric) -> int4", numeric_min_scale);
}

}  // namespace sw
