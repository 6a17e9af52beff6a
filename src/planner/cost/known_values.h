// Looks at the values that a statement is about to run with, for the sake of estimates. No result
// may depend on them, because a plan is run again with others. Not thread-safe.
#pragma once

#include <optional>

#include "expr/compiled_expr.h"

namespace sw {

class Transaction;

class KnownValues {
 public:
  // `parameters` may be empty. Without `session`, now() and its kin are unknown.
  KnownValues(Row parameters, const Transaction& transaction, const FormatSettings& settings,
              SessionFacts* session);
  KnownValues(const KnownValues&) = delete;
  KnownValues& operator=(const KnownValues&) = delete;

  Row parameters() const { return context_.parameters; }

  // Nullopt if it varies during a run, or fails. The value lasts as long as this object.
  std::optional<Value> peek(const ExprPtr& expr);

  // Whether evaluate() may be given it: it has no effects, and needs nothing but columns.
  bool can_evaluate(const Expr& expr) const;
  // Nullopt if it fails.
  std::optional<Value> evaluate(const CompiledExpr& expr, Row columns);

 private:
  Arena arena_;
  EvalContext context_;
};

}  // namespace sw
