#include "executor/runtime/cte_rows.h"

namespace sw {

CteRows::CteRows(Runtime& runtime, std::uint32_t index)
    : runtime_(runtime), index_(index), rows_(runtime), work_table_(runtime) {}

void CteRows::refresh() {
  const Program& program = runtime_.program();
  const Bytes outer_values =
      pack_columns(program.plan->statement->ctes[index_].outer_columns, runtime_.frame(), scratch_);
  if (body_ == nullptr) {
    body_ = runtime_.open(program.ctes[index_]);
  } else if (outer_values == outer_values_) {
    return;
  }
  outer_values_ = outer_values;
  rows_.clear();
  is_exhausted_ = false;
  body_->restart();
}

bool CteRows::produce_row() {
  is_exhausted_ = is_exhausted_ || !body_->next();
  return !is_exhausted_;
}

bool CteRows::next(RowCursor& cursor, ColumnList columns) {
  while (cursor.position() >= rows_.size()) {
    if (!produce_row()) return false;
    rows_.add(runtime_.program().plan->ctes[index_].columns, runtime_.frame());
  }
  return cursor.next(rows_, columns, runtime_.frame());
}

void CteRows::run_to_end() {
  refresh();
  while (produce_row()) runtime_.interrupt().check();
}

}  // namespace sw
