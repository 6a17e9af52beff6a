// Decides which WITH queries are planned where they are read, as subqueries.
#pragma once

#include "binder/bound_statement.h"

namespace sw {

// A subquery may run many times, so one that has side effects or volatile results never is.
bool is_inlined(const BoundStatement& statement, const Cte& cte);

}  // namespace sw
