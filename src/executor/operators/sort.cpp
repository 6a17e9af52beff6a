#include "executor/operators/row_bounds.h"
#include "executor/runtime/row_key.h"
#include "executor/runtime/row_store.h"
#include "executor/runtime/saved_columns.h"
#include "executor/steps.h"
#include "sort/sorter.h"

namespace sw {

namespace {

// If the input is presorted, it sorts one batch at a time. A batch ends where the presorted keys
// change, but not before it is worth sorting.
class SortOperator final : public Operator {
 public:
  struct Code {
    const PlanNode& node;
    std::vector<ColumnId> columns;
    RowKey key;
    RowKey presorted_key;
    std::optional<CompiledExpr> offset;
    std::optional<CompiledExpr> limit;
    StepPtr input;
  };

  SortOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        sorter_(runtime.make_sorter()) {}

  void restart() override {
    next_batch_row_.restore(runtime_.frame());
    bounds_ = RowBounds::evaluate(code_.offset, code_.limit, evaluate_);
    input_->restart();
    has_input_row_ = input_->next();
    sort_batch();
  }

  bool next() override {
    runtime_.interrupt().check();
    SortRecord record;
    while (!sorter_.next(record)) {
      if (!has_input_row_) return false;
      sort_batch();
    }
    unpack_columns(record.payload, code_.columns, runtime_.frame());
    return true;
  }

 private:
  static constexpr std::size_t kMinBatchRows = 32;

  void sort_batch() {
    next_batch_row_.restore(runtime_.frame());
    sorter_.reset();
    if (bounds_.limit != RowBounds::kNoLimit)
      sorter_.keep_only_first(bounds_.offset + bounds_.limit);

    for (std::size_t count = 1; has_input_row_ && !is_past_batch(count); ++count) {
      evaluate_.reset();
      code_.key.encode(evaluate_, key_);
      if (sorter_.wants(key_.bytes())) {
        sorter_.add(key_.bytes(), pack_columns(code_.columns, runtime_.frame(), packed_));
      }
      has_input_row_ = input_->next();
    }
    if (has_input_row_) next_batch_row_.save(code_.columns, runtime_.frame());
    sorter_.sort();
    runtime_.note_spill(code_.node, sorter_.spilled_bytes());
  }

  // For the frame's row, which would be the batch's `count`th.
  bool is_past_batch(std::size_t count) {
    if (code_.presorted_key.empty() || count < kMinBatchRows) return false;
    code_.presorted_key.encode(evaluate_, count == kMinBatchRows ? last_presorted_key_ : key_);
    return count > kMinBatchRows && key_ != last_presorted_key_;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  Sorter sorter_;
  RowBounds bounds_;
  bool has_input_row_ = false;
  SavedColumns next_batch_row_;
  KeyBuffer key_;
  KeyBuffer last_presorted_key_;
  std::string packed_;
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
  KeyBuffer key_;
  // No key is empty.
  KeyBuffer previous_key_;
};

}  // namespace

StepPtr compile_step(const plan::Sort& sort, const PlanNode& node, Compiler& compiler) {
  return make_step<SortOperator>({node, compiler.needed_from(node.inputs[0]),
                                  RowKey(compiler, sort.keys),
                                  RowKey(compiler, std::span(sort.keys).first(sort.presorted)),
                                  compiler.optional_expr(sort.offset),
                                  compiler.optional_expr(sort.limit), compiler.input_of(node)});
}

StepPtr compile_step(const plan::Unique& unique, const PlanNode& node, Compiler& compiler) {
  return make_step<UniqueOperator>({RowKey(compiler, unique.keys), compiler.input_of(node)});
}

}  // namespace sw
