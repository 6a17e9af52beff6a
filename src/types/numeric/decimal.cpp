#include "types/numeric/decimal.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace sw::numeric {
namespace {

// The first stored byte is one of these, or the Class of a number that is not finite.
constexpr char kSmallKind = 0;
constexpr char kLongNegativeKind = static_cast<char>(Class::kNegative);
constexpr char kLongPositiveKind = static_cast<char>(Class::kPositive);

constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxSmallDigits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

char kind_of(Value number) { return ByteReader(number.as_bytes()).fixed<char>(); }

Digits small_to_digits(Small number) {
  Digits result{.negative = number.units < 0, .scale = number.scale};
  if (number.units == 0) return result;
  // Dividing 128 bits is slow, and few numbers need it.
  const auto narrow = static_cast<std::int64_t>(number.units);
  result.digits =
      narrow == number.units ? fmt::format_int(narrow).str() : fmt::to_string(number.units);
  if (result.negative) result.digits.erase(0, 1);
  return result;
}

}  // namespace

Class classify(Value number) {
  const std::optional<Small> small = to_small(number);
  if (!small) return static_cast<Class>(kind_of(number));
  if (small->units == 0) return Class::kZero;
  return small->units < 0 ? Class::kNegative : Class::kPositive;
}

bool is_finite(Value number) {
  const char kind = kind_of(number);
  return kind == kSmallKind || kind == kLongNegativeKind || kind == kLongPositiveKind;
}

int sign(Value number) {
  const Class found = classify(number);
  if (found == Class::kZero || found == Class::kNan) return 0;
  return found < Class::kZero ? -1 : 1;
}

int scale_of(Value number) {
  if (!is_finite(number)) return 0;
  return static_cast<int>(ByteReader(number.as_bytes().substr(1)).varint());
}

Value make_special(Class which) {
  static constexpr char kKinds[] = {0, 1, 2, 3, 4, 5, 6};
  return Value::from_bytes({&kKinds[static_cast<int>(which)], 1});
}

bool Small::rescale(int new_scale) {
  if (new_scale == scale) return true;
  Int128 scaled = 0;
  if (new_scale - scale > kMaxSmallDigits ||
      __builtin_mul_overflow(units, power_of_ten(new_scale - scale), &scaled)) {
    return false;
  }
  *this = {scaled, new_scale};
  return true;
}

Int128 power_of_ten(int exponent) { return kPowersOfTen[exponent]; }

std::optional<Small> to_small(Value number) {
  ByteReader in(number.as_bytes());
  if (in.fixed<char>() != kSmallKind) return std::nullopt;
  Small small{.scale = static_cast<int>(in.varint())};
  const Bytes bytes = in.rest();
  if (!bytes.empty() && static_cast<signed char>(bytes.back()) < 0) small.units = -1;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    small.units = (small.units << 8) | static_cast<unsigned char>(*byte);
  }
  return small;
}

Value from_small(Small number, Arena& arena) {
  const Int128 limit = power_of_ten(kMaxSmallDigits);
  if (number.units >= limit || number.units <= -limit) {
    return from_digits(small_to_digits(number), arena);
  }
  if (number.scale > kMaxScale) throw overflow();

  char* const start = arena.allocate(3 + sizeof(Int128));
  char* end = start;
  *end++ = kSmallKind;
  if (number.scale >= 0x80) *end++ = static_cast<char>(number.scale | 0x80);
  *end++ = static_cast<char>(number.scale >= 0x80 ? number.scale >> 7 : number.scale);
  // Stops once the rest would only extend the sign of the last byte.
  for (int extension = 0; number.units != extension; number.units >>= 8) {
    const auto byte = static_cast<signed char>(number.units);
    *end++ = static_cast<char>(byte);
    extension = byte < 0 ? -1 : 0;
  }
  return Value::from_bytes(Bytes(start, end));
}

int Digits::digit_at(int place) const {
  const int index = exponent() - 1 - place;
  return index >= 0 && index < std::ssize(digits) ? digits[index] - '0' : 0;
}

std::string_view Digits::significant() const {
  return std::string_view(digits).substr(0, digits.find_last_not_of('0') + 1);
}

Digits to_digits(Value number) {
  if (const std::optional<Small> small = to_small(number)) return small_to_digits(*small);
  ByteReader in(number.as_bytes());
  Digits result;
  result.negative = in.fixed<char>() == kLongNegativeKind;
  result.scale = static_cast<int>(in.varint());
  result.digits = in.rest();
  return result;
}

Value from_digits(Digits number, Arena& arena) {
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  if (number.digits.empty()) return from_small({0, std::max(number.scale, 0)}, arena);
  if (number.scale > kMaxScale || number.exponent() > kMaxWholeDigits) throw overflow();
  if (number.scale < 0) {
    number.digits.append(-number.scale, '0');
    number.scale = 0;
  }
  if (number.digits.size() <= kMaxSmallDigits) {
    Int128 units = 0;
    for (const char digit : number.digits) units = units * 10 + (digit - '0');
    return from_small({number.negative ? -units : units, number.scale}, arena);
  }
  std::string stored(1, number.negative ? kLongNegativeKind : kLongPositiveKind);
  ByteWriter(stored).varint(number.scale);
  return Value::from_bytes(arena.copy(stored + number.digits));
}

SqlError overflow() {
  return {SqlState::kNumericValueOutOfRange, "value overflows numeric format"};
}

}  // namespace sw::numeric
