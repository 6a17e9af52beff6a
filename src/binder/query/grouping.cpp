#include "binder/query/grouping.h"

#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/inspection.h"
#include "binder/query/grouping_sets.h"
#include "binder/query/query_draft.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"

namespace sw {
namespace {

class GroupingRewriter {
 public:
  GroupingRewriter(Scope& scope, Query& query) : scope_(scope), query_(query) {}

  void regroup(ExprPtr& expr) {
    if (expr == nullptr) return;
    expr = rewrite(expr, [&](const Expr& node) { return replacement_for(node); });
  }

  void regroup(Window& window) {
    for (ExprPtr& key : window.partition_by) regroup(key);
    for (SortKey& key : window.order_by) regroup(key.value);
    for (WindowCall& call : window.calls) {
      for (ExprPtr& argument : call.args) regroup(argument);
      regroup(call.filter);
    }
  }

 private:
  ExprPtr replacement_for(const Expr& node) {
    for (const ComputedColumn& key : query_.group_by) {
      if (are_equal(*key.value, node)) return make_column(node.type, key.id);
    }
    const auto* column = node.as<ColumnNode>();
    if (column == nullptr || !is_input(column->id)) return nullptr;
    if (!is_determined_by_keys(column->id)) throw ungrouped_error(node);

    // It has one value in each group, so as a further key it changes nothing.
    const ExprPtr value = make_column(node.type, column->id);
    if (!node.type.type->is_ordered()) {
      throw unsupported(fmt::format("an ungrouped column of type {}", display_name(node.type)));
    }
    query_.group_by.push_back({scope_.statement.add_column_for(node), value});
    return make_column(node.type, query_.group_by.back().id);
  }

  bool is_input(ColumnId id) const {
    return scope_.owner_of(id) == &scope_ && !scope_.is_aggregate(id) &&
           !scope_.is_window_call(id) && !scope_.expansion_step(id);
  }

  bool is_key(ColumnId id) const {
    for (std::size_t i = 0; i < query_.group_by.size(); ++i) {
      const auto* column = query_.group_by[i].value->as<ColumnNode>();
      if (column != nullptr && column->id == id) return scope_.is_in_every_grouping_set(i);
    }
    return false;
  }

  bool is_determined_by_keys(ColumnId id) const {
    const auto range = std::ranges::find_if(scope_.ranges, [id](const FromRange& other) {
      return other.table && other.table->defines(id);
    });
    if (range == scope_.ranges.end()) return false;
    const TableSource& table = *range->table;
    const IndexPtr key =
        scope_.statement.context.catalog.snapshot()->primary_key_of(table.relation->oid);
    if (key == nullptr || key->definition.deferral) return false;
    for (std::size_t i = 0; i < key->definition.shape.keys.size(); ++i) {
      if (!is_key(table.id_of(key->table_column(i).value()))) return false;
    }
    if (Resolutions* resolutions = scope_.statement.resolutions) resolutions->keys.insert(key->oid);
    return true;
  }

  std::string qualified_name_of(ColumnId id) const {
    for (const FromRange& range : scope_.ranges) {
      for (const RangeColumn& column : range.columns) {
        const auto* node = column.value->as<ColumnNode>();
        if (node != nullptr && node->id == id) return range.name + "." + column.name;
      }
    }
    return scope_.statement.result.column_names[id];
  }

  SqlError ungrouped_error(const Expr& column) const {
    const ColumnId id = column.as<ColumnNode>()->id;
    const std::string name = qualified_name_of(id);
    const int offset = scope_.find_mention(column, [](ColumnId) { return true; }).value();
    if (offset < 0 && is_read_by_subquery(id)) {
      return {SqlState::kGroupingError,
              fmt::format("subquery uses ungrouped column \"{}\" from outer query", name)};
    }
    return SqlError(SqlState::kGroupingError,
                    fmt::format("column \"{}\" must appear in the GROUP BY clause or be used in an "
                                "aggregate function",
                                name))
        .at(offset);
  }

  bool is_read_by_subquery(ColumnId id) const {
    return std::ranges::any_of(scope_.statement.result.subqueries, [id](const Subquery& subquery) {
      return std::ranges::count(subquery.parameters, id) > 0;
    });
  }

  Scope& scope_;
  Query& query_;
};

// A set-returning function in a group key runs before the grouping, as if it stood in FROM.
void move_grouped_sets_into_from(Scope& scope, Query& query) {
  const auto is_grouped_by = [&](const ComputedColumn& call) {
    return std::ranges::any_of(query.group_by, [&](const ComputedColumn& key) {
      return reads_column(*key.value, [&](ColumnId id) { return id == call.id; });
    });
  };
  if (scope.expansions.empty()) return;
  for (std::size_t step = 1; step < scope.expansions.size(); ++step) {
    if (std::ranges::any_of(scope.expansions[step], is_grouped_by)) {
      throw unsupported("grouping by nested set-returning functions");
    }
  }

  FunctionSource source;
  std::vector<ColumnId> lateral_columns;
  for (const ComputedColumn& call : scope.expansions.front()) {
    if (!is_grouped_by(call)) continue;
    if (call.value->type.type == record_type()) throw unsupported("grouping by a set of records");
    source.calls.push_back({call.value, {{call.id, call.value->type}}});
    for_each_column(*call.value, [&](ColumnId id, ColumnType) {
      if (scope.is_aggregate(id) || scope.is_window_call(id)) {
        throw SqlError(SqlState::kGroupingError, "aggregate functions are not allowed in GROUP BY");
      }
      if (scope.owner_of(id) == &scope) lateral_columns.push_back(id);
    });
  }
  if (source.calls.empty()) return;
  std::erase_if(scope.expansions.front(), is_grouped_by);
  if (scope.expansions.front().empty()) scope.expansions.erase(scope.expansions.begin());

  FromItemPtr item = make_from_item(std::move(source), std::move(lateral_columns));
  query.from = query.from ? make_from_item(JoinSource{.left = query.from, .right = item}) : item;
}

}  // namespace

void apply_grouping(Scope& scope, Query& query) {
  if (scope.has_self_reference && !scope.aggregates.empty()) {
    throw SqlError(SqlState::kInvalidRecursion,
                   "aggregate functions are not allowed in a recursive query's recursive term");
  }
  move_grouped_sets_into_from(scope, query);

  const std::size_t key_count = query.group_by.size();
  GroupingRewriter rewriter(scope, query);
  for (ComputedColumn& target : query.targets) {
    // An unknown literal or parameter is still to be given its type.
    if (!is_unknown(*target.value->type.type)) rewriter.regroup(target.value);
  }
  rewriter.regroup(query.having);
  for (Window& window : scope.windows) rewriter.regroup(window);
  for (std::vector<ComputedColumn>& step : scope.expansions) {
    for (ComputedColumn& call : step) rewriter.regroup(call.value);
  }
  for (ExprPtr& argument : scope.direct_arguments) rewriter.regroup(argument);

  if (scope.grouping_sets.empty()) scope.grouping_sets.emplace_back();
  if (scope.grouping_sets.size() > 1 || !scope.grouping_calls.empty()) {
    apply_grouping_sets(scope, query, key_count);
  }
}

}  // namespace sw
