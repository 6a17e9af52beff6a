#include "planner/grouping_planner.h"

#include <algorithm>

#include "binder/aggregate_inputs.h"
#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"
#include "planner/scan/access_path.h"
#include "planner/source_planner.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

using Strategy = plan::Aggregate::Strategy;

std::vector<ExprPtr> values_of(const std::vector<ComputedColumn>& columns) {
  std::vector<ExprPtr> values;
  for (const ComputedColumn& column : columns) values.push_back(column.value);
  return values;
}

bool needs_own_sort(const AggregateCall& call) { return call.distinct || !call.order_by.empty(); }

// An aggregate that sorts reads an argument twice: as a key, and as a value.
PlanPtr add_volatile_inputs(Planning& planning, PlanPtr input, std::vector<AggregateCall>& calls) {
  const auto varies = [](const ExprPtr& arg) { return is_volatile(*arg); };
  std::vector<ComputedColumn> records;
  for (AggregateCall& call : calls) {
    if (!needs_own_sort(call) || std::ranges::none_of(call.args, varies)) continue;
    records.push_back(pack_inputs(call, planning.new_column()));
  }
  return add_outputs(std::move(input), records);
}

PlanPtr add_aggregate(Planning& planning, PlanPtr input, plan::Aggregate aggregate) {
  input = add_volatile_inputs(planning, std::move(input), aggregate.calls);
  const PlanEstimate read = input->estimate;
  const Strategy strategy = aggregate.strategy;
  std::vector<ColumnId> columns = ids_of(aggregate.keys);
  for (const AggregateCall& call : aggregate.calls) columns.push_back(call.id);
  const double groups = planning.estimator().group_count(values_of(aggregate.keys), read.rows);

  double work = read.rows * static_cast<double>(columns.size()) * cost::kOperator;
  if (strategy == Strategy::kHashed) {
    work += groups * cost::kHashInsert + cost::penalty_unless(planning.settings().enable_hashagg);
  }
  planning.estimator().learn_copies(aggregate.keys);
  PlanNode node = node_over(std::move(input), std::move(aggregate));
  node.columns = std::move(columns);
  if (strategy != Strategy::kSorted) node.estimate.startup_cost = read.total_cost + work;
  node.estimate.total_cost = read.total_cost + work + groups * cost::kRow;
  node.estimate.rows = groups;
  return share(std::move(node));
}

PlanPtr group_unordered(Planning& planning, PlanPtr input, std::vector<ComputedColumn> keys,
                        const std::vector<AggregateCall>& calls) {
  // A key is computed once, since it may be volatile, and both the sort and the grouping read it.
  std::vector<ComputedColumn> computed;
  for (ComputedColumn& key : keys) {
    if (key.value->as<ColumnNode>() != nullptr) continue;
    computed.push_back({planning.new_column(), key.value});
    key.value = reference_to(computed.back());
  }
  input = add_outputs(std::move(input), computed);

  if (planning.settings().enable_hashagg && std::ranges::none_of(calls, needs_own_sort)) {
    return add_aggregate(planning, std::move(input), {Strategy::kHashed, std::move(keys), calls});
  }
  input = add_sort(planning, std::move(input), {ascending(values_of(keys))});
  return add_aggregate(planning, std::move(input), {Strategy::kSorted, std::move(keys), calls});
}

// The one row that decides min() or max(), from an end of an index. Null if there is no such index.
PlanPtr plan_extreme_row(Planning& planning, const TableSource& table, Conjuncts where,
                         const AggregateCall& call) {
  using enum FunctionSupport::Extreme;
  const FunctionSupport::Extreme extreme = call.function->support.extreme;
  if (extreme == kNone || call.filter != nullptr) return nullptr;
  const ExprPtr& value = call.args.front();
  where.push_back(make_expr(NullTestNode{.negated = true}, {bool_type()}, {value}));
  const ExprPtr one = make_constant({int8_type()}, Value::from_int(1));
  for (const bool nulls_first : {false, true}) {
    const SortKey order{value, extreme == kGreatest, nulls_first};
    if (PlanPtr scan = plan_table_scan(planning, table, where, {.order = {&order, 1}})) {
      return add_limit(planning, std::move(scan), {.limit = one});
    }
  }
  return nullptr;
}

// Rows among which every one of the query's aggregates finds its answer; null if there are none.
PlanPtr plan_extreme_rows(Planning& planning, const Query& query, const Conjuncts& where) {
  const TableSource* table = query.from == nullptr ? nullptr : as_stored_table(*query.from);
  if (table == nullptr || query.aggregates.empty()) return nullptr;
  std::vector<PlanPtr> rows;
  for (const AggregateCall& call : query.aggregates) {
    rows.push_back(plan_extreme_row(planning, *table, where, call));
    if (rows.back() == nullptr) return nullptr;
  }
  return append_all(std::move(rows));
}

}  // namespace

PlanPtr plan_grouping(Planning& planning, const Query& query, const Conjuncts& where,
                      JoinSearch& search) {
  if (query.group_by.empty()) {
    PlanPtr rows = cheaper(search.best_plan(), plan_extreme_rows(planning, query, where));
    return add_aggregate(planning, std::move(rows), {Strategy::kPlain, {}, query.aggregates});
  }
  PlanPtr best = group_unordered(planning, search.best_plan(), query.group_by, query.aggregates);
  const std::vector<SortKey> order = ascending(values_of(query.group_by));
  if (PlanPtr ordered = search.best_plan({order})) {
    best = cheaper(best, add_aggregate(planning, std::move(ordered),
                                       {Strategy::kSorted, query.group_by, query.aggregates}));
  }
  return best;
}

PlanPtr plan_distinct(Planning& planning, PlanPtr input, const std::vector<ComputedColumn>& keys) {
  return group_unordered(planning, std::move(input), keys, {});
}

}  // namespace sw
