// Lets an operator overwrite columns of its input, and put them back before the input moves on: a
// join below it may need them for its next row.
#pragma once

#include <utility>
#include <vector>

#include "executor/runtime/row_store.h"

namespace sw {

class SavedColumns {
 public:
  // Copies no bytes, which last until the input moves on.
  void save(ColumnList columns, Row frame) {
    for (const ColumnId id : columns) saved_.emplace_back(id, frame[id]);
  }

  // Does nothing if nothing has been saved since the last call.
  void restore(std::span<Value> frame) {
    for (const auto& [id, value] : saved_) frame[id] = value;
    saved_.clear();
  }

 private:
  std::vector<std::pair<ColumnId, Value>> saved_;
};

}  // namespace sw
