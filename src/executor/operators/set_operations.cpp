// The operators that combine the rows of two queries.
#include <algorithm>

#include "executor/runtime/cte_rows.h"
#include "executor/runtime/key_table.h"
#include "executor/runtime/row_key.h"
#include "executor/steps.h"

namespace sw {

namespace {

std::vector<StepPtr> compile_inputs(const PlanNode& node, Compiler& compiler) {
  std::vector<StepPtr> steps;
  for (const PlanPtr& input : node.inputs) steps.push_back(compiler.step(input));
  return steps;
}

class AppendOperator final : public Operator {
 public:
  struct Code {
    std::vector<StepPtr> inputs;
  };

  AppendOperator(const Code& code, Runtime& runtime) {
    for (const StepPtr& input : code.inputs) inputs_.push_back(runtime.open(input));
  }

  void restart() override {
    current_ = 0;
    inputs_.front()->restart();
  }

  bool next() override {
    while (!inputs_[current_]->next()) {
      if (++current_ == inputs_.size()) return false;
      inputs_[current_]->restart();
    }
    return true;
  }

 private:
  std::vector<OperatorPtr> inputs_;
  std::size_t current_ = 0;
};

class SetOperationOperator final : public Operator {
 public:
  struct Code {
    const plan::SetOperation& operation;
    std::vector<CompiledColumn> columns;
    RowKey key;
    StepPtr input;
  };

  SetOperationOperator(const Code& code, Runtime& runtime)
      : code_(code), input_(runtime.open(code.input)), evaluate_(runtime) {}

  void restart() override {
    input_->restart();
    copies_ = 0;
    read_input();
  }

  bool next() override {
    while (copies_ == 0) {
      if (!has_row_) return false;
      copies_ = read_group();
    }
    --copies_;
    return true;
  }

 private:
  void read_input() {
    has_row_ = input_->next();
    if (has_row_) code_.key.encode(evaluate_, key_);
  }

  // Sets the columns, and returns how many times the result has that row.
  std::uint64_t read_group() {
    evaluate_.reset();
    for (const auto& [id, value] : code_.columns) {
      evaluate_.frame()[id] = evaluate_(value).copy_to(evaluate_.arena());
    }
    std::uint64_t left = 0;
    std::uint64_t right = 0;
    group_key_ = key_;
    for (; has_row_ && key_ == group_key_; read_input()) {
      ++(evaluate_.frame()[code_.operation.is_right].is_true() ? right : left);
    }
    if (!code_.operation.all) left = std::min<std::uint64_t>(left, 1);
    const std::uint64_t shared = std::min(left, right);
    return code_.operation.kind == SetOperationSource::Kind::kIntersect ? shared : left - shared;
  }

  const Code& code_;
  OperatorPtr input_;
  Evaluator evaluate_;
  bool has_row_ = false;
  std::uint64_t copies_ = 0;
  KeyBuffer key_;
  KeyBuffer group_key_;
};

class RecursiveUnionOperator final : public Operator {
 public:
  struct Code {
    std::uint32_t cte = 0;
    ColumnList columns;
    // Empty for UNION ALL.
    RowKey key;
    std::vector<StepPtr> inputs;
  };

  RecursiveUnionOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        first_(runtime.open(code.inputs[0])),
        recursive_(runtime.open(code.inputs[1])),
        evaluate_(runtime),
        round_(runtime) {}

  void restart() override {
    seen_.clear();
    round_.clear();
    current_ = first_.get();
    current_->restart();
  }

  bool next() override {
    while (true) {
      runtime_.interrupt().check();
      if (current_->next()) {
        if (!is_new_row()) continue;
        round_.add(code_.columns, runtime_.frame());
        return true;
      }
      if (round_.size() == 0) return false;
      std::swap(runtime_.cte(code_.cte).work_table(), round_);
      round_.clear();
      current_ = recursive_.get();
      current_->restart();
    }
  }

 private:
  bool is_new_row() {
    if (code_.key.empty()) return true;
    code_.key.encode(evaluate_, key_);
    return seen_.insert(key_.bytes()).is_new;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr first_;
  OperatorPtr recursive_;
  Operator* current_ = nullptr;
  Evaluator evaluate_;
  RowStore round_;
  KeyTable seen_;
  KeyBuffer key_;
};

}  // namespace

StepPtr compile_step(const plan::Append&, const PlanNode& node, Compiler& compiler) {
  return make_step<AppendOperator>({compile_inputs(node, compiler)});
}

StepPtr compile_step(const plan::SetOperation& operation, const PlanNode& node,
                     Compiler& compiler) {
  compiler.need(operation.is_right);
  return make_step<SetOperationOperator>({operation, compiler.columns(operation.keys),
                                          RowKey(compiler, operation.keys),
                                          compiler.input_of(node)});
}

StepPtr compile_step(const plan::RecursiveUnion& operation, const PlanNode& node,
                     Compiler& compiler) {
  std::vector<ExprPtr> keys;
  for (const BoundColumn& column : operation.columns) {
    compiler.need(column.id);
    if (!operation.all) keys.push_back(make_column(column.type, column.id));
  }
  return make_step<RecursiveUnionOperator>(
      {operation.cte, node.columns, RowKey(compiler, keys), compile_inputs(node, compiler)});
}

}  // namespace sw
