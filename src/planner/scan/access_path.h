// Chooses how to read one table.
#pragma once

#include <span>

#include "planner/planning.h"

namespace sw {

// The cheapest scan for the rows that satisfy `conjuncts`, in which columns of other tables count
// as constants. Null if `order` is not empty and no index gives it.
PlanPtr plan_table_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                        std::span<const SortKey> order = {});

}  // namespace sw
