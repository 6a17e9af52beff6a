// Floating-point results are errors where IEEE 754 would quietly give an infinity or a zero.
#pragma once

#include <cmath>
#include <concepts>

#include "base/sql_error.h"
#include "types/conversion.h"
#include "types/value.h"

namespace sw {

// The flags say whether the operands justify such a result.
inline Value checked_float(double result, bool may_be_infinite, bool may_be_zero = true) {
  if (std::isinf(result) && !may_be_infinite) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "value out of range: overflow");
  }
  if (result == 0 && !may_be_zero) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "value out of range: underflow");
  }
  return Value::from_double(result);
}

template <std::floating_point T>
T checked_sum(T left, T right) {
  checked_float(left + right, std::isinf(left) || std::isinf(right));
  return left + right;
}

template <std::floating_point T>
T checked_difference(T left, T right) {
  checked_float(left - right, std::isinf(left) || std::isinf(right));
  return left - right;
}

template <std::floating_point T>
T checked_product(T left, T right) {
  checked_float(left * right, std::isinf(left) || std::isinf(right), left == 0 || right == 0);
  return left * right;
}

template <std::floating_point T>
T checked_quotient(T left, T right) {
  if (right == 0 && !std::isnan(left)) throw division_by_zero();
  checked_float(left / right, std::isinf(left), left == 0 || std::isinf(right));
  return left / right;
}

// For a function that gives NaN outside its domain.
inline Value float_in_domain(double result, double argument) {
  if (std::isnan(result) && !std::isnan(argument)) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "input is out of range");
  }
  return Value::from_double(result);
}

}  // namespace sw
