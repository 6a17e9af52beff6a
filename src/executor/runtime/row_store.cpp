#include "executor/runtime/row_store.h"

#include "types/array.h"

namespace sw {

Bytes pack_columns(ColumnList columns, Row frame, std::string& out) {
  out.clear();
  for (const ColumnId id : columns) append_element(frame[id], out);
  return out;
}

void unpack_columns(Bytes packed, ColumnList columns, std::span<Value> frame) {
  ByteReader in(packed);
  for (const ColumnId id : columns) frame[id] = read_element(in);
}

void set_null(ColumnList columns, std::span<Value> frame) {
  for (const ColumnId id : columns) frame[id] = Value();
}

}  // namespace sw
