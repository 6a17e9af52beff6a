// Plans a scan that first collects the places of its rows, from one index or several.
#pragma once

#include "planner/scan/scan_costs.h"

namespace sw {

// Null if no index can check any of the conjuncts.
PlanPtr plan_bitmap_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                         const ScanCosts& costs);

}  // namespace sw
