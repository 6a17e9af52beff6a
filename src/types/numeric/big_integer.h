// Integers of any length, for what does not fit 128 bits. Slow to compile: include it sparingly.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "types/numeric/decimal.h"

namespace sw::numeric {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

BigInteger big_power_of_ten(int exponent);

// A finite number times 10^scale, truncated.
BigInteger to_big(Value number, int scale);
Value from_big(const BigInteger& units, int scale, Arena& arena);

// Rounds half away from zero.
BigInteger divide_rounding(const BigInteger& dividend, const BigInteger& divisor);

}  // namespace sw::numeric
