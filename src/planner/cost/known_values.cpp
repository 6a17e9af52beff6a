#include "planner/cost/known_values.h"

#include "expr/cast.h"
#include "expr/fold.h"
#include "planner/expr_analysis.h"
#include "txn/transaction.h"

namespace sw {

KnownValues::KnownValues(Row parameters, const Transaction& transaction,
                         const FormatSettings& settings, SessionFacts* session)
    : context_{.arena = &arena_,
               .format = {.settings = &settings},
               .parameters = parameters,
               .interrupt = &transaction.interrupt(),
               .session = session} {}

std::optional<Value> KnownValues::peek(const ExprPtr& expr) {
  const Expr& bare = *strip_relabels(expr);
  if (const auto* constant = bare.as<ConstantNode>()) return constant->value.get();
  const auto* parameter = bare.as<ParameterNode>();
  if (parameter != nullptr && parameter->index < context_.parameters.size()) {
    return context_.parameters[parameter->index];
  }
  if (!is_constant_for_run(bare) || !can_evaluate(bare)) return std::nullopt;
  return evaluate(CompiledExpr(expr), {});
}

bool KnownValues::can_evaluate(const Expr& expr) const {
  bool lacks_parameter = false;
  walk(expr, [&](const Expr& node) {
    const auto* parameter = node.as<ParameterNode>();
    lacks_parameter |= parameter != nullptr && parameter->index >= context_.parameters.size();
  });
  return !lacks_parameter && !is_volatile(expr) && !has_subquery(expr);
}

std::optional<Value> KnownValues::evaluate(const CompiledExpr& expr, Row columns) {
  try {
    return expr.evaluate(columns, context_).copy_to(arena_);
  } catch (const SqlError&) {
    context_.check_interrupt();
    // The run may never come to this value. If it does, it fails then.
    return std::nullopt;
  }
}

}  // namespace sw
