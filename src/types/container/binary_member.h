// How the binary forms of arrays, records and ranges hold a value: its length, or -1 for NULL,
// and then its own binary form.
#pragma once

#include <string>

#include "types/conversion.h"
#include "types/type.h"

namespace sw {

inline void append_binary_member(const Type& type, Value value, const FormatContext& context,
                                 std::string& out) {
  std::string bytes;
  if (!value.is_null()) type.append_binary(value, context, bytes);
  append_big_endian(value.is_null() ? -1 : static_cast<std::int32_t>(bytes.size()), out);
  out += bytes;
}

inline Value read_binary_member(const Type& type, BinaryInput& in, const FormatContext& context,
                                Arena& arena) {
  const auto size = in.read<std::int32_t>();
  if (size == -1) return {};
  return type.parse_binary(in.bytes(static_cast<std::uint32_t>(size)), context, arena);
}

}  // namespace sw
