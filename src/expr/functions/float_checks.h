// Floating-point results are errors where IEEE 754 would quietly give an infinity or a zero.
#pragma once

#include <cmath>

#include "base/sql_error.h"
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

// For a function that gives NaN outside its domain.
inline Value float_in_domain(double result, double argument) {
  if (std::isnan(result) && !std::isnan(argument)) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "input is out of range");
  }
  return Value::from_double(result);
}

}  // namespace sw
