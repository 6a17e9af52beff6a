// Keeping rows for later: packed into bytes, and listed in memory.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "expr/expr.h"

namespace sw {

// Some of the frame's columns.
using ColumnList = std::span<const ColumnId>;

// Replaces `out` with the columns' values, and returns it.
Bytes pack_columns(ColumnList columns, Row frame, std::string& out);
// The values borrow from `packed`.
void unpack_columns(Bytes packed, ColumnList columns, std::span<Value> frame);
void set_null(ColumnList columns, std::span<Value> frame);

// A row's bytes stay where they are until clear().
class RowStore {
 public:
  void add(ColumnList columns, Row frame) {
    rows_.push_back(memory_.copy(pack_columns(columns, frame, scratch_)));
  }
  void load(std::size_t index, ColumnList columns, std::span<Value> frame) const {
    unpack_columns(rows_[index], columns, frame);
  }
  std::size_t size() const { return rows_.size(); }
  void clear() {
    rows_.clear();
    memory_.reset();
  }

 private:
  Arena memory_;
  std::vector<Bytes> rows_;
  std::string scratch_;
};

}  // namespace sw
