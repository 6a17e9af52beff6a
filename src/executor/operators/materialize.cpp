#include "executor/runtime/row_store.h"
#include "executor/steps.h"

namespace sw {

namespace {

class MaterializeOperator final : public Operator {
 public:
  struct Code {
    std::vector<ColumnId> columns;
    StepPtr input;
  };

  MaterializeOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), input_(runtime.open(code.input)) {}

  // Reads the whole input, which could not go on once stored rows had overwritten its columns.
  void restart() override {
    rows_.clear();
    for (input_->restart(); input_->next();) rows_.add(code_.columns, runtime_.frame());
    rewind();
  }

  void rewind() override {
    runtime_.interrupt().check();
    position_ = 0;
  }

  bool next() override {
    if (position_ == rows_.size()) return false;
    rows_.load(position_++, code_.columns, runtime_.frame());
    return true;
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  RowStore rows_;
  std::size_t position_ = 0;
};

}  // namespace

StepPtr compile_step(const plan::Materialize&, const PlanNode& node, Compiler& compiler) {
  return make_step<MaterializeOperator>(
      {compiler.needed_from(node.inputs[0]), compiler.input_of(node)});
}

}  // namespace sw
