// Keeping rows for later: packed into bytes, and listed in a store that spills past work_mem.
#pragma once

#include <span>

#include "executor/runtime/runtime.h"
#include "sort/record_store.h"

namespace sw {

// Some of the frame's columns.
using ColumnList = std::span<const ColumnId>;

std::size_t packed_size(ColumnList columns, Row frame);
// `to` has room for packed_size() bytes.
void pack_columns(ColumnList columns, Row frame, char* to);
// Uses `scratch` for the result.
Bytes pack_columns(ColumnList columns, Row frame, std::string& scratch);
// The values borrow from `packed`.
void unpack_columns(Bytes packed, ColumnList columns, std::span<Value> frame);
void set_null(ColumnList columns, std::span<Value> frame);

class RowStore {
 public:
  explicit RowStore(const Runtime& runtime)
      : records_(runtime.context().temp_space, runtime.work_mem_bytes()) {}

  void add(ColumnList columns, Row frame) {
    pack_columns(columns, frame, records_.append(packed_size(columns, frame)));
  }
  std::size_t size() const { return records_.size(); }
  void clear() { records_.clear(); }

 private:
  friend class RowCursor;

  RecordStore records_;
};

// Reads a store, which may grow meanwhile. The values that it sets last until it reads again.
class RowCursor {
 public:
  // Precedes reading another store, or one that has been cleared.
  void restart() {
    reader_.forget();
    rewind();
  }
  void rewind() { position_ = 0; }
  // Of the row that comes next.
  std::size_t position() const { return position_; }

  bool next(const RowStore& rows, ColumnList columns, std::span<Value> frame) {
    if (position_ >= rows.size()) return false;
    read(rows, position_++, columns, frame);
    return true;
  }
  void read(const RowStore& rows, std::size_t position, ColumnList columns,
            std::span<Value> frame) {
    unpack_columns(reader_.at(rows.records_, position), columns, frame);
  }

 private:
  RecordStore::Reader reader_;
  std::size_t position_ = 0;
};

}  // namespace sw
