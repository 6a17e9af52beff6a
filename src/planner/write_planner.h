// Plans INSERT, UPDATE, DELETE and MERGE. The result's columns are those of RETURNING.
#pragma once

#include "planner/planning.h"

namespace sw {

PlannedQuery plan_write(Planning& planning, const BoundInsert& insert);
PlannedQuery plan_write(Planning& planning, const BoundUpdate& update);
PlannedQuery plan_write(Planning& planning, const BoundDelete& deletion);
PlannedQuery plan_write(Planning& planning, const BoundMerge& merge);

}  // namespace sw
