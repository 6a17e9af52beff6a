// Chooses how to read a relation whose rows are computed: a system relation or a sequence.
#pragma once

#include "planner/planning.h"

namespace sw {

// A lookup if there can be one, and otherwise a scan.
PlanPtr plan_virtual_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts);

// Null unless a condition gives the value of a key. Columns of other tables count as constants.
PlanPtr plan_virtual_lookup(Planning& planning, const TableSource& table,
                            const Conjuncts& conjuncts);

}  // namespace sw
