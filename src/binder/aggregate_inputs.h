// The expressions that an aggregate evaluates for each row.
#pragma once

#include <vector>

#include "binder/bound_query.h"

namespace sw {

// Its arguments, its sort keys and its filter.
std::vector<ExprPtr> inputs_of(const AggregateCall& call);

// For a call that would evaluate its inputs more than once. Makes it read them from the fields of a
// record, and returns the column that computes that record. Inputs that are alike share a field,
// and none is evaluated for a row that the filter drops.
ComputedColumn pack_inputs(AggregateCall& call, ColumnId record_id);

}  // namespace sw
