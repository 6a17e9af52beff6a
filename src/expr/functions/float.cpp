#include <numbers>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"
#include "types/conversion.h"
#include "types/numeric/transcendental.h"
#include "types/ordering.h"

namespace sw {
namespace {

// T is the result's type.
template <typename T>
struct FloatMath {
  static Value add(const Call& call) { return checked(call, left(call) + right(call), true); }
  static Value subtract(const Call& call) { return checked(call, left(call) - right(call), true); }
  static Value multiply(const Call& call) {
    return checked(call, left(call) * right(call), left(call) == 0 || right(call) == 0);
  }
  static Value divide(const Call& call) {
    if (right(call) == 0 && !std::isnan(left(call))) throw division_by_zero();
    return checked(call, left(call) / right(call), left(call) == 0 || std::isinf(right(call)));
  }

 private:
  static T left(const Call& call) { return static_cast<T>(call.real(0)); }
  static T right(const Call& call) { return static_cast<T>(call.real(1)); }
  static Value checked(const Call& call, T result, bool may_be_zero) {
    return checked_float(result, std::isinf(left(call)) || std::isinf(right(call)), may_be_zero);
  }
};

template <typename T>
void add_float_arithmetic(FunctionRegistry& registry, const std::string& operands) {
  registry.add("+" + operands, FloatMath<T>::add);
  registry.add("-" + operands, FloatMath<T>::subtract);
  registry.add("*" + operands, FloatMath<T>::multiply);
  registry.add("/" + operands, FloatMath<T>::divide);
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
  const double bucket = std::floor(count * (value / 2 - low / 2) / (high / 2 - low / 2)) + 1;
  const double clamped = std::fmin(std::fmax(bucket, 0), count + 1);
  return Value::from_int(narrow_integer<std::int32_t>(static_cast<std::int64_t>(clamped)));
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
