// The stored form of numeric: an integer, and a scale that says how many of its digits follow the
// point. 1.0 and 1.00 are equal, but are spelled differently.
//
// A byte gives the kind. For a finite number the scale follows as a varint, and then the integer:
// up to 38 digits in as few two's-complement bytes as it needs, and anything longer in ASCII.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/scalar/integer.h"
#include "types/value.h"

namespace sw::numeric {

inline constexpr int kMaxSmallDigits = 38;
inline constexpr int kMaxScale = 16383;
inline constexpr int kMaxWholeDigits = 131072;

// In the order in which they sort.
enum class Class : std::uint8_t {
  kMinusInfinity = 1,
  kNegative,
  kZero,
  kPositive,
  kInfinity,
  kNan,
};

Class classify(Value number);
bool is_finite(Value number);
inline bool is_nan(Value number) { return classify(number) == Class::kNan; }
// -1, 0 or 1. Zero for NaN.
int sign(Value number);
// Zero unless it is finite.
int scale_of(Value number);

// For NaN and the infinities.
Value make_special(Class which);
inline Value nan() { return make_special(Class::kNan); }
inline Value infinity(int sign) {
  return make_special(sign < 0 ? Class::kMinusInfinity : Class::kInfinity);
}

// The form in which most arithmetic is done: units / 10^scale.
struct Small {
  Int128 units = 0;
  int scale = 0;

  // Raises the scale. Returns false, and changes nothing, if the units would overflow.
  bool rescale(int new_scale);
};

// Requires: exponent <= kMaxSmallDigits.
Int128 power_of_ten(int exponent);

// Nullopt if it is too long, or is not finite.
std::optional<Small> to_small(Value number);
Value from_small(Small number, Arena& arena);
inline Value from_integer(Int128 number, Arena& arena) { return from_small({number, 0}, arena); }

// The form that fits every finite number.
struct Digits {
  bool negative = false;
  // No leading zeros, so zero has none at all.
  std::string digits;
  int scale = 0;

  // The number is 0.digits times ten to this power.
  int exponent() const { return static_cast<int>(digits.size()) - scale; }
  // The digit that counts 10^place.
  int digit_at(int place) const;
  std::string_view significant() const;
};

// Requires: it is finite.
Digits to_digits(Value number);
// Allows leading zeros and a negative scale. Throws 22003 if the number is too long to store.
Value from_digits(Digits number, Arena& arena);

SqlError overflow();

}  // namespace sw::numeric
