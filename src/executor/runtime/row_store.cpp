#include "executor/runtime/row_store.h"

#include <utility>

#include "base/varint.h"
#include "sort/short_bytes.h"

namespace sw {

namespace {

// A value begins with a varint: one of these, or kPackedBytes plus the number of bytes.
enum PackedTag : std::uint8_t { kPackedNull, kPackedInt32, kPackedInt64, kPackedBytes };

bool fits_int32(Value value) { return std::in_range<std::int32_t>(value.as_int()); }

}  // namespace

std::size_t packed_size(ColumnList columns, Row frame) {
  std::size_t size = 0;
  for (const ColumnId id : columns) {
    const Value value = frame[id];
    if (value.has_bytes()) {
      size += varint_bytes(kPackedBytes + value.as_bytes().size()) + value.as_bytes().size();
    } else if (value.is_null()) {
      size += 1;
    } else {
      size += 1 + (fits_int32(value) ? sizeof(std::int32_t) : sizeof(std::int64_t));
    }
  }
  return size;
}

void pack_columns(ColumnList columns, Row frame, char* to) {
  for (const ColumnId id : columns) {
    const Value value = frame[id];
    if (value.has_bytes()) {
      to = put_bytes(put_varint(to, kPackedBytes + value.as_bytes().size()), value.as_bytes());
    } else if (value.is_null()) {
      *to++ = kPackedNull;
    } else if (fits_int32(value)) {
      *to++ = kPackedInt32;
      store(to, static_cast<std::int32_t>(value.as_int()));
      to += sizeof(std::int32_t);
    } else {
      *to++ = kPackedInt64;
      store(to, value.as_int());
      to += sizeof(std::int64_t);
    }
  }
}

Bytes pack_columns(ColumnList columns, Row frame, std::string& scratch) {
  const std::size_t size = packed_size(columns, frame);
  if (scratch.size() < size) scratch.resize(size);
  pack_columns(columns, frame, scratch.data());
  return {scratch.data(), size};
}

void unpack_columns(Bytes packed, ColumnList columns, std::span<Value> frame) {
  const char* from = packed.data();
  for (const ColumnId id : columns) {
    const std::uint64_t tag = take_varint(from);
    if (tag == kPackedInt32) {
      frame[id] = Value::from_int(load<std::int32_t>(from));
      from += sizeof(std::int32_t);
    } else if (tag == kPackedInt64) {
      frame[id] = Value::from_int(load<std::int64_t>(from));
      from += sizeof(std::int64_t);
    } else if (tag == kPackedNull) {
      frame[id] = Value();
    } else {
      frame[id] = Value::from_bytes({from, tag - kPackedBytes});
      from += tag - kPackedBytes;
    }
  }
}

void set_null(ColumnList columns, std::span<Value> frame) {
  for (const ColumnId id : columns) frame[id] = Value();
}

}  // namespace sw
