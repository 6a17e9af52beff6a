// What INSERT, UPDATE and DELETE share: an input, and a writer for the table that it changes.
#pragma once

#include "executor/steps.h"
#include "executor/writes/target_row.h"
#include "table/table_writer.h"

namespace sw {

class WritingOperator : public Operator {
 public:
  WritingOperator(const TableColumns& columns, const StepPtr& input, Runtime& runtime)
      : runtime_(runtime),
        input_(runtime.open(input)),
        evaluate_(runtime),
        target_(columns, runtime),
        writer_(columns.table(), columns.entry().layout, runtime.snapshot(),
                runtime.context().eval) {}

  void restart() override {
    writer_.begin_statement();
    input_->restart();
  }

  bool park() noexcept override {
    evaluate_.reset();
    target_.forget();
    writer_.end_statement();
    return input_->park();
  }

 protected:
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  TargetRow target_;
  TableWriter writer_;
};

}  // namespace sw
