// Exact arithmetic on numeric values, with PostgreSQL's choice of the result's scale. All of it
// accepts NaN and the infinities.
#pragma once

#include <optional>

#include "types/numeric/decimal.h"

namespace sw::numeric {

// A scale that is chosen rather than asked for gives this many significant digits, and is at most
// kMaxChosenScale.
inline constexpr int kMinSignificantDigits = 16;
inline constexpr int kMaxChosenScale = 1000;

int compare(Value left, Value right);

Value negate(Value number, Arena& arena);
Value add(Value left, Value right, Arena& arena);
Value subtract(Value left, Value right, Arena& arena);
Value multiply(Value left, Value right, Arena& arena);
Value divide(Value left, Value right, Arena& arena);
// The quotient, truncated to a whole number.
Value divide_whole(Value left, Value right, Arena& arena);
Value modulo(Value left, Value right, Arena& arena);

// Whether sums of squares like this number's fit a numeric without rounding.
bool has_exact_square(Value number);
// Of `count` finite numbers, given their sum, and the sum of the squares of all but `unsquared`.
Value variance(Value sum, Value squares, Row unsquared, std::int64_t count, std::int64_t freedom,
               Arena& arena);

enum class Rounding { kHalfAwayFromZero, kTowardZero, kDown, kUp };

// A negative scale rounds to tens, hundreds and so on.
Value round(Value number, int scale, Arena& arena, Rounding rounding = Rounding::kHalfAwayFromZero);

// Rounds. Throws unless the result fits a signed integer of `width` bytes.
std::int64_t to_integer(Value number, std::size_t width, Arena& arena);
// Gives an infinity or zero if it is out of range.
double to_double(Value number);
Value from_double(double number, int significant_digits, Arena& arena);

}  // namespace sw::numeric
