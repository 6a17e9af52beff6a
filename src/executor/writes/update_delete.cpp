// UPDATE and DELETE. Under READ COMMITTED, a row that another transaction has replaced is changed
// in its newest version, if that still satisfies the conditions.
#include "executor/writes/row_updater.h"
#include "executor/writes/writing_operator.h"

namespace sw {

namespace {

struct ChangeCode {
  ChangeCode(const TableSource& table, RowRules table_rules, const ExprPtr& condition,
             const PlanNode& node, Compiler& compiler)
      : recheck(compiler.optional_expr(condition)),
        columns(table, compiler),
        rules(std::move(table_rules)),
        has_returning(!node.outputs.empty()),
        input(compiler.input_of(node)) {
    compiler.note_write();
  }

  std::optional<CompiledExpr> recheck;
  TableColumns columns;
  RowRules rules;
  bool has_returning;
  StepPtr input;
};

class ChangeOperator : public WritingOperator {
 public:
  ChangeOperator(const ChangeCode& code, Runtime& runtime)
      : WritingOperator(code.columns, code.rules, code.input, runtime), recheck_(code.recheck) {}

  bool next() final {
    for (target_.restore(); input_->next(); target_.restore()) {
      if (change_newest_version()) return true;
    }
    return false;
  }

 protected:
  // One attempt, on the version that is in the frame.
  virtual ChangeResult change() = 0;

 private:
  bool change_newest_version() {
    while (true) {
      const ChangeResult result = change();
      if (result.outcome != ChangeResult::Outcome::kReplaced) {
        return result.outcome == ChangeResult::Outcome::kDone;
      }
      target_.move_to(result.tid);
      evaluate_.reset();
      if (!evaluate_.holds(recheck_)) return false;
    }
  }

  const std::optional<CompiledExpr>& recheck_;
};

class UpdateOperator final : public ChangeOperator {
 public:
  struct Code {
    CompiledAssignments assignments;
    ChangeCode change;
  };

  UpdateOperator(const Code& code, Runtime& runtime)
      : ChangeOperator(code.change, runtime),
        code_(code),
        updater_(code.assignments, target_, modifier_, runtime) {}

  bool park() noexcept override {
    updater_.forget_row();
    return ChangeOperator::park();
  }

 private:
  ChangeResult change() override {
    const ChangeResult result = updater_.update();
    if (result.outcome == ChangeResult::Outcome::kDone && code_.change.has_returning) {
      target_.show_written(updater_.row(), result.tid, false);
    }
    return result;
  }

  const Code& code_;
  RowUpdater updater_;
};

class DeleteOperator final : public ChangeOperator {
 public:
  using Code = ChangeCode;
  using ChangeOperator::ChangeOperator;

 private:
  ChangeResult change() override { return modifier_.remove(target_.tid(), target_.values()); }
};

}  // namespace

StepPtr compile_step(const plan::Update& update, const PlanNode& node, Compiler& compiler) {
  RowRules rules = rules_of(update.table, update.is_referenced);
  return make_step<UpdateOperator>(
      {CompiledAssignments(compiler, update.table, update.assignments, rules),
       ChangeCode(update.table, std::move(rules), update.recheck, node, compiler)});
}

StepPtr compile_step(const plan::Delete& deletion, const PlanNode& node, Compiler& compiler) {
  const TableSource& table = deletion.table;
  compiler.need(table.id_of(SystemColumn::kCtid));
  if (deletion.is_referenced) compiler.need_whole_row(table);
  return make_step<DeleteOperator>(
      {table, rules_of(table, deletion.is_referenced), deletion.recheck, node, compiler});
}

}  // namespace sw
