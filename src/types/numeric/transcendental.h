// Roots, logarithms and powers of numeric values, with at least sixteen significant digits.
#pragma once

#include "types/numeric/decimal.h"

namespace sw::numeric {

Value sqrt(Value number, Arena& arena);
// Requires: it is finite and not negative.
Value sqrt_to_scale(Value number, int scale, Arena& arena);
Value exp(Value number, Arena& arena);
Value ln(Value number, Arena& arena);
Value log(Value base, Value number, Arena& arena);
Value power(Value base, Value exponent, Arena& arena);

// Throws 22003 if `number` is negative, or too large.
Value factorial(std::int64_t number, Arena& arena);

// Errors that floating point shares.
SqlError negative_square_root();
SqlError invalid_logarithm(bool is_zero);
SqlError invalid_power(bool is_zero);

}  // namespace sw::numeric
