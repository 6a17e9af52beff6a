// The rows of one WITH query during one run. Its body runs only as far as some scan has read, so a
// LIMIT can end an endless recursion.
#pragma once

#include <vector>

#include "executor/runtime/row_store.h"
#include "executor/runtime/runtime.h"

namespace sw {

class CteRows {
 public:
  CteRows(Runtime& runtime, std::uint32_t index);

  // Precedes a scan. Forgets the rows if an outer column that they depend on has changed.
  void refresh();
  // Sets `columns` to the cursor's next row, or returns false if there is none.
  bool next(RowCursor& cursor, ColumnList columns);
  void run_to_end();

  // For a recursive query, the rows of the previous round.
  RowStore& work_table() { return work_table_; }

 private:
  bool produce_row();

  Runtime& runtime_;
  const std::uint32_t index_;
  OperatorPtr body_;
  bool is_exhausted_ = false;
  RowStore rows_;
  RowStore work_table_;
  std::string outer_values_;
  std::string scratch_;
};

}  // namespace sw
