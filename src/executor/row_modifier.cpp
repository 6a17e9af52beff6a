#include "executor/row_modifier.h"

#include "base/check.h"
#include "base/scope_exit.h"
#include "executor/constraints/foreign_key_queue.h"
#include "executor/pending_work.h"
#include "executor/triggers/trigger_queue.h"
#include "table/table_scan.h"

namespace sw {
namespace {

constexpr SqlState kTriggeredDataChangeViolation = sql_state("27000");

TriggeredWrite* row_triggers_of(const RowRules& rules, TriggerOperation operation,
                                PendingWork* pending) {
  return rules.triggers_see_rows(operation)
             ? &pending->triggers().write_for(rules.triggers(operation))
             : nullptr;
}

}  // namespace

RowModifier::RowModifier(const RowRules& rules, const Snapshot& snapshot,
                         const ExecutionContext& context, PendingWork* pending)
    : rules_(rules),
      snapshot_(snapshot),
      context_(context),
      pending_(pending),
      on_insert_(row_triggers_of(rules, TriggerOperation::kInsert, pending)),
      on_update_(row_triggers_of(rules, TriggerOperation::kUpdate, pending)),
      on_delete_(row_triggers_of(rules, TriggerOperation::kDelete, pending)),
      writer_(*rules.table().table, rules.table().layout, snapshot, context.eval) {
  SW_CHECK(pending != nullptr || !rules.has_foreign_keys());
}

bool RowModifier::fire_before_insert(std::span<Value> row, EvalContext& eval) {
  rules_.clear_generated(row);
  return on_insert_->before_row({}, row, {}, *eval.arena);
}

// The row is locked first, so that a trigger sees the version that will be changed, and sees it
// once.
ChangeResult RowModifier::update_with_triggers(Tid tid, Row before, std::span<Value> after,
                                               const AssignedColumns& assigned, EvalContext& eval) {
  ColumnSet written = assigned.columns;
  if (on_update_->set().has_before_row) {
    if (const ChangeResult locked = lock(tid, assigned); !is_done(locked)) {
      return unless_changed_within(locked, "updated");
    }
    rules_.clear_generated(after);
    if (!on_update_->before_row(before, after, assigned.named, *eval.arena)) {
      return {ChangeResult::Outcome::kSkipped, tid};
    }
    for (std::size_t column = 0; column < after.size(); ++column) {
      if (!after[column].is_identical_to(before[column])) written.set(column);
    }
  }
  apply_rules(after, eval);
  const ChangeResult result = write_update(tid, before, after, written);
  if (is_done(result)) on_update_->after_row(before, after, assigned.named);
  return result;
}

ChangeResult RowModifier::remove_with_triggers(Tid tid, Row before) {
  if (on_delete_->set().has_before_row) {
    if (const ChangeResult locked = writer_.lock(tid, RowLockMode::kUpdate); !is_done(locked)) {
      return unless_changed_within(locked, "deleted");
    }
    Arena arena;
    if (!on_delete_->before_row(before, {}, {}, arena)) {
      return {ChangeResult::Outcome::kSkipped, tid};
    }
  }
  const ChangeResult result = write_removal(tid, before);
  if (is_done(result)) on_delete_->after_row(before, {}, {});
  return result;
}

// Making the change would lose the inner statement's, and leaving it out would lose this one's.
ChangeResult RowModifier::unless_changed_within(ChangeResult result, std::string_view verb) const {
  if (!was_changed_by_later_command(*rules_.table().table, result, snapshot_)) return result;
  throw SqlError(kTriggeredDataChangeViolation,
                 fmt::format("tuple to be {} was already modified by an operation triggered by the "
                             "current command",
                             verb))
      .hint(
          "Consider using an AFTER trigger instead of a BEFORE trigger to propagate changes to "
          "other rows.");
}

void RowModifier::insert_many(Row values) {
  writer_.insert_many(values);
  const std::size_t width = rules_.table().columns.size();
  for (; !values.empty(); values = values.subspan(width)) finish_insert(values.first(width));
}

void RowModifier::queue_key_work(Row before, Row after) {
  pending_->foreign_keys().note_change(rules_.table(), before, after);
}

void RowModifier::queue_after_insert(Row row) { on_insert_->after_row({}, row, {}); }

void RowModifier::queue_conflicts() {
  SW_CHECK(pending_ != nullptr);
  for (const UnsettledConflict& conflict : writer_.unsettled()) {
    pending_->add_conflict(rules_.table(), conflict);
  }
  writer_.unsettled().clear();
}

void RowModifier::reject_partial_row(Tid tid, std::span<Value> row, const AssignedColumns& assigned,
                                     EvalContext& eval) const {
  const TableEntry& table = rules_.table();
  const ColumnSet others = ~assigned.columns;
  RowFetcher fetcher(*table.table, table.layout, others, snapshot_);
  fetcher.fetch_version(tid);
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (others[column]) row[column] = fetcher.row()[column];
  }
  rules_.check(row, eval, context_);
  panic("a NULL passed the test of NOT NULL");
}

void InsertBatch::flush() {
  if (is_empty()) return;
  const ScopeExit clear([this] { rows_.clear(); });
  modifier_.insert_many(rows_.values());
}

}  // namespace sw
