#include "commands/ddl/table_storage.h"

#include <cmath>

#include "commands/ddl/indexes.h"
#include "table/table_scan.h"
#include "table/table_store.h"
#include "table/table_writer.h"

namespace sw {
namespace {

ColumnSet live_column_set(const Relation& relation) {
  ColumnSet columns;
  for (const ColumnNo number : relation.live_columns()) columns.set(number);
  return columns;
}

void switch_table_files(Command& command, const TableEntry& old_table, TableEntry new_table,
                        const std::vector<IndexPtr>& indexes) {
  const auto entry = std::make_shared<const TableEntry>(std::move(new_table));
  const StatisticsPtr statistics = command.latest()->statistics_of(entry->oid);
  entry->table->counters().continue_from(
      old_table.table->counters(), statistics == nullptr ? 0 : std::llround(statistics->row_count));
  command.tables().drop(command.txn(), old_table.table);
  command.catalog().put(entry);
  for (const IndexPtr& index : indexes) build_index_file(command, *entry, *index, "REINDEX");
}

}  // namespace

void create_table_files(Command& command, TableEntry& table) {
  const bool is_logged = table.lifespan == Lifespan::kPermanent;
  table.table = command.tables().create(
      command.txn(), is_logged ? Persistence::kLogged : Persistence::kUnlogged, table.name);
  if (table.fillfactor) table.table->set_fillfactor(*table.fillfactor);
}

void scan_latest_rows(Command& command, const TableEntry& table, const ColumnSet& wanted,
                      FunctionRef<void(Row, EvalContext&)> visit) {
  Arena arena;
  EvalContext context = command.eval();
  context.arena = &arena;
  const Snapshot snapshot(command.txn(), Snapshot::Age::kLatest);
  for (TableScan scan(*table.table, table.layout, wanted, snapshot); scan.next();) {
    arena.reset();
    visit(scan.row(), context);
  }
}

void copy_table_rows(Command& command, const TableEntry& from, const TableEntry& to,
                     const std::vector<ExprPtr>& values) {
  std::vector<std::pair<std::size_t, std::unique_ptr<CompiledExpr>>> computed;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != nullptr) computed.emplace_back(i, std::make_unique<CompiledExpr>(values[i]));
  }
  const Snapshot snapshot(command.txn(), Snapshot::Age::kLatest);
  TableWriter writer(*to.table, to.layout, snapshot, command.eval());
  std::vector<Value> new_row(to.columns.size());
  scan_latest_rows(command, from, live_column_set(from), [&](Row row, EvalContext& context) {
    std::ranges::copy(row, new_row.begin());
    for (const auto& [column, value] : computed) new_row[column] = value->evaluate(row, context);
    writer.insert(new_row);
  });
}

void rewrite_table(Command& command, TableEntry table, const std::vector<ExprPtr>& values,
                   const std::vector<IndexPtr>& indexes) {
  const TablePtr old_table = command.get<TableEntry>(table.oid);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    table.layout.columns[i] = {.form = table.columns[i].type.type->stored_form()};
  }
  create_table_files(command, table);
  copy_table_rows(command, *old_table, table, values);
  switch_table_files(command, *old_table, std::move(table), indexes);
}

void truncate_table(Command& command, const TableEntry& table) {
  TableEntry empty = table;
  create_table_files(command, empty);
  forget_statistics(command, table.oid);
  switch_table_files(command, table, std::move(empty), command.latest()->indexes_of(table.oid));
}

void forget_statistics(Command& command, Oid table) {
  const StatisticsPtr statistics = command.latest()->statistics_of(table);
  if (statistics != nullptr) command.catalog().erase(statistics->oid);
}

}  // namespace sw
