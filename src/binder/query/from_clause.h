// FROM: subqueries, functions and joins. Relations and WITH queries have files of their own.
#pragma once

#include "binder/scope.h"

namespace sw {

// Adds the items' ranges to the scope. Null for an empty list.
FromItemPtr bind_from_clause(const ast::FromList& items, Scope& scope);

FromItemPtr bind_from_item(const ast::FromItem& item, Scope& scope);
FromItemPtr bind_join(const ast::Join& join, Scope& scope);

}  // namespace sw
