// The types whose values are inline integers, and arithmetic that cannot overflow unnoticed.
#pragma once

#include <cstdint>
#include <string_view>

#include "types/type.h"

namespace sw {

__extension__ using Int128 = __int128;

// Supplies the order, and a binary form that is the big-endian stored form.
class InlineIntegerType : public Type {
 public:
  explicit InlineIntegerType(TypeInfo info);

  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override;
  void append_binary(Value value, const FormatContext& context, std::string& out) const override;
  void append_text(Value value, const FormatContext& context, std::string& out) const override;
  int compare(Value left, Value right) const final;

 protected:
  std::int64_t parse_in_range(std::string_view text, std::int64_t min, std::int64_t max) const;
};

// 22003, for a signed integer of this many bytes.
[[noreturn]] void throw_integer_out_of_range(std::size_t width);

template <typename T, typename Wider>
T narrow_integer(Wider number) {
  if (static_cast<T>(number) != number) throw_integer_out_of_range(sizeof(T));
  return static_cast<T>(number);
}

// Rounds a quotient towards negative infinity. The divisor must be positive.
template <typename T>
constexpr T floor_divide(T dividend, std::type_identity_t<T> divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

template <typename T>
constexpr T floor_modulo(T dividend, std::type_identity_t<T> divisor) {
  const T remainder = dividend % divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

}  // namespace sw
