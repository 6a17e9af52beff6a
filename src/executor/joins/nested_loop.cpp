#include "executor/joins/join_loop.h"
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
        evaluate_(runtime),
        loop_(code.kind) {}

  void restart() override {
    outer_->restart();
    loop_.restart();
    may_rewind_ = false;
  }

  bool next() override { return loop_.next(*this); }

 private:
  friend class sw::JoinLoop;

  bool next_outer_row() {
    if (!outer_->next()) return false;
    if (std::exchange(may_rewind_, code_.is_inner_stored)) {
      inner_->rewind();
    } else {
      inner_->restart();
    }
    return true;
  }

  bool next_match() {
    while (inner_->next()) {
      evaluate_.reset();
      if (evaluate_.holds(code_.condition)) return true;
    }
    return false;
  }

  void pad_inner() { set_null(code_.inner_columns, evaluate_.frame()); }

  const Code& code_;
  OperatorPtr outer_;
  OperatorPtr inner_;
  Evaluator evaluate_;
  JoinLoop loop_;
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
