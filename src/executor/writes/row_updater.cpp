#include "executor/writes/row_updater.h"

#include <algorithm>

namespace sw {

CompiledAssignments::CompiledAssignments(Compiler& compiler, const TableSource& target,
                                         const SetList& assignments, const RowRules& rules)
    : source(target) {
  compiler.need(target.id_of(SystemColumn::kCtid));
  ColumnSet columns;
  for (const auto& [column, value] : assignments.items) {
    items.push_back({column, compiler.expr(value)});
    columns.set(column);
  }
  shared = compiler.columns(assignments.shared);
  assigned = rules.assigning(columns);
  if (rules.reads_whole_row() || rules.has_foreign_keys() ||
      rules.triggers_see_rows(TriggerOperation::kUpdate)) {
    compiler.need_whole_row(target);
  }
}

RowUpdater::RowUpdater(const CompiledAssignments& code, TargetRow& target, RowModifier& modifier,
                       Runtime& runtime)
    : code_(code),
      target_(target),
      modifier_(modifier),
      evaluate_(runtime),
      row_(runtime.allocate<Value>(code.source.column_count)) {}

ChangeResult RowUpdater::update() {
  const Row before = target_.values();
  std::ranges::copy(before, row_.begin());

  evaluate_.reset();
  for (const auto& [id, value] : code_.shared) evaluate_.frame()[id] = evaluate_(value);
  for (const auto& [column, value] : code_.items) row_[column] = evaluate_(value);
  return modifier_.update(target_.tid(), before, row_, code_.assigned, evaluate_.context());
}

}  // namespace sw
