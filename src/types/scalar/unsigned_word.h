// The types whose values are unsigned numbers of up to 64 bits: macaddr, macaddr8, pg_lsn and xid8.
// The top bit is stored flipped, so that they order as the signed integers that keys are made of.
#pragma once

#include <cstdint>

#include "types/conversion.h"
#include "types/scalar/integer.h"

namespace sw {

constexpr Value from_unsigned_word(std::uint64_t word) {
  return Value::from_int(static_cast<std::int64_t>(word) ^ INT64_MIN);
}

inline std::uint64_t as_unsigned_word(Value value) {
  return static_cast<std::uint64_t>(value.as_int() ^ INT64_MIN);
}

// The binary form is the number in `length` bytes, highest first.
class UnsignedWordType : public InlineIntegerType {
 public:
  UnsignedWordType(Oid oid, const char* name, std::int16_t length = 8)
      : InlineIntegerType(
            {.oid = oid, .name = name, .form = StoredForm::kInt64, .length = length}) {}

  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    return from_unsigned_word(read_word(bytes, length()));
  }
  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    const Value word = Value::from_int(static_cast<std::int64_t>(as_unsigned_word(value)));
    InlineIntegerType::append_binary(word, context, out);
  }

 protected:
  static std::uint64_t read_word(Bytes bytes, int size) {
    BinaryInput in(bytes);
    std::uint64_t word = 0;
    for (int i = 0; i < size; ++i) word = word << 8 | in.read<std::uint8_t>();
    in.finish();
    return word;
  }
};

}  // namespace sw
