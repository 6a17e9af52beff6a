#include "executor/writes/row_updater.h"

#include <algorithm>

#include "executor/constraints/foreign_key_queue.h"

namespace sw {

CompiledAssignments::CompiledAssignments(Compiler& compiler, const TableSource& target,
                                         const SetList& assignments, bool is_referenced)
    : source(target),
      table(*target.relation->as<TableEntry>()),
      rules(table),
      has_foreign_keys(is_referenced || !table.foreign_keys.empty()) {
  compiler.need(target.id_of(SystemColumn::kCtid));
  for (const auto& [column, value] : assignments.items) {
    const Column& declared = table.columns[column];
    items.push_back({column, compiler.expr(value), declared.not_null && !declared.generated});
    assigned.set(column);
  }
  shared = compiler.columns(assignments.shared);
  rules.add_generated_columns(assigned);
  if (rules.reads_whole_row() || has_foreign_keys) compiler.need_whole_row(target);
}

RowUpdater::RowUpdater(const CompiledAssignments& code, TargetRow& target, TableWriter& writer,
                       Runtime& runtime)
    : code_(code),
      target_(target),
      writer_(writer),
      runtime_(runtime),
      evaluate_(runtime),
      row_(runtime.allocate<Value>(code.source.column_count)) {}

ChangeResult RowUpdater::update() {
  const Tid tid = target_.tid();
  const Row before = target_.values();
  std::ranges::copy(before, row_.begin());

  evaluate_.reset();
  for (const auto& [id, value] : code_.shared) evaluate_.frame()[id] = evaluate_(value);
  bool lacks_value = false;
  for (const CompiledAssignments::Item& item : code_.items) {
    row_[item.column] = evaluate_(item.value);
    lacks_value |= item.is_required && row_[item.column].is_null();
  }
  if (lacks_value) {
    // The error shows the whole row, which the scan may not have read.
    const Row whole = target_.fetch_whole(tid);
    for (std::size_t column = 0; column < row_.size(); ++column) {
      if (!code_.assigned.test(column)) row_[column] = whole[column];
    }
  }
  if (lacks_value || code_.rules.reads_whole_row()) {
    code_.rules.apply(row_, evaluate_.context(), runtime_.context());
  }

  const ChangeResult result = writer_.update(tid, row_, code_.assigned);
  if (result.outcome == ChangeResult::Outcome::kDone && code_.has_foreign_keys) {
    runtime_.foreign_keys().note_change(code_.table, before, row_);
  }
  return result;
}

}  // namespace sw
