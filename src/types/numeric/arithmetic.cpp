#include "types/numeric/arithmetic.h"

#include <charconv>
#include <cmath>

#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/numeric/big_integer.h"
#include "types/ordering.h"

namespace sw::numeric {
namespace {

// Two small numbers, brought to one scale.
struct AlignedPair {
  Int128 left;
  Int128 right;
  int scale;
};

std::optional<AlignedPair> align_small(Value left, Value right) {
  std::optional<Small> a = to_small(left);
  std::optional<Small> b = to_small(right);
  if (!a || !b) return std::nullopt;
  const int scale = std::max(a->scale, b->scale);
  if (!a->rescale(scale) || !b->rescale(scale)) return std::nullopt;
  return AlignedPair{a->units, b->units, scale};
}

int common_scale(Value left, Value right) { return std::max(scale_of(left), scale_of(right)); }

// The result of a division that involves zero, NaN or an infinity, if this one does.
std::optional<Value> special_quotient(Value left, Value right, Arena& arena) {
  if (is_nan(left) || is_nan(right)) return nan();
  if (sign(right) == 0) throw division_by_zero();
  if (!is_finite(left)) return is_finite(right) ? infinity(sign(left) * sign(right)) : nan();
  if (!is_finite(right)) return from_integer(0, arena);
  return std::nullopt;
}

// Where a number starts, counted in groups of four digits from the point, and that group's value.
std::pair<int, int> leading_group(const Digits& digits) {
  if (digits.digits.empty()) return {0, 0};
  const int position = floor_divide(digits.exponent() - 1, 4);
  int group = 0;
  for (int place = 3; place >= 0; --place)
    group = group * 10 + digits.digit_at(position * 4 + place);
  return {position, group};
}

int quotient_scale(const Digits& left, const Digits& right) {
  const auto [left_position, left_group] = leading_group(left);
  const auto [right_position, right_group] = leading_group(right);
  const int position = left_position - right_position - (left_group <= right_group ? 1 : 0);
  const int scale = std::max({kMinSignificantDigits - position * 4, left.scale, right.scale});
  return std::min(scale, kMaxChosenScale);
}

bool rounds_away(Rounding rounding, bool negative, bool drops_any, bool drops_half) {
  if (rounding == Rounding::kHalfAwayFromZero) return drops_half;
  return drops_any && rounding == (negative ? Rounding::kDown : Rounding::kUp);
}

Value round_digits(Digits number, int scale, Rounding rounding, Arena& arena) {
  if (scale >= number.scale) {
    number.digits.append(scale - number.scale, '0');
  } else {
    const int kept = std::max(number.exponent() + scale, 0);
    const bool is_away =
        rounds_away(rounding, number.negative, std::ssize(number.significant()) > kept,
                    number.digit_at(-scale - 1) >= 5);
    number.digits.resize(kept);
    if (is_away) {
      number.digits.insert(0, 1, '0');
      auto digit = number.digits.rbegin();
      for (; *digit == '9'; ++digit) *digit = '0';
      ++*digit;
    }
  }
  number.scale = scale;
  return from_digits(std::move(number), arena);
}

}  // namespace

BigInteger big_power_of_ten(int exponent) {
  if (exponent <= kMaxSmallDigits) return power_of_ten(exponent);
  return pow(BigInteger(10), static_cast<unsigned>(exponent));
}

BigInteger to_big(Value number, int scale) {
  BigInteger units;
  if (const std::optional<Small> small = to_small(number)) {
    units = small->units;
  } else {
    const Digits digits = to_digits(number);
    units = BigInteger(digits.digits);
    if (digits.negative) units = -units;
  }
  const int shift = scale - scale_of(number);
  return shift >= 0 ? units * big_power_of_ten(shift) : units / big_power_of_ten(-shift);
}

Value from_big(const BigInteger& units, int scale, Arena& arena) {
  const BigInteger size = abs(units);
  if (scale >= 0 && size < power_of_ten(kMaxSmallDigits)) {
    const auto small = size.convert_to<Int128>();
    return from_small({units < 0 ? -small : small, scale}, arena);
  }
  return from_digits({units < 0, size.str(), scale}, arena);
}

BigInteger divide_rounding(const BigInteger& dividend, const BigInteger& divisor) {
  const BigInteger size = (abs(dividend) * 2 + abs(divisor)) / (abs(divisor) * 2);
  return (dividend < 0) != (divisor < 0) ? -size : size;
}

int compare(Value left, Value right) {
  if (const auto pair = align_small(left, right)) return three_way(pair->left, pair->right);
  const int by_class = three_way(classify(left), classify(right));
  if (by_class != 0 || !is_finite(left)) return by_class;

  const Digits a = to_digits(left);
  const Digits b = to_digits(right);
  const int by_size = a.exponent() != b.exponent() ? three_way(a.exponent(), b.exponent())
                                                   : three_way(a.significant(), b.significant());
  return by_size * sign(left);
}

Value negate(Value number, Arena& arena) {
  if (const auto small = to_small(number)) return from_small({-small->units, small->scale}, arena);
  if (!is_finite(number)) return is_nan(number) ? number : infinity(-sign(number));
  Digits digits = to_digits(number);
  digits.negative = !digits.negative;
  return from_digits(std::move(digits), arena);
}

Value add(Value left, Value right, Arena& arena) {
  if (const auto pair = align_small(left, right)) {
    Small sum{.scale = pair->scale};
    if (!__builtin_add_overflow(pair->left, pair->right, &sum.units)) return from_small(sum, arena);
  }
  if (!is_finite(left)) return is_finite(right) || compare(left, right) == 0 ? left : nan();
  if (!is_finite(right)) return right;
  const int scale = common_scale(left, right);
  return from_big(to_big(left, scale) + to_big(right, scale), scale, arena);
}

Value subtract(Value left, Value right, Arena& arena) {
  return add(left, negate(right, arena), arena);
}

Value multiply(Value left, Value right, Arena& arena) {
  const std::optional<Small> a = to_small(left);
  const std::optional<Small> b = to_small(right);
  if (a && b && a->scale + b->scale <= kMaxScale) {
    Small product{.scale = a->scale + b->scale};
    if (!__builtin_mul_overflow(a->units, b->units, &product.units)) {
      return from_small(product, arena);
    }
  }
  if (!is_finite(left) || !is_finite(right)) {
    const int product_sign = sign(left) * sign(right);
    return product_sign == 0 ? nan() : infinity(product_sign);
  }
  const BigInteger product = to_big(left, scale_of(left)) * to_big(right, scale_of(right));
  const int exact_scale = scale_of(left) + scale_of(right);
  const int scale = std::min(exact_scale, kMaxScale);
  return from_big(divide_rounding(product, big_power_of_ten(exact_scale - scale)), scale, arena);
}

Value divide(Value left, Value right, Arena& arena) {
  if (const auto special = special_quotient(left, right, arena)) return *special;
  const int scale = quotient_scale(to_digits(left), to_digits(right));
  const int common = common_scale(left, right);
  return from_big(divide_rounding(to_big(left, common + scale), to_big(right, common)), scale,
                  arena);
}

Value divide_whole(Value left, Value right, Arena& arena) {
  if (const auto special = special_quotient(left, right, arena)) return *special;
  const int scale = common_scale(left, right);
  return from_big(to_big(left, scale) / to_big(right, scale), 0, arena);
}

Value modulo(Value left, Value right, Arena& arena) {
  if (special_quotient(left, right, arena)) return is_finite(left) && !is_nan(right) ? left : nan();
  const int scale = common_scale(left, right);
  return from_big(to_big(left, scale) % to_big(right, scale), scale, arena);
}

bool has_exact_square(Value number) {
  if (scale_of(number) > kMaxScale / 2) return false;
  // A stored digit takes a byte, and a sum of 2^63 squares has 19 digits more than each.
  return std::ssize(number.as_bytes()) <= (kMaxWholeDigits - 19) / 2;
}

Value variance(Value sum, Value squares, Row unsquared, std::int64_t count, std::int64_t freedom,
               Arena& arena) {
  const int scale = scale_of(sum);
  BigInteger all_squares = to_big(squares, 2 * scale);
  for (const Value number : unsquared) all_squares += pow(to_big(number, scale), 2);
  const BigInteger spread = all_squares * count - pow(to_big(sum, scale), 2);
  if (spread == 0) return from_integer(0, arena);

  const BigInteger divisor = BigInteger(count) * freedom;
  const int result_scale =
      quotient_scale({.digits = spread.str(), .scale = 2 * scale}, {.digits = divisor.str()});
  return from_big(divide_rounding(spread * big_power_of_ten(result_scale),
                                  divisor * big_power_of_ten(2 * scale)),
                  result_scale, arena);
}

Value round(Value number, int scale, Arena& arena, Rounding rounding) {
  if (!is_finite(number) || scale == scale_of(number)) return number;
  scale = std::clamp(scale, -kMaxWholeDigits - 1, kMaxScale);
  if (std::optional<Small> small = to_small(number); small && scale >= 0) {
    const int dropped = small->scale - scale;
    if (dropped <= 0 && small->rescale(scale)) return from_small(*small, arena);
    if (dropped > 0 && dropped <= kMaxSmallDigits) {
      const Int128 unit = power_of_ten(dropped);
      const int direction = small->units < 0 ? -1 : 1;
      const Int128 rest = small->units % unit * direction;
      const bool is_away = rounds_away(rounding, direction < 0, rest != 0, rest >= unit / 2);
      return from_small({small->units / unit + (is_away ? direction : 0), scale}, arena);
    }
  }
  return round_digits(to_digits(number), scale, rounding, arena);
}

std::int64_t to_integer(Value number, std::size_t width, Arena& arena) {
  if (!is_finite(number)) {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format("cannot convert {} to integer", is_nan(number) ? "NaN" : "infinity"));
  }
  const std::optional<Small> whole = to_small(round(number, 0, arena));
  const Int128 limit = Int128{1} << (8 * width - 1);
  if (!whole || whole->units >= limit || whole->units < -limit) throw_integer_out_of_range(width);
  return static_cast<std::int64_t>(whole->units);
}

double to_double(Value number) {
  const std::string text = to_text(*numeric_type(), number);
  double result = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), result).ec == std::errc()) {
    return result;
  }
  return to_digits(number).exponent() > 0 ? sign(number) * HUGE_VAL : 0;
}

Value from_double(double number, int significant_digits, Arena& arena) {
  if (std::isnan(number)) return nan();
  return numeric_type()->parse_text(fmt::format("{:.{}g}", number, significant_digits), {}, arena);
}

}  // namespace sw::numeric
