// How an Expr becomes a tree of steps. Steps point into the Expr, which must outlive them.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "expr/compiled_expr.h"
#include "expr/function.h"

namespace sw {

using ExprStepPtr = std::unique_ptr<const ExprStep>;
using ColumnPositions = FunctionRef<std::size_t(ColumnId)>;

// An argument of a step. Columns, constants and parameters, which most are, cost no virtual call.
class StepInput {
 public:
  StepInput(const Expr& expr, ColumnPositions position_of);

  Value get(Row input, EvalContext& context) const {
    if (source_ == Source::kColumn) return input[index_];
    if (source_ == Source::kStep) return step_->run(input, context);
    return source_ == Source::kConstant ? constant_ : context.parameters[index_];
  }

  // This input as a step of its own.
  ExprStepPtr into_step() &&;

 private:
  enum class Source : std::uint8_t { kColumn, kConstant, kParameter, kStep };

  Source source_ = Source::kStep;
  std::size_t index_ = 0;
  Value constant_;
  ExprStepPtr step_;
};

using StepInputs = std::vector<StepInput>;

StepInputs compile_inputs(const Expr& expr, ColumnPositions position_of);
// The values live in the context's arena.
std::span<Value> evaluate_inputs(const StepInputs& inputs, Row input, EvalContext& context);

// Makes a step of a callable that takes (Row input, EvalContext& context).
template <typename Body>
ExprStepPtr make_step(Body body) {
  class Step final : public ExprStep {
   public:
    explicit Step(Body&& wrapped) : body_(std::move(wrapped)) {}
    Value run(Row input, EvalContext& context) const override { return body_(input, context); }

   private:
    Body body_;
  };
  return std::make_unique<Step>(std::move(body));
}

// The operator of NULLIF, IS DISTINCT FROM or ANY, applied to values that are already known.
class BinaryOperator {
 public:
  BinaryOperator(const Function& function, const Type* left, const Type* right);

  Value apply(Value left, Value right, EvalContext& context) const {
    if (function_->is_strict && (left.is_null() || right.is_null())) return {};
    const Value args[] = {left, right};
    return function_->scalar({args, *call_, context});
  }

 private:
  const Function* function_;
  ExprPtr call_;
};

// One for each kind of node that StepInput does not read for itself.
ExprStepPtr compile_step(const CallNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const SubqueryNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const CastNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const LogicNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const NullTestNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const BooleanTestNode& node, const Expr& expr,
                         ColumnPositions position_of);
ExprStepPtr compile_step(const DistinctNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const CaseNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const PlaceholderNode& node, const Expr& expr,
                         ColumnPositions position_of);
ExprStepPtr compile_step(const CoalesceNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const NullIfNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const MinMaxNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const QuantifiedNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const ArrayNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const SubscriptNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const RowNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const FieldNode& node, const Expr& expr, ColumnPositions position_of);
ExprStepPtr compile_step(const RowOrderNode& node, const Expr& expr, ColumnPositions position_of);

}  // namespace sw
