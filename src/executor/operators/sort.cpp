#include "executor/operators/row_bounds.h"
#include "executor/runtime/row_key.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"
#include "sort/sorter.h"

namespace sw {

namespace {

class SortOperator final : public Operator {
 public:
  struct Code {
    const PlanNode& node;
    std::vector<ColumnId> columns;
    RowKey key;
    std::optional<CompiledExpr> offset;
    std::optional<CompiledExpr> limit;
    StepPtr input;
  };

  SortOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        sorter_(runtime.context().temp_space, runtime.work_mem_bytes(), &runtime.interrupt()) {}

  void restart() override {
    sorter_.reset();
    const RowBounds bounds = RowBounds::evaluate(code_.offset, code_.limit, evaluate_);
    if (bounds.limit != RowBounds::kNoLimit) sorter_.keep_only_first(bounds.offset + bounds.limit);

    for (input_->restart(); input_->next(); evaluate_.reset()) {
      code_.key.encode(evaluate_, key_);
      if (!sorter_.wants(key_)) continue;
      sorter_.add(key_, pack_columns(code_.columns, runtime_.frame(), payload_));
    }
    sorter_.sort();
    if (NodeProfile* profile = runtime_.profile_of(code_.node)) {
      profile->spilled_bytes = sorter_.spilled_bytes();
    }
  }

  bool next() override {
    runtime_.interrupt().check();
    SortRecord record;
    if (!sorter_.next(record)) return false;
    unpack_columns(record.payload, code_.columns, runtime_.frame());
    return true;
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  Sorter sorter_;
  std::string key_;
  std::string payload_;
};

class UniqueOperator final : public Operator {
 public:
  struct Code {
    RowKey key;
    StepPtr input;
  };

  UniqueOperator(const Code& code, Runtime& runtime)
      : code_(code), input_(runtime.open(code.input)), evaluate_(runtime) {}

  void restart() override {
    input_->restart();
    previous_key_.clear();
  }

  bool next() override {
    while (input_->next()) {
      evaluate_.reset();
      code_.key.encode(evaluate_, key_);
      if (key_ == previous_key_) continue;
      previous_key_.swap(key_);
      return true;
    }
    return false;
  }

 private:
  const Code& code_;
  OperatorPtr input_;
  Evaluator evaluate_;
  std::string key_;
  // No key is empty.
  std::string previous_key_;
};

}  // namespace

StepPtr compile_step(const plan::Sort& sort, const PlanNode& node, Compiler& compiler) {
  return make_step<SortOperator>({node, compiler.needed_from(node.inputs[0]),
                                  RowKey(compiler, sort.keys), compiler.optional_expr(sort.offset),
                                  compiler.optional_expr(sort.limit), compiler.input_of(node)});
}

StepPtr compile_step(const plan::Unique& unique, const PlanNode& node, Compiler& compiler) {
  return make_step<UniqueOperator>({RowKey(compiler, unique.keys), compiler.input_of(node)});
}

}  // namespace sw
