// What INSERT, UPDATE, DELETE and MERGE share: an input, and a modifier for their table.
#pragma once

#include "executor/row_modifier.h"
#include "executor/steps.h"
#include "executor/writes/statement_triggers.h"
#include "executor/writes/target_row.h"

namespace sw {

class WritingOperator : public Operator {
 public:
  WritingOperator(const TableColumns& columns, const RowRules& rules, const StepPtr& input,
                  Runtime& runtime)
      : runtime_(runtime),
        input_(runtime.open(input)),
        evaluate_(runtime),
        target_(columns, runtime),
        modifier_(rules, runtime.snapshot(), runtime.context(), &runtime.pending_work()) {}

  void restart() override {
    modifier_.begin_statement();
    input_->restart();
  }

  bool park() noexcept override {
    evaluate_.reset();
    target_.forget();
    modifier_.end_statement();
    return input_->park();
  }

 protected:
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  TargetRow target_;
  RowModifier modifier_;
};

}  // namespace sw
