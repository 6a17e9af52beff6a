// Working out, before any row is seen, what can be known of an expression.
#pragma once

#include "expr/eval_context.h"
#include "expr/function.h"

namespace sw {

// The greatest of any node in the tree. Parameters and uncorrelated subqueries add nothing.
Volatility volatility_of(const Expr& expr);

// Whether it calls a volatile function, even within a subquery that runs only once.
bool has_effects(const Expr& expr);

// Whether it has no column, subquery or volatile call, and so has one value throughout a run.
bool is_constant_for_run(const Expr& expr);

// Replaces immutable work on constants with its result, and simplifies AND, OR, NOT, CASE and
// COALESCE. Throws as evaluation would, but never for an arm that constants prove unreachable.
ExprPtr fold_constants(const ExprPtr& expr, const Interrupt* interrupt = nullptr);

// Compiles and runs an expression that has no columns. The result lives in `context.arena`.
Value evaluate_once(const ExprPtr& expr, EvalContext& context);

}  // namespace sw
