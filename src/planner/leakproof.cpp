#include "planner/leakproof.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/fold.h"
#include "expr/function.h"
#include "types/composite.h"

namespace sw {
namespace {

// Comparing arrays or records can fail on what they hold.
bool compares_plainly(const Function& function, const Expr& operand) {
  const Type& type = *operand.type.type;
  return function.comparison != Comparison::kNone && !type.is_array() && !has_fields(type);
}

bool is_leakproof_node(const Expr& expr) {
  if (const Function* function = function_of(expr)) {
    return compares_plainly(*function, *expr.args.front());
  }
  if (const auto* cast = expr.as<CastNode>()) return cast->method == CastNode::Method::kRelabel;
  return expr.as<ColumnNode>() || expr.as<LogicNode>() || expr.as<NullTestNode>() ||
         expr.as<BooleanTestNode>() || expr.as<CoalesceNode>() || expr.as<CaseNode>() ||
         expr.as<PlaceholderNode>();
}

}  // namespace

bool is_leakproof(const Expr& expr) {
  check_stack_depth();
  if (is_leakproof_node(expr)) {
    return std::ranges::all_of(expr.args, [](const ExprPtr& arg) { return is_leakproof(*arg); });
  }
  return is_constant_for_run(expr);
}

}  // namespace sw
