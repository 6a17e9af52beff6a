// The operators that pass rows on, perhaps fewer of them or with more columns.
#include "executor/runtime/cte_rows.h"
#include "executor/steps.h"

namespace sw {

namespace {

class ProjectionOperator final : public Operator {
 public:
  struct Code {
    StepPtr input;
    const PlanNode& node;
    std::optional<CompiledExpr> filter;
    std::vector<CompiledColumn> outputs;
  };

  ProjectionOperator(const Code& code, Runtime& runtime)
      : code_(code),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        profile_(runtime.profile_of(code.node)) {}

  void restart() override { input_->restart(); }
  void rewind() override { input_->rewind(); }

  bool next() override {
    while (input_->next()) {
      evaluate_.reset();
      if (!evaluate_.holds(code_.filter)) {
        if (profile_ != nullptr) ++profile_->rows_filtered;
        continue;
      }
      for (const auto& [id, value] : code_.outputs) evaluate_.frame()[id] = evaluate_(value);
      return true;
    }
    return false;
  }

  bool park() noexcept override {
    evaluate_.reset();
    return input_->park();
  }

 private:
  const Code& code_;
  OperatorPtr input_;
  Evaluator evaluate_;
  NodeProfile* profile_;
};

class ResultOperator final : public Operator {
 public:
  struct Code {
    std::span<const std::uint32_t> restarted_ctes;
    std::optional<CompiledExpr> gate;
    StepPtr input;
  };

  ResultOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), input_(runtime.open(code.input)), evaluate_(runtime) {}

  void restart() override {
    for (const std::uint32_t index : code_.restarted_ctes) runtime_.cte(index).forget();
    evaluate_.reset();
    is_open_ = evaluate_.holds(code_.gate);
    if (is_open_ && input_ != nullptr) input_->restart();
  }

  bool next() override {
    if (input_ == nullptr) return std::exchange(is_open_, false);
    return is_open_ && input_->next();
  }

  bool park() noexcept override {
    evaluate_.reset();
    return input_ == nullptr || input_->park();
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  bool is_open_ = false;
};

// Opens its input's operator as its own, so it costs nothing but can be profiled.
class TransparentStep final : public Step {
 public:
  explicit TransparentStep(StepPtr input) : input_(std::move(input)) {}
  OperatorPtr open(Runtime& runtime) const override { return runtime.open(input_); }

 private:
  StepPtr input_;
};

}  // namespace

StepPtr filter_and_project(StepPtr input, const PlanNode& node, std::optional<CompiledExpr> filter,
                           std::vector<CompiledColumn> outputs) {
  return make_step<ProjectionOperator>(
      {std::move(input), node, std::move(filter), std::move(outputs)});
}

StepPtr compile_step(const plan::Result& result, const PlanNode& node, Compiler& compiler) {
  return make_step<ResultOperator>(
      {result.restarted_ctes, compiler.optional_expr(result.gate), compiler.input_of(node)});
}

StepPtr compile_step(const plan::SubqueryScan&, const PlanNode& node, Compiler& compiler) {
  return std::make_unique<TransparentStep>(compiler.input_of(node));
}

StepPtr compile_step(const plan::Hash&, const PlanNode& node, Compiler& compiler) {
  return std::make_unique<TransparentStep>(compiler.input_of(node));
}

}  // namespace sw
