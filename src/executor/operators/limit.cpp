#include "executor/operators/row_bounds.h"
#include "executor/runtime/row_key.h"
#include "executor/steps.h"

namespace sw {

namespace {

constexpr SqlState kInvalidRowCountInOffset = sql_state("2201X");

std::optional<std::uint64_t> evaluate_count(const std::optional<CompiledExpr>& count,
                                            Evaluator& evaluate, SqlState state,
                                            std::string_view clause) {
  const Value value = count ? evaluate(*count) : Value();
  if (value.is_null()) return std::nullopt;
  if (value.as_int() < 0) throw SqlError(state, fmt::format("{} must not be negative", clause));
  return value.as_int();
}

class LimitOperator final : public Operator {
 public:
  struct Code {
    std::optional<CompiledExpr> offset;
    std::optional<CompiledExpr> limit;
    RowKey ties;
    StepPtr input;
  };

  LimitOperator(const Code& code, Runtime& runtime)
      : code_(code), input_(runtime.open(code.input)), evaluate_(runtime) {}

  void restart() override {
    evaluate_.reset();
    remaining_ = RowBounds::evaluate(code_.offset, code_.limit, evaluate_);
    last_key_.clear();
    if (remaining_.limit > 0) input_->restart();
  }

  bool next() override {
    if (remaining_.limit == 0) return !last_key_.empty() && next_tie();
    for (; remaining_.offset > 0; --remaining_.offset) {
      if (!input_->next()) return false;
    }
    if (!input_->next()) return false;
    if (--remaining_.limit == 0) code_.ties.encode(evaluate_, last_key_);
    return true;
  }

  bool park() noexcept override {
    evaluate_.reset();
    return last_key_.empty() && input_->park();
  }

 private:
  bool next_tie() {
    if (!input_->next()) return false;
    evaluate_.reset();
    code_.ties.encode(evaluate_, key_);
    return key_ == last_key_;
  }

  const Code& code_;
  OperatorPtr input_;
  Evaluator evaluate_;
  RowBounds remaining_;
  // Empty without WITH TIES.
  KeyBuffer last_key_;
  KeyBuffer key_;
};

}  // namespace

RowBounds RowBounds::evaluate(const std::optional<CompiledExpr>& offset,
                              const std::optional<CompiledExpr>& limit, Evaluator& evaluate) {
  return {evaluate_count(offset, evaluate, kInvalidRowCountInOffset, "OFFSET").value_or(0),
          evaluate_count(limit, evaluate, SqlState::kInvalidRowCountInLimit, "LIMIT")
              .value_or(kNoLimit)};
}

StepPtr compile_step(const plan::Limit& limit, const PlanNode& node, Compiler& compiler) {
  return make_step<LimitOperator>({compiler.optional_expr(limit.offset),
                                   compiler.optional_expr(limit.limit),
                                   RowKey(compiler, limit.ties), compiler.input_of(node)});
}

}  // namespace sw
