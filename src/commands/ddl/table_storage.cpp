#include "commands/ddl/table_storage.h"

#include <cmath>

#include "catalog/stored_expression.h"
#include "commands/ddl/indexes.h"
#include "commands/inner_query.h"
#include "executor/row_modifier.h"
#include "table/table_scan.h"
#include "table/table_store.h"

namespace sw {
namespace {

ColumnSet live_column_set(const Relation& relation) {
  ColumnSet columns;
  for (const ColumnNo number : relation.live_columns()) columns.set(number);
  return columns;
}

TableEntry with_new_files(Command& command, Oid oid) {
  TableEntry table = *command.get<TableEntry>(oid);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    table.layout.columns[i] = {.form = table.columns[i].type.type->stored_form()};
  }
  create_table_files(command, table);
  return table;
}

// The old files can be read until the commit.
void switch_table_files(Command& command, TableEntry new_table) {
  const TablePtr old_table = command.get<TableEntry>(new_table.oid);
  const StatisticsPtr statistics = command.latest()->statistics_of(new_table.oid);
  new_table.table->counters().continue_from(
      old_table->table->counters(),
      statistics == nullptr ? 0 : std::llround(statistics->row_count));
  command.tables().drop(command.txn(), old_table->table);
  command.catalog().put(std::make_shared<TableEntry>(std::move(new_table)));
}

void index_new_files(Command& command, Oid table) {
  const TablePtr entry = command.get<TableEntry>(table);
  for (const IndexPtr& index : command.latest()->indexes_of(table)) {
    build_index_file(command, *entry, *index, "REINDEX");
  }
}

class CompiledSteps {
 public:
  explicit CompiledSteps(const std::vector<RowConversion::Step>& steps) {
    for (const auto& [column, value] : steps) steps_.emplace_back(column, CompiledExpr(value));
  }

  void run(Row input, std::span<Value> output, EvalContext& context) const {
    for (const auto& [column, value] : steps_) output[column] = value.evaluate(input, context);
  }

 private:
  std::vector<std::pair<ColumnNo, CompiledExpr>> steps_;
};

}  // namespace

void create_table_files(Command& command, TableEntry& table) {
  const bool is_logged = table.lifespan == Lifespan::kPermanent;
  table.table = command.tables().create(
      command.txn(), is_logged ? Persistence::kLogged : Persistence::kUnlogged, table.name);
  if (table.fillfactor) table.table->set_fillfactor(*table.fillfactor);
}

void scan_latest_rows(Command& command, const TableEntry& table, const ColumnSet& wanted,
                      RowVisitor visit) {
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
                     const RowConversion& conversion, const PendingRules& rules) {
  const CompiledSteps from_old_row(conversion.from_old_row);
  // A column that goes in this statement can still be read, but is not carried over.
  const std::vector<ColumnNo> kept = to_numbers(live_column_set(from) & live_column_set(to));
  const CommandFrame frame(command, from.oid, Snapshot::Age::kLatest);
  const RowRules row_rules(to, rules);
  RowModifier modifier(row_rules, frame.snapshot(), frame.context(), nullptr);
  std::vector<Value> new_row(to.columns.size());
  scan_latest_rows(command, from, live_column_set(from), [&](Row row, EvalContext& context) {
    for (const ColumnNo column : kept) new_row[column] = row[column];
    from_old_row.run(row, new_row, context);
    modifier.insert(new_row, context);
  });
}

void set_rows_aside(Command& command, Oid table) {
  switch_table_files(command, with_new_files(command, table));
}

void rewrite_table(Command& command, const TableEntry& original, const RowConversion& conversion,
                   const PendingRules& rules) {
  TableEntry table = with_new_files(command, original.oid);
  copy_table_rows(command, original, table, conversion, rules);
  switch_table_files(command, std::move(table));
  index_new_files(command, original.oid);
}

void refill_table(Command& command, Oid table, FunctionRef<void(const TableEntry&)> fill) {
  const TableEntry filled = with_new_files(command, table);
  fill(filled);
  // A function that `fill` called may have changed the entry, though not its columns.
  TableEntry present = *command.get<TableEntry>(table);
  present.table = filled.table;
  present.layout = filled.layout;
  switch_table_files(command, std::move(present));
  index_new_files(command, table);
}

void truncate_table(Command& command, const TableEntry& table) {
  forget_statistics(command, table.oid);
  set_rows_aside(command, table.oid);
  index_new_files(command, table.oid);
}

void forget_statistics(Command& command, Oid table) {
  const StatisticsPtr statistics = command.latest()->statistics_of(table);
  if (statistics != nullptr) command.catalog().erase(statistics->oid);
}

}  // namespace sw
