// Questions about the columns that a bound expression reads.
#pragma once

#include "expr/expr.h"

namespace sw {

inline void for_each_column(const Expr& expr, FunctionRef<void(ColumnId, ColumnType)> visit) {
  walk(expr, [&](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) visit(column->id, node.type);
  });
}

inline bool reads_column(const Expr& expr, FunctionRef<bool(ColumnId)> matches) {
  bool found = false;
  for_each_column(expr, [&](ColumnId id, ColumnType) { found = found || matches(id); });
  return found;
}

}  // namespace sw
