#include "executor/row_modifier.h"

#include "base/check.h"
#include "base/scope_exit.h"
#include "executor/constraints/foreign_key_queue.h"
#include "table/table_scan.h"

namespace sw {

RowModifier::RowModifier(const RowRules& rules, const Snapshot& snapshot,
                         const ExecutionContext& context, ForeignKeyQueue* foreign_keys)
    : rules_(rules),
      snapshot_(snapshot),
      context_(context),
      foreign_keys_(foreign_keys),
      writer_(*rules.table().table, rules.table().layout, snapshot, context.eval) {
  SW_CHECK(foreign_keys != nullptr || !rules.has_foreign_keys());
}

void RowModifier::insert_many(Row values) {
  writer_.insert_many(values);
  const std::size_t width = rules_.table().columns.size();
  for (; !values.empty(); values = values.subspan(width)) finish_insert(values.first(width));
}

void RowModifier::queue_key_work(Row before, Row after) {
  foreign_keys_->note_change(rules_.table(), before, after);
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
