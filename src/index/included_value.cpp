#include "index/included_value.h"

#include "types/integer_key.h"

namespace sw {
namespace {

// Stored: never renumber. An inline value is an integer key, whose first byte is neither of these.
constexpr char kIncludedNull = '\x00';
constexpr char kIncludedBytes = '\xFF';

}  // namespace

void append_included_value(Value value, std::string& out) {
  if (value.is_null()) {
    out.push_back(kIncludedNull);
  } else if (value.has_bytes()) {
    out.push_back(kIncludedBytes);
    ByteWriter(out).sized(value.as_bytes());
  } else {
    append_integer_key(value.as_int(), out);
  }
}

Value read_included_value(Bytes& bytes, Arena& arena) {
  ByteReader in(bytes);
  const auto tag = in.fixed<char>();
  if (tag != kIncludedNull && tag != kIncludedBytes)
    return Value::from_int(read_integer_key(bytes));
  const Value value = tag == kIncludedNull ? Value() : Value::from_bytes(arena.copy(in.sized()));
  bytes = in.rest();
  return value;
}

}  // namespace sw
