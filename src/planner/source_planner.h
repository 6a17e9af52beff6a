// Plans one item of a FROM clause, of any kind.
#pragma once

#include "planner/planning.h"

namespace sw {

// The item's rows that satisfy `conjuncts`.
PlanPtr plan_source(Planning& planning, const FromItemPtr& item, const Conjuncts& conjuncts);

std::vector<ColumnId> columns_defined_by(const FromItem& item);
// Null unless the item is a table with a heap.
const TableSource* as_stored_table(const FromItem& item);

}  // namespace sw
