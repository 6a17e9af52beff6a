#include "expr/compiled_expr.h"

#include "base/stack_depth.h"
#include "expr/steps/step.h"

namespace sw {
namespace {

// Steps with no more than this many levels below them run without checking the stack, so ordinary
// expressions pay nothing.
constexpr std::uint32_t kUncheckedHeight = 32;

const Expr& without_relabeling(const Expr& expr) {
  const Expr* inner = &expr;
  while (inner->as<CastNode>() && inner->as<CastNode>()->method == CastNode::Method::kRelabel) {
    inner = inner->args[0].get();
  }
  return *inner;
}

ExprStepPtr with_stack_check(ExprStepPtr step) {
  return make_step([step = std::move(step)](Row input, EvalContext& context) {
    check_stack_depth();
    return step->run(input, context);
  });
}

}  // namespace

StepInput::StepInput(const Expr& expr, ColumnPositions position_of) {
  check_stack_depth();
  const Expr& inner = without_relabeling(expr);
  const auto compile = [&]<typename Node>(const Node& node) {
    if constexpr (std::is_same_v<Node, ColumnNode>) {
      source_ = Source::kColumn;
      index_ = position_of(node.id);
    } else if constexpr (std::is_same_v<Node, ConstantNode>) {
      source_ = Source::kConstant;
      constant_ = node.value.get();
    } else if constexpr (std::is_same_v<Node, ParameterNode>) {
      source_ = Source::kParameter;
      index_ = node.index;
    } else {
      step_ = compile_step(node, inner, position_of);
      if (inner.height > kUncheckedHeight) step_ = with_stack_check(std::move(step_));
    }
  };
  std::visit(compile, inner.node);
}

ExprStepPtr StepInput::into_step() && {
  if (source_ == Source::kStep) return std::move(step_);
  return make_step([leaf = std::move(*this)](Row input, EvalContext& context) {
    return leaf.get(input, context);
  });
}

StepInputs compile_inputs(const Expr& expr, ColumnPositions position_of) {
  StepInputs inputs;
  inputs.reserve(expr.args.size());
  for (const ExprPtr& arg : expr.args) inputs.emplace_back(*arg, position_of);
  return inputs;
}

std::span<Value> evaluate_inputs(const StepInputs& inputs, Row input, EvalContext& context) {
  const std::span<Value> values = context.arena->allocate_array<Value>(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) values[i] = inputs[i].get(input, context);
  return values;
}

BinaryOperator::BinaryOperator(const Function& function, const Type* left, const Type* right)
    : function_(&function),
      call_(
          make_call(function, {make_constant({left}, Value()), make_constant({right}, Value())})) {}

CompiledExpr::CompiledExpr(const ExprPtr& expr, FunctionRef<std::size_t(ColumnId)> position_of)
    : expr_(expr), root_(StepInput(*expr, position_of).into_step()) {}

CompiledExpr::CompiledExpr(const ExprPtr& expr)
    : CompiledExpr(expr, [](ColumnId id) { return std::size_t{id}; }) {}

}  // namespace sw
