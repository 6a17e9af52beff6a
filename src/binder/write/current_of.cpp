#include "binder/write/current_of.h"

#include <algorithm>
#include <array>

#include "base/stack_depth.h"
#include "binder/routine/variables.h"
#include "catalog/entries/table_entry.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

struct TrackedTable {
  TablePtr table;
  // The column that has its ctid.
  ColumnId id = 0;
};

std::vector<TrackedTable> add_ctid_outputs(Query& query, bool is_joined, StatementState& statement);

void collect_tracked_tables(const FromItem& item, bool is_joined, StatementState& statement,
                            std::vector<TrackedTable>& tables) {
  check_stack_depth();
  if (const auto* join = item.as<JoinSource>()) {
    collect_tracked_tables(*join->left, true, statement, tables);
    collect_tracked_tables(*join->right, true, statement, tables);
  } else if (const auto* inner = item.as<SubquerySource>(); inner && !inner->is_security_barrier) {
    // It is this statement's own, and the binder has yet to return it.
    Query& query = *std::const_pointer_cast<Query>(inner->query);
    std::ranges::copy(add_ctid_outputs(query, is_joined, statement), std::back_inserter(tables));
  } else if (const auto* table = item.as<TableSource>()) {
    if (table->relation->shown_kind() != ObjectKind::kTable || (is_joined && !table->lock)) return;
    tables.push_back({entry_cast<TableEntry>(table->relation), table->id_of(SystemColumn::kCtid)});
  }
}

// In PL/pgSQL it may be that which a variable holds.
ExprPtr bind_cursor_name(const std::string& cursor, StatementState& statement) {
  Variables* variables = statement.visible_variables();
  if (variables != nullptr && variables->has({&cursor, 1})) {
    const ExprPtr held = variables->use({&cursor, 1}).value;
    if (held->type.type->oid() == type_oid::kRefcursor)
      return make_cast(held, {text_type()}, false);
  }
  return make_constant({text_type()}, Value::from_bytes(cursor));
}

std::vector<TrackedTable> add_ctid_outputs(Query& query, bool is_joined,
                                           StatementState& statement) {
  std::vector<TrackedTable> tables;
  if (query.from == nullptr || query.is_grouped || !query.distinct_on.empty() ||
      !query.windows.empty() || !query.expansions.empty()) {
    return tables;
  }
  collect_tracked_tables(*query.from, is_joined, statement, tables);
  for (TrackedTable& tracked : tables) {
    const ExprPtr ctid = make_column({tid_type()}, tracked.id);
    tracked.id = statement.add_column();
    query.targets.insert(query.targets.begin() + query.output_count++, {tracked.id, ctid});
  }
  return tables;
}

}  // namespace

void bind_current_of(const std::string& cursor, TableSource& target, Scope& scope) {
  if (scope.written_view || target.relation->kind != ObjectKind::kTable) {
    throw unsupported("WHERE CURRENT OF on a view");
  }
  const Function* position = scope.statement.context.functions.find(
      "sapwood_cursor_row", std::array{text_type(), regclass_type()});
  target.cursor_row = make_call(
      *position, {bind_cursor_name(cursor, scope.statement),
                  make_constant({regclass_type()}, Value::from_int(target.relation->oid))});
}

void track_cursor_rows(Query& query, StatementState& statement) {
  for (const TrackedTable& tracked : add_ctid_outputs(query, /*is_joined=*/false, statement)) {
    statement.result.tracked_tables.push_back(tracked.table);
  }
}

}  // namespace sw
