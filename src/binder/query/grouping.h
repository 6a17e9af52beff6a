// The rule of a grouped query: outside an aggregate, a column may appear only within a group key,
// or if the keys include its table's primary key.
#pragma once

#include "binder/scope.h"

namespace sw {

// Rewrites all that runs after the grouping to read the keys' columns. Throws 42803.
// The scope still holds the aggregates, windows and expansions.
void apply_grouping(Scope& scope, Query& query);

}  // namespace sw
