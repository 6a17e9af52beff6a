#include "planner/source_planner.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "catalog/entries/table_entry.h"
#include "planner/cost/cost_model.h"
#include "planner/cte_inlining.h"
#include "planner/join/join_methods.h"
#include "planner/join/join_search.h"
#include "planner/plan_builder.h"
#include "planner/query_planner.h"
#include "planner/scan/access_path.h"
#include "planner/scan/virtual_path.h"
#include "planner/set_operation_planner.h"

namespace sw {

namespace {

// For sources that have no statistics.
constexpr double kGuessedWorkTableRows = 10;
constexpr int kGuessedColumnBytes = 8;

std::vector<ColumnId> columns_of(const TableSource& table) { return ids_of(table); }

std::vector<ColumnId> columns_of(const SubquerySource& source) { return output_ids(*source.query); }

std::vector<ColumnId> columns_of(const FunctionSource& source) {
  std::vector<ColumnId> ids;
  for (const FunctionCall& call : source.calls) {
    for (const BoundColumn& column : call.columns) ids.push_back(column.id);
  }
  if (source.ordinality) ids.push_back(*source.ordinality);
  return ids;
}

std::vector<ColumnId> columns_of(const JoinSource& join) {
  std::vector<ColumnId> ids = columns_defined_by(*join.left);
  for (const ColumnId id : columns_defined_by(*join.right)) ids.push_back(id);
  return ids;
}

template <typename Source>
std::vector<ColumnId> columns_of(const Source& source) {
  return ids_of(source.columns);
}

class SourcePlanner {
 public:
  SourcePlanner(Planning& planning, const FromItemPtr& item, const Conjuncts& conjuncts)
      : planning_(planning), item_(item), conjuncts_(conjuncts) {}

  PlanPtr operator()(const TableSource& table) const {
    if (as_stored_table(*item_) != nullptr) return plan_table_scan(planning_, table, conjuncts_);
    return plan_virtual_scan(planning_, table, conjuncts_);
  }

  PlanPtr operator()(const SubquerySource& source) const {
    return plan_filtered_query(planning_, *source.query, conjuncts_, source.alias,
                               source.is_security_barrier);
  }

  PlanPtr operator()(const CteSource& source) const {
    const Cte& cte = planning_.statement().ctes[source.index];
    if (is_inlined(planning_.statement(), cte)) {
      return plan_query_as(planning_, *std::get<QueryPtr>(cte.body), source.columns, conjuncts_,
                           source.alias);
    }
    const double rows =
        source.is_self_reference ? kGuessedWorkTableRows : planning_.rows_of_cte(source.index);
    return leaf(plan::CteScan{source}, rows);
  }

  PlanPtr operator()(const ValuesSource& values) const {
    return leaf(plan::ValuesScan{&values}, static_cast<double>(values.rows.size()));
  }

  PlanPtr operator()(const FunctionSource& functions) const {
    double rows = 1;
    for (const FunctionCall& call : functions.calls) {
      rows = std::max(rows, planning_.estimator().function_rows(*call.call));
    }
    return leaf(plan::FunctionScan{functions}, rows);
  }

  PlanPtr operator()(const SetOperationSource& operation) const {
    return plan_set_operation(planning_, operation, conjuncts_);
  }

  PlanPtr operator()(const JoinSource& join) const {
    if (join.kind == JoinSource::Kind::kFull) {
      return add_filter(planning_, full_join(join), conjuncts_);
    }
    const JoinGraph graph(planning_, item_, conjuncts_);
    return JoinSearch(planning_, graph).best_plan();
  }

 private:
  PlanPtr leaf(PlanNode::Operation operation, double rows) const {
    PlanNode node{.operation = std::move(operation), .columns = columns_defined_by(*item_)};
    const auto used =
        std::ranges::count_if(node.columns, [&](ColumnId id) { return planning_.is_used(id); });
    node.estimate = {0, rows * cost::kRow, cost::clamp_rows(rows),
                     static_cast<int>(used) * kGuessedColumnBytes};
    return add_filter(planning_, share(std::move(node)), conjuncts_);
  }

  PlanPtr full_join(const JoinSource& join) const {
    JoinRequest request{.kind = plan::JoinKind::kFull,
                        .conditions = planning_.simplify(join.condition)};
    planning_.mark_used(join.condition);
    request.outer = plan_source(planning_, join.left, {});
    request.inner = plan_source(planning_, join.right, {});
    request.rows = estimate_join_rows(planning_, request);
    const std::vector<ColumnId> left = columns_defined_by(*join.left);
    const std::vector<ColumnId> right = columns_defined_by(*join.right);
    return hash_join(
        planning_, request, [&](ColumnId id) { return std::ranges::count(left, id) > 0; },
        [&](ColumnId id) { return std::ranges::count(right, id) > 0; });
  }

  Planning& planning_;
  const FromItemPtr& item_;
  const Conjuncts& conjuncts_;
};

}  // namespace

PlanPtr plan_source(Planning& planning, const FromItemPtr& item, const Conjuncts& conjuncts) {
  check_stack_depth();
  return std::visit(SourcePlanner(planning, item, conjuncts), item->source);
}

std::vector<ColumnId> columns_defined_by(const FromItem& item) {
  check_stack_depth();
  return std::visit([](const auto& source) { return columns_of(source); }, item.source);
}

const TableSource* as_stored_table(const FromItem& item) {
  const auto* table = item.as<TableSource>();
  return table != nullptr && table->relation->as<TableEntry>() != nullptr ? table : nullptr;
}

}  // namespace sw
