// The scans of rows that the statement itself holds: VALUES lists and WITH queries.
#include "executor/runtime/cte_rows.h"
#include "executor/steps.h"

namespace sw {

namespace {

class ValuesScanOperator final : public Operator {
 public:
  struct Code {
    ColumnList columns;
    std::vector<std::vector<CompiledExpr>> rows;
  };

  ValuesScanOperator(const Code& code, Runtime& runtime) : code_(code), evaluate_(runtime) {}

  void restart() override { position_ = 0; }

  bool next() override {
    if (position_ == code_.rows.size()) return false;
    evaluate_.reset();
    const std::vector<CompiledExpr>& row = code_.rows[position_++];
    for (std::size_t i = 0; i < row.size(); ++i) {
      evaluate_.frame()[code_.columns[i]] = evaluate_(row[i]);
    }
    return true;
  }

 private:
  const Code& code_;
  Evaluator evaluate_;
  std::size_t position_ = 0;
};

class CteScanOperator final : public Operator {
 public:
  struct Code {
    const CteSource& source;
    ColumnList columns;
  };

  CteScanOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), rows_(runtime.cte(code.source.index)) {}

  void restart() override {
    cursor_.restart();
    if (!code_.source.is_self_reference) rows_.ensure_started();
  }

  bool next() override {
    runtime_.interrupt().check();
    if (!code_.source.is_self_reference) return rows_.next(cursor_, code_.columns);
    return cursor_.next(rows_.work_table(), code_.columns, runtime_.frame());
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  CteRows& rows_;
  RowCursor cursor_;
};

}  // namespace

StepPtr compile_step(const plan::ValuesScan& scan, const PlanNode& node, Compiler& compiler) {
  ValuesScanOperator::Code code{.columns = node.columns};
  for (const std::vector<ExprPtr>& row : scan.values->rows)
    code.rows.push_back(compiler.exprs(row));
  return make_step<ValuesScanOperator>(std::move(code));
}

StepPtr compile_step(const plan::CteScan& scan, const PlanNode& node, Compiler&) {
  return make_step<CteScanOperator>({scan.source, node.columns});
}

}  // namespace sw
