// Trigonometry in degrees, which is exact at the angles whose sines are 0, 1/2 and 1.
#include <cmath>
#include <numbers>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"

namespace sw {
namespace {

// Each result is scaled by the computed value at one of those angles, which makes that angle exact.
// Angles are split where PostgreSQL splits them, so that the last digits agree.
constexpr double kDegree = std::numbers::pi / 180;

double sine_up_to_30(double angle) {
  return std::sin(angle * kDegree) / std::sin(30 * kDegree) / 2;
}

double cosine_up_to_60(double angle) {
  return 1 - (1 - std::cos(angle * kDegree)) / (1 - std::cos(60 * kDegree)) / 2;
}

double sine_of_degrees(double angle) {
  const double turned = std::remainder(std::fmod(angle, 360), 360);
  const double acute = std::abs(turned) > 90 ? 180 - std::abs(turned) : std::abs(turned);
  const double sine = acute <= 30 ? sine_up_to_30(acute) : cosine_up_to_60(90 - acute);
  return std::copysign(sine, turned);
}

double cosine_of_degrees(double angle) {
  const double turned = std::abs(std::remainder(angle, 360));
  const double acute = turned > 90 ? 180 - turned : turned;
  const double cosine = acute <= 60 ? cosine_up_to_60(acute) : sine_up_to_30(90 - acute);
  return turned > 90 ? -cosine : cosine;
}

// Adding zero turns a negative zero into a positive one.
double tangent_of_degrees(double angle) {
  return sine_of_degrees(angle) / cosine_of_degrees(angle) /
             (sine_of_degrees(45) / cosine_of_degrees(45)) +
         0.0;
}

double cotangent_of_degrees(double angle) {
  return cosine_of_degrees(angle) / sine_of_degrees(angle) /
             (cosine_of_degrees(45) / sine_of_degrees(45)) +
         0.0;
}

double arc_cosine_up_to_60(double cosine) { return std::acos(cosine) / std::acos(0.5) * 60; }

double arc_sine_in_degrees(double sine) {
  if (std::abs(sine) <= 0.5) return std::asin(sine) / std::asin(0.5) * 30;
  return std::copysign(90 - arc_cosine_up_to_60(std::abs(sine)), sine);
}

double arc_cosine_in_degrees(double cosine) {
  return cosine > 0.5 ? arc_cosine_up_to_60(cosine) : 90 - arc_sine_in_degrees(cosine);
}

double in_degrees(double radians) { return radians / std::atan(1.0) * 45; }
double arc_tangent_in_degrees(double tangent) { return in_degrees(std::atan(tangent)); }

template <double (*kFunction)(double)>
Value apply_in_degrees(const Call& call) {
  return float_in_domain(kFunction(call.real(0)), call.real(0));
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
    return Value::from_double(in_degrees(std::atan2(call.real(0), call.real(1))));
  });
}

}  // namespace sw
