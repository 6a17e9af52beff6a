// Plans one query block, from its FROM clause to its LIMIT.
#pragma once

#include <span>
#include <string>

#include "planner/planning.h"

namespace sw {

// The plan defines the query's targets.
PlanPtr plan_query(Planning& planning, const Query& query);
// The same, for a reader that stops after one row.
PlanPtr plan_first_row(Planning& planning, const Query& query);

// The rows that satisfy `conjuncts`, which read the targets. They are applied as early as they can
// be, so that they may use an index. `alias` names the subquery in EXPLAIN.
PlanPtr plan_filtered_query(Planning& planning, const Query& query, const Conjuncts& conjuncts,
                            const std::string& alias, bool is_security_barrier = false);

// The same, but the outputs are copied to `columns`, which is what `conjuncts` read.
PlanPtr plan_query_as(Planning& planning, const Query& query, std::span<const BoundColumn> columns,
                      const Conjuncts& conjuncts, const std::string& alias);

std::vector<ColumnId> output_ids(const Query& query);

}  // namespace sw
