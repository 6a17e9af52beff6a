// What INSERT does for each row, with or without ON CONFLICT.
#pragma once

#include <vector>

#include "executor/constraints/foreign_key_queue.h"
#include "executor/constraints/row_rules.h"
#include "executor/steps.h"
#include "executor/writes/target_row.h"
#include "table/table_writer.h"

namespace sw {

struct InsertCode {
  InsertCode(const plan::Insert& insert, const PlanNode& node, Compiler& compiler)
      : operation(insert),
        columns(insert.table, compiler),
        rules(columns.entry()),
        row(compiler.exprs(insert.row)),
        input(compiler.input_of(node)) {
    compiler.note_write();
  }

  const plan::Insert& operation;
  TableColumns columns;
  RowRules rules;
  std::vector<CompiledExpr> row;
  StepPtr input;
};

// Proposes a row for each of the input's.
class InsertingOperator : public Operator {
 public:
  using Code = InsertCode;

  InsertingOperator(const InsertCode& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        row_(runtime.allocate<Value>(code.row.size())),
        target_(code.columns, runtime),
        writer_(code.columns.table(), code.columns.entry().layout, runtime.snapshot(),
                runtime.context().eval) {}

  void restart() override {
    writer_.begin_statement();
    input_->restart();
    has_input_ = true;
  }

 protected:
  // What park() has to do for this class's part.
  bool end_run() noexcept {
    evaluate_.reset();
    target_.forget();
    writer_.end_statement();
    return input_->park();
  }

  bool propose_row() {
    has_input_ = has_input_ && input_->next();
    if (!has_input_) return false;
    evaluate_.reset();
    for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = evaluate_(code_.row[i]);
    code_.rules.apply(row_, evaluate_.context(), runtime_.context());
    return true;
  }

  // `tid` matters only to RETURNING.
  void note_inserted(Tid tid) {
    const TableEntry& table = code_.columns.entry();
    if (!table.foreign_keys.empty()) runtime_.foreign_keys().note_change(table, {}, row_);
    if (code_.operation.has_returning) target_.show_written(row_, tid, false);
  }

  const InsertCode& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  bool has_input_ = false;
  Evaluator evaluate_;
  std::span<Value> row_;
  TargetRow target_;
  TableWriter writer_;
};

StepPtr compile_upsert(const plan::Insert& insert, const PlanNode& node, Compiler& compiler);

}  // namespace sw
