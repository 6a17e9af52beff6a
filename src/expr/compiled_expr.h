// An expression made ready to run. Immutable, so sessions and workers may share one; whatever
// changes during a run is in the EvalContext.
#pragma once

#include <cstddef>
#include <memory>

#include "expr/eval_context.h"
#include "expr/expr.h"

namespace sw {

// One node of a compiled expression.
class ExprStep {
 public:
  virtual ~ExprStep() = default;
  virtual Value run(Row input, EvalContext& context) const = 0;
};

class CompiledExpr {
 public:
  // `position_of` says where a column is in the rows that evaluate() will be given.
  CompiledExpr(const ExprPtr& expr, FunctionRef<std::size_t(ColumnId)> position_of);
  // For an expression that a table stores, run on that table's rows.
  explicit CompiledExpr(const ExprPtr& expr);

  // The result may borrow from `input`, the arena, the parameters or this object.
  Value evaluate(Row input, EvalContext& context) const { return root_->run(input, context); }

 private:
  // Steps point into the tree.
  ExprPtr expr_;
  std::shared_ptr<const ExprStep> root_;
};

}  // namespace sw
