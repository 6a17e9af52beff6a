// How a table's columns are stored. Columns are only ever added at the end, so a layout reads
// every row that was written under an earlier one.
#pragma once

#include <bitset>
#include <vector>

#include "base/ids.h"
#include "types/type.h"

namespace sw {

inline constexpr std::size_t kMaxColumns = 1600;

using ColumnSet = std::bitset<kMaxColumns>;

struct RowLayout {
  struct Column {
    StoredForm form = StoredForm::kBytes;
    // What rows that are older than the column read as.
    OwnedValue missing;
  };

  std::vector<Column> columns;
};

}  // namespace sw
