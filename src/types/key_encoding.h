// Order-preserving keys of one or more columns. Direction and null order are in the bytes, so
// that the B-tree and the sorter only ever compare bytes.
#pragma once

#include <string>

#include "types/integer_key.h"
#include "types/type.h"

namespace sw {

// Stored with each index column, so that a later encoding can live beside this one.
inline constexpr std::uint8_t kKeyEncodingVersion = 1;

struct KeyColumn {
  const Type* type = nullptr;
  bool descending = false;
  bool nulls_first = false;

  bool operator==(const KeyColumn&) const = default;
};

// `value` may be NULL. No column's bytes are a prefix of another's, and the first byte of a
// non-null is never 0x00 or 0xFF: a NULL is the one or the other alone.
void append_key_column(const KeyColumn& column, Value value, std::string& out);

// Removes one column from the front of `key`.
Value read_key_column(const KeyColumn& column, Bytes& key, Arena& arena);

}  // namespace sw
