// The work is done in fixed point, with guard digits beyond the result's scale.
#include "types/numeric/transcendental.h"

#include <cmath>
#include <numbers>

#include "types/numeric/arithmetic.h"
#include "types/numeric/big_integer.h"

namespace sw::numeric {
namespace {

constexpr int kGuardDigits = 24;
// Results beyond e to this power are refused.
constexpr double kMaxNaturalExponent = 6000;

// The scale for a result of about 10^magnitude.
int scale_for_magnitude(double magnitude, int input_scale) {
  const int wanted = kMinSignificantDigits - static_cast<int>(magnitude);
  return std::min(std::max(wanted, input_scale), kMaxChosenScale);
}

Value round_fixed(const BigInteger& units, int scale, int result_scale, Arena& arena) {
  return from_big(divide_rounding(units, big_power_of_ten(scale - result_scale)), result_scale,
                  arena);
}

// Requires: it is finite and not zero.
double estimate_log10(Value number) {
  const Digits digits = to_digits(number);
  double leading = 0;
  for (int i = 1; i <= 15; ++i) leading = leading * 10 + digits.digit_at(digits.exponent() - i);
  return std::log10(leading) + (digits.exponent() - 15);
}

// Halves the argument until the series converges quickly, then squares as often.
BigInteger fixed_exp(BigInteger x, int scale) {
  const BigInteger one = big_power_of_ten(scale);
  int halvings = 0;
  for (; abs(x) * 64 > one; x /= 2) ++halvings;
  BigInteger sum = one;
  BigInteger term = x;
  for (int n = 2; term != 0; ++n) {
    sum += term;
    term = term * x / one / n;
  }
  for (; halvings > 0; --halvings) sum = sum * sum / one;
  return sum;
}

// Takes square roots until x is near 1, then sums the series of 2 atanh((x - 1) / (x + 1)).
BigInteger fixed_ln(BigInteger x, int scale) {
  const BigInteger one = big_power_of_ten(scale);
  BigInteger factor = 2;
  for (; abs(x - one) * 16 > one; factor *= 2) x = boost::multiprecision::sqrt(x * one);
  BigInteger term = (x - one) * one / (x + one);
  const BigInteger square = term * term / one;
  BigInteger sum = 0;
  for (int n = 1; term != 0; n += 2) {
    sum += term / n;
    term = term * square / one;
  }
  return sum * factor;
}

// Of the number's absolute value. Its power of ten is split off, so that the cost is bounded.
BigInteger ln_to_scale(Value number, int scale) {
  const int shift = to_digits(number).exponent() - 1;
  const BigInteger of_mantissa = fixed_ln(abs(to_big(number, scale - shift)), scale);
  return shift == 0 ? of_mantissa
                    : of_mantissa + fixed_ln(big_power_of_ten(scale + 1), scale) * shift;
}

// About log10(|ln(number)|), as a whole number.
int magnitude_of_ln(Value number, Arena& arena) {
  const double approximate = to_double(number);
  if (approximate < 0.9 || approximate > 1.1) {
    return static_cast<int>(std::log10(std::abs(estimate_log10(number) * std::numbers::ln10)));
  }
  const Value distance = subtract(number, from_integer(1, arena), arena);
  return sign(distance) == 0 ? 0 : to_digits(distance).exponent() - 1;
}

void check_logarithm_argument(Value number) {
  if (sign(number) <= 0 && !is_nan(number)) throw invalid_logarithm(sign(number) == 0);
}

bool is_whole(Value number, Arena& arena) { return compare(round(number, 0, arena), number) == 0; }

// Requires: both are finite, and the base is not zero.
Value power_by_logarithm(Value base, Value exponent, bool is_small_whole, Arena& arena) {
  const double magnitude = estimate_log10(base) * to_double(exponent);
  if (magnitude * std::numbers::ln10 > kMaxNaturalExponent) throw overflow();
  const int input_scale = std::max(scale_of(base), is_small_whole ? 0 : scale_of(exponent));
  const double chosen_magnitude = is_small_whole ? 0 : std::fmax(magnitude, -kMaxChosenScale);
  const int result_scale = scale_for_magnitude(chosen_magnitude, input_scale);
  if (magnitude < -result_scale - 1) return from_small({0, result_scale}, arena);

  const int exponent_digits = std::clamp(to_digits(exponent).exponent(), 0, kMaxChosenScale);
  const int scale =
      result_scale + static_cast<int>(std::fmax(magnitude, 0)) + exponent_digits + kGuardDigits;
  const BigInteger product =
      ln_to_scale(base, scale) * to_big(exponent, scale) / big_power_of_ten(scale);
  // The estimate misses bases very near 1.
  if (abs(product) > big_power_of_ten(scale) * static_cast<int>(kMaxNaturalExponent)) {
    if (product > 0) throw overflow();
    return from_small({0, kMaxChosenScale}, arena);
  }
  const bool is_negative = sign(base) < 0 && to_digits(exponent).digit_at(0) % 2 == 1;
  return round_fixed(fixed_exp(product, scale) * (is_negative ? -1 : 1), scale, result_scale,
                     arena);
}

}  // namespace

Value sqrt_to_scale(Value number, int scale, Arena& arena) {
  const BigInteger root = boost::multiprecision::sqrt(to_big(number, 2 * (scale + 1)));
  return round_fixed(root, scale + 1, scale, arena);
}

Value sqrt(Value number, Arena& arena) {
  if (sign(number) < 0) throw negative_square_root();
  if (!is_finite(number)) return number;
  const int position = sign(number) == 0 ? 0 : floor_divide(to_digits(number).exponent() - 1, 4);
  return sqrt_to_scale(number, scale_for_magnitude(position * 2 + 1, scale_of(number)), arena);
}

Value exp(Value number, Arena& arena) {
  if (!is_finite(number)) return sign(number) < 0 ? from_integer(0, arena) : number;
  const double approximate = to_double(number);
  if (approximate >= kMaxNaturalExponent) throw overflow();
  if (approximate <= -kMaxNaturalExponent) return from_small({0, kMaxChosenScale}, arena);
  const double magnitude = approximate * std::numbers::log10e;
  const int result_scale = scale_for_magnitude(magnitude, scale_of(number));
  const int scale = result_scale + static_cast<int>(std::fmax(magnitude, 0)) + kGuardDigits;
  return round_fixed(fixed_exp(to_big(number, scale), scale), scale, result_scale, arena);
}

Value ln(Value number, Arena& arena) {
  check_logarithm_argument(number);
  if (!is_finite(number)) return number;
  const int result_scale = scale_for_magnitude(magnitude_of_ln(number, arena), scale_of(number));
  const int scale = result_scale + kGuardDigits;
  return round_fixed(ln_to_scale(number, scale), scale, result_scale, arena);
}

Value log(Value base, Value number, Arena& arena) {
  if (!is_finite(base) || !is_finite(number))
    return divide(ln(number, arena), ln(base, arena), arena);
  check_logarithm_argument(base);
  check_logarithm_argument(number);
  const int base_magnitude = magnitude_of_ln(base, arena);
  const int result_scale = scale_for_magnitude(magnitude_of_ln(number, arena) - base_magnitude,
                                               std::max(scale_of(base), scale_of(number)));
  const int scale =
      result_scale + kGuardDigits + 2 * std::clamp(-base_magnitude, 0, kMaxChosenScale);
  const BigInteger divisor = ln_to_scale(base, scale);
  if (divisor == 0) throw SqlError(SqlState::kDivisionByZero, "division by zero");
  const BigInteger dividend = ln_to_scale(number, scale) * big_power_of_ten(result_scale);
  return from_big(divide_rounding(dividend, divisor), result_scale, arena);
}

Value power(Value base, Value exponent, Arena& arena) {
  if (classify(base) == Class::kZero && sign(exponent) < 0) throw invalid_power(true);
  if (sign(base) < 0 && !is_whole(exponent, arena)) throw invalid_power(false);
  if (!is_finite(base) || !is_finite(exponent)) {
    return from_double(std::pow(to_double(base), to_double(exponent)), 1, arena);
  }
  const double count = to_double(exponent);
  const bool is_small_whole = is_whole(exponent, arena) && std::abs(count) <= INT32_MAX;
  // A modest whole power is worked out exactly.
  const int digits = std::max(static_cast<int>(to_digits(base).digits.size()), scale_of(base));
  if (is_small_whole && std::abs(count) * digits <= kMaxWholeDigits &&
      std::abs(count) <= kMaxWholeDigits) {
    const int times = static_cast<int>(std::abs(count));
    BigInteger dividend = pow(to_big(base, scale_of(base)), static_cast<unsigned>(times));
    BigInteger divisor = big_power_of_ten(scale_of(base) * times);
    if (count < 0) dividend.swap(divisor);
    const int scale = scale_for_magnitude(0, scale_of(base));
    return from_big(divide_rounding(dividend * big_power_of_ten(scale), divisor), scale, arena);
  }
  if (sign(base) == 0) return from_small({0, kMinSignificantDigits}, arena);
  return power_by_logarithm(base, exponent, is_small_whole, arena);
}

SqlError negative_square_root() {
  return {SqlState::kInvalidArgumentForPower, "cannot take square root of a negative number"};
}

SqlError invalid_logarithm(bool is_zero) {
  return {SqlState::kInvalidArgumentForLogarithm,
          is_zero ? "cannot take logarithm of zero" : "cannot take logarithm of a negative number"};
}

SqlError invalid_power(bool is_zero) {
  return {SqlState::kInvalidArgumentForPower,
          is_zero ? "zero raised to a negative power is undefined"
                  : "a negative number raised to a non-integer power yields a complex result"};
}

}  // namespace sw::numeric
