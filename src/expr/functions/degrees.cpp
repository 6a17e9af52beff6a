// Trigonometry in degrees, which is exact at the angles whose sines are 0, 1/2 and 1.
#include <cmath>
#include <numbers>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"

namespace sw {
namespace {

// The extra bits of a long double absorb the error in pi, so that rounding gives exact results.
constexpr long double kDegree = std::numbers::pi_v<long double> / 180;

long double sine_of_degrees(long double angle) {
  angle = std::remainder(angle, 360.0L);
  if (std::abs(angle) > 90) angle = std::copysign(180.0L, angle) - angle;
  return std::sin(angle * kDegree);
}

long double cosine_of_degrees(long double angle) {
  return sine_of_degrees(90 - std::abs(std::remainder(angle, 360.0L)));
}

// Adding zero turns a negative zero into a positive one.
long double tangent_of_degrees(long double angle) {
  return sine_of_degrees(angle) / cosine_of_degrees(angle) + 0.0L;
}

long double cotangent_of_degrees(long double angle) {
  return cosine_of_degrees(angle) / sine_of_degrees(angle) + 0.0L;
}

long double arc_sine_in_degrees(long double sine) { return std::asin(sine) / kDegree; }
long double arc_cosine_in_degrees(long double cosine) { return std::acos(cosine) / kDegree; }
long double arc_tangent_in_degrees(long double tangent) { return std::atan(tangent) / kDegree; }

template <long double (*kFunction)(long double)>
Value apply_in_degrees(const Call& call) {
  return float_in_domain(static_cast<double>(kFunction(call.real(0))), call.real(0));
}

}  // namespace

void add_degree_functions(FunctionRegistry& registry) {
  registry.add("sind(float8) -> float8", apply_in_degrees<sine_of_degrees>);
  registry.add("cosd(float8) -> float8", apply_in_degrees<cosine_of_degrees>);
  registry.add("tand(float8) -> float8", apply_in_degrees<tangent_of_degrees>);
  registry.add("cotd(float8) -> float8", apply_in_degrees<cotangent_of_degrees>);
  registry.add("asind(float8) -> float8", apply_in_degrees<arc_sine_in_degrees>);
  registry.add("acosd(float8) -> float8", apply_in_degrees<arc_cosine_in_degrees>);
  registry.add("atand(float8) -> float8", apply_in_degrees<arc_tangent_in_degrees>);
  registry.add("atan2d(float8, float8) -> float8", [](const Call& call) {
    const long double angle = std::atan2(static_cast<long double>(call.real(0)), call.real(1));
    return Value::from_double(static_cast<double>(angle / kDegree));
  });
}

}  // namespace sw
