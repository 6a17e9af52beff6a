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

  // The outer columns that the body reads may have changed, so the next scan runs it again.
  void forget() { is_started_ = false; }
  // Precedes a scan.
  void ensure_started();
  // Sets `columns` to the cursor's next row, or returns false if there is none.
  bool next(RowCursor& cursor, ColumnList columns);
  // For one that writes. Keeps the rows, if there is a query that may yet read them.
  void run_to_end();

  // For a recursive query, the rows of the previous round.
  RowStore& work_table() { return work_table_; }

 private:
  bool produce_row(bool is_kept);

  Runtime& runtime_;
  const std::uint32_t index_;
  OperatorPtr body_;
  bool is_started_ = false;
  bool is_exhausted_ = false;
  RowStore rows_;
  RowStore work_table_;
};

}  // namespace sw
