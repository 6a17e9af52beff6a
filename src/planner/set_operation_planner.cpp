#include "planner/set_operation_planner.h"

#include "planner/cost/cost_model.h"
#include "planner/grouping_planner.h"
#include "planner/plan_builder.h"
#include "planner/query_planner.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

std::vector<PlanPtr> plan_sides(Planning& planning, const SetOperationSource& operation,
                                std::span<const BoundColumn> columns, const Conjuncts& conjuncts) {
  return {plan_query_as(planning, *operation.left, columns, conjuncts, "*SELECT* 1"),
          plan_query_as(planning, *operation.right, columns, conjuncts, "*SELECT* 2")};
}

PlanPtr plan_comparing_rows(Planning& planning, const SetOperationSource& operation) {
  // The sides get columns of their own, which the result's must not overwrite.
  std::vector<BoundColumn> side_columns;
  std::vector<ComputedColumn> keys;
  std::vector<SortKey> order;
  for (const BoundColumn& column : operation.columns) {
    side_columns.push_back({planning.new_column(), column.type});
    keys.push_back({column.id, make_column(column.type, side_columns.back().id)});
    order.push_back({.value = keys.back().value});
  }
  std::vector<PlanPtr> sides = plan_sides(planning, operation, side_columns, {});
  if (operation.kind == SetOperationSource::Kind::kUnion) {
    return plan_distinct(planning, append_all(std::move(sides)), keys);
  }

  const double left_rows = sides[0]->estimate.rows;
  const ColumnId is_right = planning.new_column();
  for (const std::size_t side : {0, 1}) {
    const ComputedColumn flag{is_right, make_bool(side == 1)};
    sides[side] = add_outputs(sides[side], {&flag, 1});
  }
  PlanNode node = node_over(add_sort(planning, append_all(std::move(sides)), {std::move(order)}),
                            plan::SetOperation{operation.kind, operation.all, keys, is_right});
  node.columns = ids_of(operation.columns);
  node.estimate.total_cost += node.estimate.rows * cost::kOperator;
  node.estimate.rows = left_rows;
  return share(std::move(node));
}

}  // namespace

PlanPtr plan_set_operation(Planning& planning, const SetOperationSource& operation,
                           const Conjuncts& conjuncts) {
  if (operation.kind == SetOperationSource::Kind::kUnion && operation.all) {
    return append_all(plan_sides(planning, operation, operation.columns, conjuncts));
  }
  return add_filter(planning, plan_comparing_rows(planning, operation), conjuncts);
}

PlannedQuery plan_recursive_union(Planning& planning, const Query& query, std::uint32_t cte) {
  constexpr double kGuessedRounds = 10;
  const SetOperationSource& operation = *query.from->as<SetOperationSource>();
  PlanNode node{.operation = plan::RecursiveUnion{cte, operation.columns, operation.all},
                .inputs = plan_sides(planning, operation, operation.columns, {}),
                .columns = ids_of(operation.columns)};
  const PlanEstimate& round = node.inputs[1]->estimate;
  node.estimate = node.inputs[0]->estimate;
  node.estimate.total_cost += kGuessedRounds * round.total_cost;
  node.estimate.rows += kGuessedRounds * round.rows;
  return {add_cte_restarts(add_outputs(share(std::move(node)), query.targets), query),
          output_ids(query)};
}

}  // namespace sw
