// An expression made ready to run. Immutable, so sessions and workers may share one; whatever
// changes during a run is in the EvalContext.
#pragma once

#include <cstddef>

#include "base/arena.h"
#include "base/interrupt.h"
#include "expr/expr.h"

namespace sw {

// Cheap to copy. An immutable expression needs only `arena` and `format`.
struct EvalContext {
  // Receives the bytes of results. Its owner resets it between rows.
  Arena* arena = nullptr;
  FormatContext format;
  Row parameters;
  const Interrupt* interrupt = nullptr;
};

class CompiledExpr {
 public:
  // `position_of` says where a column is in the rows that evaluate() will be given.
  CompiledExpr(const ExprPtr& expr, FunctionRef<std::size_t(ColumnId)> position_of);
  // For an expression that a table stores, run on that table's rows.
  explicit CompiledExpr(const ExprPtr& expr);

  // The result may borrow from `input`, the arena, the parameters or this object.
  Value evaluate(Row input, EvalContext& context) const;
};

}  // namespace sw
