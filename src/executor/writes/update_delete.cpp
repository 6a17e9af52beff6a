// UPDATE and DELETE. Under READ COMMITTED, a row that another transaction has replaced is changed
// in its newest version, if that still satisfies the conditions.
#include "executor/writes/returned_row.h"
#include "executor/writes/row_updater.h"
#include "executor/writes/writing_operator.h"

namespace sw {

namespace {

struct ChangeCode {
  template <typename Change>
  ChangeCode(const Change& change, RowRules table_rules, const PlanNode& node, Compiler& compiler)
      : returned(node, change.table, change.versions, compiler),
        recheck(compiler.optional_expr(change.recheck)),
        columns(change.table, compiler),
        rules(std::move(table_rules)),
        input(compiler.input_of(node)) {
    compiler.note_write();
  }

  ReturnedRow returned;
  std::optional<CompiledExpr> recheck;
  TableColumns columns;
  RowRules rules;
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
    if (result.outcome == ChangeResult::Outcome::kDone) {
      code_.change.returned.show_update(target_, updater_.row(), result.tid, false);
    }
    return result;
  }

  const Code& code_;
  RowUpdater updater_;
};

class DeleteOperator final : public ChangeOperator {
 public:
  using Code = ChangeCode;

  DeleteOperator(const Code& code, Runtime& runtime)
      : ChangeOperator(code, runtime), returned_(code.returned) {}

 private:
  ChangeResult change() override {
    const ChangeResult result = modifier_.remove(target_.tid(), target_.values());
    if (result.outcome == ChangeResult::Outcome::kDone) returned_.show_delete(target_);
    return result;
  }

  const ReturnedRow& returned_;
};

}  // namespace

StepPtr compile_step(const plan::Update& update, const PlanNode& node, Compiler& compiler) {
  RowRules rules = rules_of(update.table, update.is_referenced);
  return make_step<UpdateOperator>(
      {CompiledAssignments(compiler, update.table, update.assignments, rules),
       ChangeCode(update, std::move(rules), node, compiler)});
}

StepPtr compile_step(const plan::Delete& deletion, const PlanNode& node, Compiler& compiler) {
  const TableSource& table = deletion.table;
  compiler.need(table.id_of(SystemColumn::kCtid));
  if (deletion.is_referenced) compiler.need_whole_row(table);
  return make_step<DeleteOperator>(
      {deletion, rules_of(table, deletion.is_referenced), node, compiler});
}

}  // namespace sw
