// GROUPING SETS, ROLLUP and CUBE, which become a plain GROUP BY.
//
// Each input row is joined with a list of the sets. The number of the set is one more key, and a
// key that the set lacks is replaced by NULL. So the later stages know nothing of grouping sets.
#pragma once

#include <cstddef>
#include <vector>

#include "base/function_ref.h"
#include "binder/scope.h"

namespace sw {

// The sets that the items of a GROUP BY stand for. `add_key` binds an expression, and returns its
// position among the query's keys.
std::vector<GroupingSet> expand_grouping_sets(const ast::ExprList& items,
                                              FunctionRef<std::size_t(const ast::Expr&)> add_key);

// Rewrites a query whose other clauses already read its keys. Only the first `key_count` keys were
// written; any others belong to every set.
void apply_grouping_sets(Scope& scope, Query& query, std::size_t key_count);

}  // namespace sw
