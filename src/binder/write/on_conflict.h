// ON CONFLICT: finds the arbiter indexes, and binds DO UPDATE.
#pragma once

#include "binder/scope.h"

namespace sw {

// Requires: the target's range is the only one in the scope.
OnConflict bind_on_conflict(const ast::OnConflict& syntax, const TableSource& target, Scope& scope);

}  // namespace sw
