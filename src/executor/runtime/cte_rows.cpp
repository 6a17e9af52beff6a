#include "executor/runtime/cte_rows.h"

#include <utility>

#include "base/stack_depth.h"

namespace sw {

CteRows::CteRows(Runtime& runtime, std::uint32_t index)
    : runtime_(runtime), index_(index), rows_(runtime), work_table_(runtime) {}

void CteRows::ensure_started() {
  if (std::exchange(is_started_, true)) return;
  check_stack_depth();
  if (body_ == nullptr) body_ = runtime_.open(runtime_.program().ctes[index_]);
  rows_.clear();
  is_exhausted_ = false;
  body_->restart();
}

bool CteRows::produce_row(bool is_kept) {
  check_stack_depth();
  is_exhausted_ = is_exhausted_ || !body_->next();
  if (is_exhausted_) return false;
  if (is_kept) rows_.add(runtime_.program().plan->ctes[index_].columns, runtime_.frame());
  return true;
}

bool CteRows::next(RowCursor& cursor, ColumnList columns) {
  while (cursor.position() >= rows_.size()) {
    if (!produce_row(/*is_kept=*/true)) return false;
  }
  return cursor.next(rows_, columns, runtime_.frame());
}

void CteRows::run_to_end() {
  ensure_started();
  const bool has_readers = runtime_.program().plan->statement->ctes[index_].reference_count > 0;
  while (produce_row(has_readers)) runtime_.interrupt().check();
}

}  // namespace sw
