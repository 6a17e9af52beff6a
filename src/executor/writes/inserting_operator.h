// What INSERT does for each row, with or without ON CONFLICT.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "executor/writes/returned_row.h"
#include "executor/writes/writing_operator.h"
#include "expr/user_function.h"

namespace sw {

struct InsertCode {
  InsertCode(const plan::Insert& insert, RowRules table_rules, const PlanNode& node,
             Compiler& compiler)
      : operation(insert),
        returned(node, insert.table, insert.versions, compiler),
        columns(insert.table, compiler),
        rules(std::move(table_rules)),
        row(compiler.exprs(insert.row)),
        input(compiler.input_of(node)) {
    compiler.note_write();
    const auto is_volatile = [](const UserFunctionPtr& routine) {
      return routine->volatility == Volatility::kVolatile;
    };
    const auto watches = [](const ExprPtr& value) { return sees_earlier_writes(*value); };
    is_watched = rules.watches_inserts() || std::ranges::any_of(insert.row, watches) ||
                 std::ranges::any_of(compiler.plan().statement->routines, is_volatile);
  }

  const plan::Insert& operation;
  ReturnedRow returned;
  TableColumns columns;
  RowRules rules;
  std::vector<CompiledExpr> row;
  StepPtr input;
  // Users' code may look for each row before the next is computed.
  bool is_watched = false;
};

// Proposes a row for each of the input's.
class InsertingOperator : public WritingOperator {
 public:
  using Code = InsertCode;

  InsertingOperator(const InsertCode& code, Runtime& runtime)
      : WritingOperator(code.columns, code.rules, code.input, runtime),
        code_(code),
        row_(runtime.allocate<Value>(code.row.size())) {}

  void restart() override {
    WritingOperator::restart();
    has_input_ = true;
  }

 protected:
  bool propose_row() {
    has_input_ = has_input_ && input_->next();
    if (!has_input_) return false;
    evaluate_.reset();
    for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = evaluate_(code_.row[i]);
    return true;
  }

  const InsertCode& code_;
  bool has_input_ = false;
  std::span<Value> row_;
};

StepPtr compile_upsert(const plan::Insert& insert, const PlanNode& node, Compiler& compiler);

}  // namespace sw
