// UPDATE and DELETE. Under READ COMMITTED, a row that another transaction has replaced is changed
// in its newest version, if that still satisfies the conditions.
#include "executor/writes/instead_of.h"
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
  const RelationPtr& table = update.table.relation;
  if (table->kind == ObjectKind::kView) return compile_instead_of(update, node, compiler);
  RowRules rules(table, update.is_referenced, update.triggers);
  CompiledAssignments assignments(compiler, update.table, update.assignments, rules);
  TriggeringOperation operation{rules.triggers(TriggerOperation::kUpdate),
                                assignments.assigned.named};
  StepPtr write = make_step<UpdateOperator>(
      {std::move(assignments), ChangeCode(update, std::move(rules), node, compiler)});
  return with_statement_triggers(std::move(write), {std::move(operation)});
}

StepPtr compile_step(const plan::Delete& deletion, const PlanNode& node, Compiler& compiler) {
  const TableSource& table = deletion.table;
  if (table.relation->kind == ObjectKind::kView)
    return compile_instead_of(deletion, node, compiler);
  RowRules rules(table.relation, deletion.is_referenced, deletion.triggers);
  compiler.need(table.id_of(SystemColumn::kCtid));
  if (deletion.is_referenced || rules.triggers_see_rows(TriggerOperation::kDelete)) {
    compiler.need_whole_row(table);
  }
  TriggeringOperation operation{rules.triggers(TriggerOperation::kDelete)};
  StepPtr write = make_step<DeleteOperator>({deletion, std::move(rules), node, compiler});
  return with_statement_triggers(std::move(write), {std::move(operation)});
}

}  // namespace sw
