// FOR UPDATE and its kin. A clause covers the tables of its query's FROM, and reaches into the
// subqueries and views there.
#pragma once

#include <optional>
#include <string_view>

#include "binder/scope.h"

namespace sw {

// "FOR UPDATE"
std::string_view row_lock_keywords(RowLockMode mode);

// The lock that the scope's clauses put on the FROM item of this name, if any.
std::optional<RowLock> row_lock_for(const Scope& scope, std::string_view range_name);

// Throws if the item being bound may be missing from an outer join's rows.
void check_lockable_side(const Scope& scope, RowLock lock);

// Throws if the query locks rows although its own rows are not those of its tables.
void check_row_locks(const Scope& scope, const Query& query);

}  // namespace sw
