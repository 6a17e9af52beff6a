// The work is done in fixed point, with guard digits beyond the result's scale.
#include "types/numeric/transcendental.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "types/numeric/arithmetic.h"
#include "types/numeric/big_integer.h"

namespace sw::numeric {
namespace {

constexpr SqlState kInvalidArgumentForLogarithm = sql_state("2201E");
constexpr SqlState kInvalidArgumentForPower = sql_state("2201F");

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

// Rounds down. Newton's method doubles the correct bits at each step, so it starts from the root of
// the upper half; Boost's own finds one bit at a time, which takes seconds for a long number.
BigInteger whole_sqrt(const BigInteger& number) {
  if (number <= UINT64_MAX) return boost::multiprecision::sqrt(number);
  const auto shift = static_cast<unsigned>(msb(number) / 4);
  BigInteger root = (whole_sqrt(number >> (2 * shift)) + 1) << shift;
  while (root * root > number) root = (root + number / root) >> 1;
  return root;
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
  for (; abs(x - one) * 16 > one; factor *= 2) x = whole_sqrt(x * one);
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
  // A number just below 1 stays whole, since the series converges at once there.
  const int exponent = to_digits(number).exponent();
  const int shift = exponent == 0 ? 0 : exponent - 1;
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

bool is_odd(Value whole) { return to_digits(whole).digit_at(0) % 2 == 1; }

// One of the two is NaN or an infinity. C's rules hold, so each becomes a double that is of its
// class: a rounded one could be 0, 1 or even where the number is not.
Value special_power(Value base, Value exponent, Arena& arena) {
  const Value one = from_integer(1, arena);
  double small_base = to_double(base);
  if (is_finite(base) && sign(base) != 0) {
    const int order = compare(sign(base) < 0 ? negate(base, arena) : base, one);
    small_base = std::ldexp(sign(base), order);
  }
  double small_exponent = to_double(exponent);
  if (is_finite(exponent)) small_exponent = sign(exponent) * (is_odd(exponent) ? 1 : 2);
  return from_double(std::pow(small_base, small_exponent), 1, arena);
}

// mantissa * 2^shift, which keeps only the leading bits of a product.
struct BinaryFloat {
  void multiply(const BinaryFloat& other, unsigned kept_bits) {
    shift += other.shift;
    mantissa *= other.mantissa;
    const auto bits = static_cast<unsigned>(msb(mantissa));
    if (bits <= kept_bits) return;
    mantissa >>= bits - kept_bits;
    shift += bits - kept_bits;
  }

  BigInteger mantissa;
  std::int64_t shift = 0;
};

// By squaring. Exact while the power has at most `kept_bits`.
BinaryFloat truncated_power(BigInteger base, std::int64_t count, unsigned kept_bits) {
  BinaryFloat result{1};
  for (BinaryFloat square{std::move(base)}; count > 0; count /= 2) {
    if (count % 2 == 1) result.multiply(square, kept_bits);
    if (count > 1) square.multiply(BinaryFloat(square), kept_bits);
  }
  return result;
}

// Requires: the base is finite and not zero, and `count` fits 32 bits.
Value whole_power(Value base, std::int64_t count, Arena& arena) {
  const int scale = scale_for_magnitude(0, scale_of(base));
  const double magnitude = estimate_log10(base) * static_cast<double>(count);
  if (magnitude > kMaxWholeDigits + 1) throw overflow();
  if (magnitude < -scale - 2) return from_small({0, scale}, arena);

  // A result that lies halfway between two roundings has few digits, and so comes out exact.
  const double digits = std::fmax(magnitude, 0) + 2 * (scale + kGuardDigits);
  const auto kept_bits = static_cast<unsigned>(digits * std::numbers::ln10 / std::numbers::ln2);
  BinaryFloat dividend =
      truncated_power(abs(to_big(base, scale_of(base))), std::abs(count), kept_bits);
  BinaryFloat divisor =
      truncated_power(big_power_of_ten(scale_of(base)), std::abs(count), kept_bits);
  if (count < 0) std::swap(dividend, divisor);
  const std::int64_t shift = dividend.shift - divisor.shift;
  (shift > 0 ? dividend : divisor).mantissa <<= static_cast<unsigned>(std::abs(shift));
  const BigInteger units =
      divide_rounding(dividend.mantissa * big_power_of_ten(scale), divisor.mantissa);
  return from_big(sign(base) < 0 && count % 2 != 0 ? -units : units, scale, arena);
}

// About log10(|base ^ exponent|). Requires: both are finite, and the base is not zero.
double magnitude_of_power(Value base, Value exponent, Arena& arena) {
  const Value size = sign(base) < 0 ? negate(base, arena) : base;
  const Value excess = subtract(size, from_integer(1, arena), arena);
  const double small_excess = to_double(excess);
  if (std::abs(small_excess) > 1e-6) return estimate_log10(base) * to_double(exponent);
  // A double would lose the digits that tell this base from 1. ln(1 + x) is about x - x * x / 2.
  return to_double(multiply(excess, exponent, arena)) * (1 - small_excess / 2) *
         std::numbers::log10e;
}

// Requires: both are finite, and the base is not zero.
Value power_by_logarithm(Value base, Value exponent, Arena& arena) {
  const double magnitude = magnitude_of_power(base, exponent, arena);
  if (magnitude * std::numbers::ln10 > kMaxNaturalExponent) throw overflow();
  const int result_scale = scale_for_magnitude(std::fmax(magnitude, -kMaxChosenScale),
                                               std::max(scale_of(base), scale_of(exponent)));
  if (magnitude < -result_scale - 1) return from_small({0, result_scale}, arena);

  const int scale = result_scale + static_cast<int>(std::fmax(magnitude, 0)) + kGuardDigits;
  // The exponent multiplies the logarithm's error.
  const int ln_scale = scale + std::max(to_digits(exponent).exponent(), 0);
  const BigInteger product =
      ln_to_scale(base, ln_scale) * to_big(exponent, scale) / big_power_of_ten(ln_scale);
  const bool is_negative = sign(base) < 0 && is_odd(exponent);
  return round_fixed(fixed_exp(product, scale) * (is_negative ? -1 : 1), scale, result_scale,
                     arena);
}

}  // namespace

Value sqrt_to_scale(Value number, int scale, Arena& arena) {
  const BigInteger root = whole_sqrt(to_big(number, 2 * (scale + 1)));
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
  if (is_nan(base) || is_nan(number)) return nan();
  check_logarithm_argument(base);
  check_logarithm_argument(number);
  if (!is_finite(base)) return is_finite(number) ? from_integer(0, arena) : nan();
  if (!is_finite(number)) return number;
  const int base_magnitude = magnitude_of_ln(base, arena);
  // The work grows with the cube of the digits that it takes.
  if (base_magnitude < -2 * kMaxChosenScale) {
    throw unsupported("a logarithm to a base within 1e-2000 of 1");
  }
  const int result_scale = scale_for_magnitude(magnitude_of_ln(number, arena) - base_magnitude,
                                               std::max(scale_of(base), scale_of(number)));
  const int scale = result_scale + kGuardDigits + 2 * std::max(-base_magnitude, 0);
  const BigInteger divisor = ln_to_scale(base, scale);
  if (divisor == 0) throw SqlError(SqlState::kDivisionByZero, "division by zero");
  const BigInteger dividend = ln_to_scale(number, scale) * big_power_of_ten(result_scale);
  return from_big(divide_rounding(dividend, divisor), result_scale, arena);
}

Value power(Value base, Value exponent, Arena& arena) {
  if (classify(base) == Class::kZero && sign(exponent) < 0) throw invalid_power(true);
  if (sign(base) < 0 && !is_whole(exponent, arena)) throw invalid_power(false);
  if (!is_finite(base) || !is_finite(exponent)) return special_power(base, exponent, arena);

  const bool is_small_whole = is_whole(exponent, arena) && to_double(exponent) >= INT32_MIN &&
                              to_double(exponent) <= INT32_MAX;
  if (sign(base) == 0) {
    const int scale = scale_for_magnitude(0, is_small_whole ? scale_of(base) : 0);
    return round(from_integer(sign(exponent) == 0 ? 1 : 0, arena), scale, arena);
  }
  if (!is_small_whole) return power_by_logarithm(base, exponent, arena);
  return whole_power(base, to_integer(exponent, sizeof(std::int32_t), arena), arena);
}

Value factorial(std::int64_t number, Arena& arena) {
  // The last whose factorial has few enough digits.
  constexpr std::int64_t kLargest = 32177;
  if (number < 0) {
    throw SqlError(SqlState::kNumericValueOutOfRange,
                   "factorial of a negative number is undefined");
  }
  if (number > kLargest) throw overflow();
  BigInteger product = 1;
  for (std::int64_t factor = 2; factor <= number; ++factor) product *= factor;
  return from_big(product, 0, arena);
}

SqlError negative_square_root() {
  return {kInvalidArgumentForPower, "cannot take square root of a negative number"};
}

SqlError invalid_logarithm(bool is_zero) {
  return {kInvalidArgumentForLogarithm,
          is_zero ? "cannot take logarithm of zero" : "cannot take logarithm of a negative number"};
}

SqlError invalid_power(bool is_zero) {
  return {kInvalidArgumentForPower,
          is_zero ? "zero raised to a negative power is undefined"
                  : "a negative number raised to a non-integer power yields a complex result"};
}

}  // namespace sw::numeric
