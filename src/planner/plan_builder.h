// Puts simple operators on top of a plan, with their estimates. The input is left as it is.
#pragma once

#include <span>

#include "planner/planning.h"

namespace sw {

PlanPtr share(PlanNode node);
// A node whose estimate starts as that of its input.
PlanNode node_over(PlanPtr input, PlanNode::Operation operation);
// For that fraction of the rows. Either may be null. The first wins a tie.
PlanPtr cheaper(PlanPtr first, PlanPtr second, double fraction = 1);
// How many of `rows` are read, skipped ones included. An unknown count is a tenth of them.
double rows_wanted(Planning& planning, const ExprPtr& offset, const ExprPtr& limit, double rows);
std::vector<ColumnId> ids_of(std::span<const BoundColumn> columns);
std::vector<ColumnId> ids_of(std::span<const ComputedColumn> columns);
// System columns included.
std::vector<ColumnId> ids_of(const TableSource& table);

PlanPtr one_row();
PlanPtr add_filter(Planning& planning, PlanPtr input, const Conjuncts& conjuncts);
PlanPtr add_outputs(PlanPtr input, std::span<const ComputedColumn> outputs);
PlanPtr add_sort(Planning& planning, PlanPtr input, plan::Sort sort);
PlanPtr add_limit(Planning& planning, PlanPtr input, plan::Limit limit);
PlanPtr add_unique(Planning& planning, PlanPtr sorted, std::vector<ExprPtr> keys);
PlanPtr add_materialize(PlanPtr input);
// Tops the whole plan of `query`, so that its varying WITH queries start over whenever it does.
PlanPtr add_cte_restarts(PlanPtr input, const Query& query);
PlanPtr append_all(std::vector<PlanPtr> inputs);

std::vector<SortKey> ascending(std::span<const ExprPtr> values);

}  // namespace sw
