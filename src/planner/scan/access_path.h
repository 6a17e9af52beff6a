// Chooses how to read one table.
#pragma once

#include "planner/planning.h"

namespace sw {

// The cheapest scan for the rows that satisfy `conjuncts`, in which columns of other tables count
// as constants. Null if the goal has an order that no index gives.
PlanPtr plan_table_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                        const RowGoal& goal = {});

}  // namespace sw
