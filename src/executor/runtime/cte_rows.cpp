#include "executor/runtime/cte_rows.h"

namespace sw {

CteRows::CteRows(Runtime& runtime, std::uint32_t index) : runtime_(runtime), index_(index) {}

void CteRows::refresh() {
  const Program& program = runtime_.program();
  pack_columns(program.plan->statement->ctes[index_].outer_columns, runtime_.frame(), scratch_);
  if (body_ == nullptr) {
    body_ = runtime_.open(program.ctes[index_]);
  } else if (scratch_ == outer_values_) {
    return;
  }
  outer_values_ = scratch_;
  rows_.clear();
  is_exhausted_ = false;
  body_->restart();
}

bool CteRows::produce_row() {
  is_exhausted_ = is_exhausted_ || !body_->next();
  return !is_exhausted_;
}

bool CteRows::load(std::size_t position, ColumnList columns) {
  while (position >= rows_.size()) {
    if (!produce_row()) return false;
    rows_.add(runtime_.program().plan->ctes[index_].columns, runtime_.frame());
  }
  rows_.load(position, columns, runtime_.frame());
  return true;
}

void CteRows::run_to_end() {
  refresh();
  while (produce_row()) runtime_.interrupt().check();
}

}  // namespace sw
