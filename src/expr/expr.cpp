#include "expr/expr.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/user_function.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

ExprPtr make_connective(LogicNode::Op op, std::vector<ExprPtr> terms) {
  if (terms.empty()) return make_bool(op == LogicNode::Op::kAnd);
  if (terms.size() == 1) return terms[0];
  return make_expr(LogicNode{op}, {bool_type()}, std::move(terms));
}

void collect_conjuncts(const ExprPtr& expr, std::vector<ExprPtr>& terms) {
  check_stack_depth();
  const auto* logic = expr->as<LogicNode>();
  if (logic == nullptr || logic->op != LogicNode::Op::kAnd) {
    terms.push_back(expr);
    return;
  }
  for (const ExprPtr& arg : expr->args) collect_conjuncts(arg, terms);
}

}  // namespace

bool CallNode::operator==(const CallNode& other) const {
  return function == other.function ||
         (function->is_user_defined && function->oid == other.function->oid);
}

ExprPtr make_expr(Expr::Node node, ColumnType type, std::vector<ExprPtr> args) {
  std::uint32_t height = 1;
  std::uint64_t size = 1;
  for (const ExprPtr& arg : args) {
    height = std::max(height, arg->height + 1);
    size = std::min<std::uint64_t>(size + arg->size, UINT32_MAX);
  }
  Expr expr{std::move(node), type, std::move(args), height, static_cast<std::uint32_t>(size)};
  if (const UserFunction* function = as_user_function(function_of(expr))) {
    expr.user_function = function->shared_from_this();
  }
  return std::make_shared<const Expr>(std::move(expr));
}

ExprPtr make_constant(ColumnType type, Value value) {
  return make_expr(ConstantNode{OwnedValue(value)}, type);
}

ExprPtr make_column(ColumnType type, ColumnId id) { return make_expr(ColumnNode{id}, type); }

ExprPtr make_parameter(ColumnType type, std::uint32_t index) {
  return make_expr(ParameterNode{index}, type);
}

ExprPtr make_bool(bool truth) { return make_constant({bool_type()}, Value::from_bool(truth)); }

ExprPtr make_call(const Function& function, std::vector<ExprPtr> args) {
  const auto syntax =
      function.is_operator ? CallNode::Syntax::kOperator : CallNode::Syntax::kFunction;
  return make_expr(CallNode{&function, syntax}, {function.result}, std::move(args));
}

ExprPtr make_and(std::vector<ExprPtr> terms) {
  return make_connective(LogicNode::Op::kAnd, std::move(terms));
}

ExprPtr make_or(std::vector<ExprPtr> terms) {
  return make_connective(LogicNode::Op::kOr, std::move(terms));
}

ExprPtr make_not(ExprPtr term) {
  return make_expr(LogicNode{LogicNode::Op::kNot}, {bool_type()}, {std::move(term)});
}

std::vector<ExprPtr> split_conjuncts(const ExprPtr& expr) {
  std::vector<ExprPtr> terms;
  if (expr != nullptr) collect_conjuncts(expr, terms);
  return terms;
}

const Function* function_of(const Expr& expr) {
  if (const auto* call = expr.as<CallNode>()) return call->function;
  if (const auto* null_if = expr.as<NullIfNode>()) return null_if->equals;
  if (const auto* distinct = expr.as<DistinctNode>()) return distinct->equals;
  if (const auto* quantified = expr.as<QuantifiedNode>()) return quantified->op;
  return nullptr;
}

bool are_equal(const Expr& left, const Expr& right) {
  check_stack_depth();
  if (&left == &right) return true;
  const auto same = [](const ExprPtr& a, const ExprPtr& b) { return are_equal(*a, *b); };
  // Only in a cast does the modifier affect the value. That of an integer to bit(n) is a call.
  const bool is_cast = left.as<CastNode>() != nullptr ||
                       (left.as<CallNode>() != nullptr && left.type.type->oid() == type_oid::kBit);
  return left.node == right.node && left.type.type == right.type.type &&
         (!is_cast || left.type == right.type) && std::ranges::equal(left.args, right.args, same);
}

void walk(const Expr& root, FunctionRef<void(const Expr&)> visit) {
  check_stack_depth();
  visit(root);
  for (const ExprPtr& arg : root.args) walk(*arg, visit);
}

ExprPtr rewrite(const ExprPtr& root, FunctionRef<ExprPtr(const Expr&)> replace) {
  check_stack_depth();
  if (ExprPtr replacement = replace(*root)) return replacement;
  std::vector<ExprPtr> args;
  args.reserve(root->args.size());
  for (const ExprPtr& arg : root->args) args.push_back(rewrite(arg, replace));
  return args == root->args ? root : make_expr(root->node, root->type, std::move(args));
}

}  // namespace sw
