// What functions on text and on bytea share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "expr/function.h"
#include "types/conversion.h"

namespace sw {

inline Value concatenate(Bytes left, Bytes right, Arena& arena) {
  const std::size_t size = left.size() + right.size();
  check_value_size(size);
  char* joined = arena.allocate(size);
  std::ranges::copy(right, std::ranges::copy(left, joined).out);
  return Value::from_bytes({joined, size});
}

// `front`, then `unit` `count` times, then `back`.
Value repeat_between(Bytes front, Bytes unit, std::size_t count, Bytes back, Arena& arena);

// As Bytes::find(), but in linear time whatever the two hold.
std::size_t find_bytes(Bytes text, Bytes wanted);
// Without overlaps. Zero if `wanted` is empty.
std::size_t count_occurrences(Bytes text, Bytes wanted);

// There is always a part, and only one if the delimiter is empty. They borrow from `text`.
std::vector<Value> split_text(Bytes text, Bytes delimiter);

// In characters or in bytes.
struct SubstringRange {
  std::size_t skipped;
  std::size_t length;
};

// For substr(string, start [, length]), where positions before the first still count.
inline SubstringRange substring_range(const Call& call) {
  const std::int64_t length = call.args.size() == 3 ? call.integer(2) : std::int64_t{UINT32_MAX};
  if (length < 0)
    throw SqlError(SqlState::kSubstringError, "negative substring length not allowed");
  const std::int64_t first = std::max<std::int64_t>(call.integer(1), 1);
  const std::int64_t end = std::max(call.integer(1) + length, first);
  return {static_cast<std::size_t>(first - 1), static_cast<std::size_t>(end - first)};
}

}  // namespace sw
