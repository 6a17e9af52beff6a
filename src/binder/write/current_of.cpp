#include "binder/write/current_of.h"

#include <array>

#include "base/stack_depth.h"
#include "binder/routine/variables.h"
#include "catalog/entries/table_entry.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

void collect_tracked_tables(const FromItem& item, bool is_joined,
                            std::vector<const TableSource*>& tables) {
  check_stack_depth();
  if (const auto* join = item.as<JoinSource>()) {
    collect_tracked_tables(*join->left, true, tables);
    collect_tracked_tables(*join->right, true, tables);
  } else if (const auto* table = item.as<TableSource>()) {
    const bool is_writable = table->relation->shown_kind() == ObjectKind::kTable;
    if (is_writable && (table->lock || !is_joined)) tables.push_back(table);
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
  if (query.from == nullptr || query.is_grouped || !query.distinct_on.empty() ||
      !query.windows.empty() || !query.expansions.empty()) {
    return;
  }
  std::vector<const TableSource*> tables;
  collect_tracked_tables(*query.from, false, tables);
  for (const TableSource* table : tables) {
    const ExprPtr ctid = make_column({tid_type()}, table->id_of(SystemColumn::kCtid));
    query.targets.insert(query.targets.begin() + query.output_count++,
                         {statement.add_column(), ctid});
    statement.result.tracked_tables.push_back(entry_cast<TableEntry>(table->relation));
  }
}

}  // namespace sw
