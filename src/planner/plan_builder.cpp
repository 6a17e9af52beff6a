#include "planner/plan_builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "binder/statement_state.h"
#include "planner/cost/cost_model.h"

namespace sw {

double rows_wanted(Planning& planning, const ExprPtr& offset, const ExprPtr& limit, double rows) {
  if (limit == nullptr) return rows;
  Estimator& estimator = planning.estimator();
  const double skipped = offset == nullptr ? 0 : estimator.row_count(offset, rows / 10);
  return std::min(skipped + estimator.row_count(limit, rows / 10), rows);
}

PlanPtr share(PlanNode node) {
  for (const PlanPtr& input : node.inputs) node.height = std::max(node.height, input->height + 1);
  check_height(node.height);
  return std::make_shared<const PlanNode>(std::move(node));
}

PlanNode node_over(PlanPtr input, PlanNode::Operation operation) {
  const PlanEstimate estimate = input->estimate;
  return {.operation = std::move(operation), .inputs = {std::move(input)}, .estimate = estimate};
}

PlanPtr cheaper(PlanPtr first, PlanPtr second, double fraction) {
  if (first == nullptr) return second;
  if (second == nullptr) return first;
  return second->estimate.cost_of(fraction) < first->estimate.cost_of(fraction) ? second : first;
}

std::vector<ColumnId> ids_of(std::span<const BoundColumn> columns) {
  std::vector<ColumnId> ids;
  for (const BoundColumn& column : columns) ids.push_back(column.id);
  return ids;
}

std::vector<ColumnId> ids_of(std::span<const ComputedColumn> columns) {
  std::vector<ColumnId> ids;
  for (const ComputedColumn& column : columns) ids.push_back(column.id);
  return ids;
}

std::vector<ColumnId> ids_of(const TableSource& table) {
  std::vector<ColumnId> ids(table.column_count + kSystemColumnCount);
  std::iota(ids.begin(), ids.end(), table.first_id);
  return ids;
}

PlanPtr one_row() {
  return share({.operation = plan::Result{}, .estimate = {.total_cost = cost::kRow}});
}

PlanPtr add_filter(Planning& planning, PlanPtr input, const Conjuncts& conjuncts) {
  if (conjuncts.empty()) return input;
  // A node's own filter comes before its outputs, which these conditions may read.
  const bool has_room = input->filter == nullptr && input->outputs.empty();
  PlanNode node = has_room ? *input : node_over(input, plan::Result{});
  node.filter = combine(conjuncts);
  PlanEstimate& estimate = node.estimate;
  estimate.total_cost += estimate.rows * evaluation_cost(node.filter);
  estimate.rows = cost::clamp_rows(estimate.rows * planning.estimator().selectivity(conjuncts));
  return share(std::move(node));
}

PlanPtr add_outputs(PlanPtr input, std::span<const ComputedColumn> outputs) {
  if (outputs.empty()) return input;
  // Nested queries each add theirs to a copy of one node, which would take quadratic time.
  constexpr std::size_t kMaxCopiedOutputs = 256;
  const bool has_room = input->outputs.size() <= kMaxCopiedOutputs;
  PlanNode node = has_room ? *input : node_over(input, plan::Result{});
  for (const ComputedColumn& output : outputs) {
    node.outputs.push_back(output);
    node.estimate.total_cost += node.estimate.rows * evaluation_cost(output.value);
  }
  return share(std::move(node));
}

PlanPtr add_sort(Planning& planning, PlanPtr input, plan::Sort sort) {
  if (sort.presorted == sort.keys.size()) return input;
  const PlanEstimate read = input->estimate;
  std::vector<ExprPtr> presorted;
  for (std::size_t i = 0; i < sort.presorted; ++i) presorted.push_back(sort.keys[i].value);
  const double batches = planning.estimator().group_count(presorted, read.rows);
  const double kept = rows_wanted(planning, sort.offset, sort.limit, read.rows / batches);
  const double sorting = 2 * cost::kOperator * read.rows * std::log2(kept + 1);
  const double penalty = cost::penalty_unless(planning.settings().enable_sort);

  PlanNode node = node_over(std::move(input), std::move(sort));
  node.estimate.startup_cost = penalty + read.cost_of(1 / batches) + sorting / batches;
  node.estimate.total_cost = penalty + read.total_cost + sorting + cost::kOperator * read.rows;
  return share(std::move(node));
}

PlanPtr add_limit(Planning& planning, PlanPtr input, plan::Limit limit) {
  if (limit.offset == nullptr && limit.limit == nullptr) return input;
  const PlanEstimate all = input->estimate;
  const double read = rows_wanted(planning, limit.offset, limit.limit, all.rows);
  const double returned = rows_wanted(planning, nullptr, limit.limit, all.rows);
  PlanNode node = node_over(std::move(input), std::move(limit));
  node.estimate.total_cost = all.cost_of(read / all.rows);
  node.estimate.rows = cost::clamp_rows(returned);
  return share(std::move(node));
}

PlanPtr add_unique(Planning& planning, PlanPtr sorted, std::vector<ExprPtr> keys) {
  const double rows = sorted->estimate.rows;
  const double groups = planning.estimator().group_count(keys, rows);
  PlanNode node = node_over(std::move(sorted), plan::Unique{std::move(keys)});
  node.estimate.total_cost += rows * cost::kOperator;
  node.estimate.rows = groups;
  return share(std::move(node));
}

PlanPtr add_materialize(PlanPtr input) {
  PlanNode node = node_over(std::move(input), plan::Materialize{});
  node.estimate.startup_cost = node.estimate.total_cost;
  node.estimate.total_cost += 2 * cost::kOperator * node.estimate.rows;
  return share(std::move(node));
}

PlanPtr add_cte_restarts(PlanPtr input, const Query& query) {
  if (query.varying_ctes.empty()) return input;
  return share(node_over(std::move(input), plan::Result{.restarted_ctes = query.varying_ctes}));
}

PlanPtr append_all(std::vector<PlanPtr> inputs) {
  if (inputs.size() == 1) return inputs.front();
  PlanNode node{.operation = plan::Append{}, .estimate = inputs.front()->estimate};
  for (const PlanPtr& input : std::span(inputs).subspan(1)) {
    node.estimate.total_cost += input->estimate.total_cost;
    node.estimate.rows += input->estimate.rows;
  }
  node.inputs = std::move(inputs);
  return share(std::move(node));
}

std::vector<SortKey> ascending(std::span<const ExprPtr> values) {
  std::vector<SortKey> keys;
  for (const ExprPtr& value : values) keys.push_back({.value = value});
  return keys;
}

}  // namespace sw
