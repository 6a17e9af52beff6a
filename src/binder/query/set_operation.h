// UNION, INTERSECT and EXCEPT.
#pragma once

#include <vector>

#include "binder/scope.h"

namespace sw {

struct BoundSetOperation {
  FromItemPtr item;
  // Named by the left side.
  std::vector<RangeColumn> columns;
  std::vector<const ast::Expr*> sources;
};

// If `recursive_cte` is set, the right side may refer to it.
BoundSetOperation bind_set_operation(const ast::SetOperation& operation, ScopeCte* recursive_cte,
                                     Scope& scope);

std::string_view set_operation_keyword(ast::SetOperation::Kind kind);

}  // namespace sw
