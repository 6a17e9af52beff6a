#include "executor/runtime/row_store.h"
#include "executor/steps.h"

namespace sw {

namespace {

class NestedLoopOperator final : public Operator {
 public:
  struct Code {
    plan::JoinKind kind = plan::JoinKind::kInner;
    bool is_inner_stored = false;
    std::vector<ColumnId> inner_columns;
    std::optional<CompiledExpr> condition;
    // It may read the outer side's columns, and so is compiled first.
    StepPtr inner;
    StepPtr outer;
  };

  NestedLoopOperator(const Code& code, Runtime& runtime)
      : code_(code),
        outer_(runtime.open(code.outer)),
        inner_(runtime.open(code.inner)),
        evaluate_(runtime) {}

  void restart() override {
    outer_->restart();
    has_outer_row_ = false;
    may_rewind_ = false;
  }

  bool next() override {
    using enum plan::JoinKind;
    while (has_outer_row_ || next_outer_row()) {
      if (next_match()) {
        has_matched_ = true;
        if (code_.kind == kSemi || code_.kind == kAnti) has_outer_row_ = false;
        if (code_.kind != kAnti) return true;
        continue;
      }
      has_outer_row_ = false;
      if (!has_matched_ && (code_.kind == kLeft || code_.kind == kAnti)) {
        set_null(code_.inner_columns, evaluate_.frame());
        return true;
      }
    }
    return false;
  }

 private:
  bool next_outer_row() {
    if (!outer_->next()) return false;
    if (std::exchange(may_rewind_, code_.is_inner_stored)) {
      inner_->rewind();
    } else {
      inner_->restart();
    }
    has_outer_row_ = true;
    has_matched_ = false;
    return true;
  }

  bool next_match() {
    while (inner_->next()) {
      evaluate_.reset();
      if (evaluate_.holds(code_.condition)) return true;
    }
    return false;
  }

  const Code& code_;
  OperatorPtr outer_;
  OperatorPtr inner_;
  Evaluator evaluate_;
  bool has_outer_row_ = false;
  bool has_matched_ = false;
  bool may_rewind_ = false;
};

}  // namespace

StepPtr compile_step(const plan::NestedLoop& join, const PlanNode& node, Compiler& compiler) {
  const PlanPtr& inner = node.inputs[1];
  return make_step<NestedLoopOperator>(
      {join.kind, inner->as<plan::Materialize>() != nullptr, compiler.needed_from(inner),
       compiler.optional_expr(join.condition), compiler.step(inner), compiler.input_of(node)});
}

}  // namespace sw
