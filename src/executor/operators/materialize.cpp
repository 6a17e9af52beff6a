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
      : code_(code), runtime_(runtime), input_(runtime.open(code.input)), rows_(runtime) {}

  // Reads the whole input, which could not go on once stored rows had overwritten its columns.
  void restart() override {
    rows_.clear();
    for (input_->restart(); input_->next();) rows_.add(code_.columns, runtime_.frame());
    cursor_.restart();
  }

  void rewind() override { cursor_.rewind(); }

  bool next() override {
    runtime_.interrupt().check();
    return cursor_.next(rows_, code_.columns, runtime_.frame());
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  RowStore rows_;
  RowCursor cursor_;
};

}  // namespace

StepPtr compile_step(const plan::Materialize&, const PlanNode& node, Compiler& compiler) {
  return make_step<MaterializeOperator>(
      {compiler.needed_from(node.inputs[0]), compiler.input_of(node)});
}

}  // namespace sw
