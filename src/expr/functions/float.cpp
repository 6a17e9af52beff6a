#include <numbers>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"
#include "types/conversion.h"
#include "types/numeric/transcendental.h"
#include "types/ordering.h"

namespace sw {
namespace {

// T is the result's type.
template <typename T, T (*kOperation)(T, T)>
Value float_arithmetic(const Call& call) {
  return Value::from_double(kOperation(static_cast<T>(call.real(0)), static_cast<T>(call.real(1))));
}

template <typename T>
void add_float_arithmetic(FunctionRegistry& registry, const std::string& operands) {
  registry.add("+" + operands, float_arithmetic<T, checked_sum<T>>);
  registry.add("-" + operands, float_arithmetic<T, checked_difference<T>>);
  registry.add("*" + operands, float_arithmetic<T, checked_product<T>>);
  registry.add("/" + operands, float_arithmetic<T, checked_quotient<T>>);
}

template <double (*kFunction)(double)>
Value apply_to_float(const Call& call) {
  return float_in_domain(kFunction(call.real(0)), call.real(0));
}

template <double (*kLogarithm)(double)>
Value float_logarithm(const Call& call) {
  if (call.real(0) <= 0) throw numeric::invalid_logarithm(call.real(0) == 0);
  return Value::from_double(kLogarithm(call.real(0)));
}

Value float_sqrt(const Call& call) {
  if (call.real(0) < 0) throw numeric::negative_square_root();
  return Value::from_double(std::sqrt(call.real(0)));
}

Value float_exp(const Call& call) {
  const bool is_extreme = std::isinf(call.real(0));
  return checked_float(std::exp(call.real(0)), is_extreme, is_extreme);
}

Value float_power(const Call& call) {
  const double base = call.real(0);
  const double exponent = call.real(1);
  if (base == 0 && exponent < 0) throw numeric::invalid_power(true);
  if (base < 0 && std::floor(exponent) < exponent) throw numeric::invalid_power(false);
  const bool is_extreme = std::isinf(base) || std::isinf(exponent);
  return checked_float(std::pow(base, exponent), is_extreme, is_extreme || base == 0);
}

Value float_width_bucket(const Call& call) {
  const double value = call.real(0);
  const double low = call.real(1);
  const double high = call.real(2);
  const auto count = static_cast<double>(call.integer(3));
  const auto invalid = [](const char* message) {
    return SqlError(SqlState::kInvalidArgumentForWidthBucket, message);
  };
  if (count <= 0) throw invalid("count must be greater than zero");
  if (std::isnan(value)) throw invalid("operand cannot be NaN");
  if (!std::isfinite(low) || !std::isfinite(high))
    throw invalid("lower and upper bounds must be finite");
  if (low == high) throw invalid("lower bound cannot equal upper bound");
  const bool is_before = low < high ? value < low : value > low;
  const bool is_past = low < high ? value >= high : value <= high;
  if (is_before) return Value::from_int(0);
  if (is_past) return Value::from_int(narrow_integer<std::int32_t>(call.integer(3) + 1));
  // Scaling by a power of two is exact, and keeps the differences and their product finite.
  const double scale = std::fmax(std::abs(low), std::abs(high)) > 0x1p900 ? 0x1p-64 : 1;
  const double passed = count * (value * scale - low * scale) / (high * scale - low * scale);
  return Value::from_int(static_cast<std::int64_t>(std::fmin(std::floor(passed) + 1, count)));
}

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

Value float_degrees(const Call& call) {
  return checked_float(call.real(0) / kRadiansPerDegree, std::isinf(call.real(0)));
}

Value float_radians(const Call& call) {
  return checked_float(call.real(0) * kRadiansPerDegree, true, call.real(0) == 0);
}

double cotangent(double angle) { return 1 / std::tan(angle); }
double float_sign(double number) { return three_way(number, 0.0); }

}  // namespace

void add_float_functions(FunctionRegistry& registry) {
  add_float_arithmetic<float>(registry, "(float4, float4) -> float4");
  add_float_arithmetic<double>(registry, "(float4, float8) -> float8");
  add_float_arithmetic<double>(registry, "(float8, float4) -> float8");
  add_float_arithmetic<double>(registry, "(float8, float8) -> float8");
  for (const std::string unary : {"(float4) -> float4", "(float8) -> float8"}) {
    registry.add("+" + unary, [](const Call& call) { return call[0]; });
    registry.add("-" + unary, [](const Call& call) { return Value::from_double(-call.real(0)); });
    registry.add("@" + unary, apply_to_float<std::fabs>);
    registry.add("abs" + unary, apply_to_float<std::fabs>);
  }

  const std::pair<std::string_view, ScalarFunction> unary_functions[] = {
      {"round", apply_to_float<std::rint>},
      {"trunc", apply_to_float<std::trunc>},
      {"floor", apply_to_float<std::floor>},
      {"ceil", apply_to_float<std::ceil>},
      {"ceiling", apply_to_float<std::ceil>},
      {"sign", apply_to_float<float_sign>},
      {"sqrt", float_sqrt},
      {"|/", float_sqrt},
      {"cbrt", apply_to_float<std::cbrt>},
      {"||/", apply_to_float<std::cbrt>},
      {"exp", float_exp},
      {"ln", float_logarithm<std::log>},
      {"log", float_logarithm<std::log10>},
      {"log10", float_logarithm<std::log10>},
      {"degrees", float_degrees},
      {"radians", float_radians},
      {"sin", apply_to_float<std::sin>},
      {"cos", apply_to_float<std::cos>},
      {"tan", apply_to_float<std::tan>},
      {"cot", apply_to_float<cotangent>},
      {"asin", apply_to_float<std::asin>},
      {"acos", apply_to_float<std::acos>},
      {"atan", apply_to_float<std::atan>},
      {"sinh", apply_to_float<std::sinh>},
      {"cosh", apply_to_float<std::cosh>},
      {"tanh", apply_to_float<std::tanh>},
      {"asinh", apply_to_float<std::asinh>},
      {"acosh", apply_to_float<std::acosh>},
      {"atanh", apply_to_float<std::atanh>},
  };
  for (const auto& [name, function] : unary_functions) {
    registry.add(fmt::format("{}(float8) -> float8", name), function);
  }
  for (const std::string name : {"^", "pow", "power"}) {
    registry.add(name + "(float8, float8) -> float8", float_power);
  }
  registry.add("atan2(float8, float8) -> float8", [](const Call& call) {
    return Value::from_double(std::atan2(call.real(0), call.real(1)));
  });
  registry.add("pi() -> float8", [](const Call&) { return Value::from_double(std::numbers::pi); });
  registry.add("width_bucket(float8, float8, float8, int4) -> int4", float_width_bucket);
}

}  // namespace sw
