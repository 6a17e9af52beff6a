// WITH queries, and references to them.
//
// Under WITH RECURSIVE all the names are in view at once, so a reference to a later query binds
// that query on the spot.
#pragma once

#include <optional>
#include <vector>

#include "binder/scope.h"

namespace sw {

void bind_with_clause(const ast::With& with, Scope& scope);

// If the name is that of a WITH query, adds its range to the scope and returns the FROM item.
// Otherwise null.
FromItemPtr bind_cte_reference(const ast::TableRef& reference, Scope& scope);

// Lets what is bound from here on refer to `cte`, which has the columns of its first term.
void begin_recursive_term(ScopeCte& cte, std::vector<RangeColumn> columns, Scope& scope);

// See Query::varying_ctes.
std::vector<std::uint32_t> varying_ctes_of(const Scope& scope);

}  // namespace sw
