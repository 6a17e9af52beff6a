// MERGE. Under READ COMMITTED, a target row that another transaction has replaced is matched again
// in its newest version. If it has gone or no longer joins, the source row counts as not matched,
// and so does that version. A row that was not matched to begin with stays so.
#include <utility>

#include "executor/writes/returned_row.h"
#include "executor/writes/row_updater.h"
#include "executor/writes/writing_operator.h"

namespace sw {

namespace {

class MergeOperator final : public WritingOperator {
 public:
  struct Clause {
    const MergeClause& bound;
    std::optional<CompiledExpr> condition;
    std::vector<CompiledExpr> row;
    std::optional<CompiledAssignments> assignments;
  };

  struct Code {
    const BoundMerge& merge;
    std::vector<Clause> clauses;
    CompiledExpr on;
    ReturnedRow returned;
    TableColumns columns;
    RowRules rules;
    StepPtr input;
  };

  MergeOperator(const Code& code, Runtime& runtime)
      : WritingOperator(code.columns, code.rules, code.input, runtime),
        code_(code),
        row_(runtime.allocate<Value>(code.merge.target.column_count)),
        updaters_(code.clauses.size()) {
    for (std::size_t i = 0; i < updaters_.size(); ++i) {
      const std::optional<CompiledAssignments>& assignments = code.clauses[i].assignments;
      if (assignments) updaters_[i].emplace(*assignments, target_, modifier_, runtime);
    }
  }

  bool next() override {
    while (true) {
      if (std::exchange(is_source_unmatched_, false) && insert_source_row()) return true;
      target_.restore();
      if (!input_->next()) return false;
      is_source_unmatched_ = is_null(code_.merge.target.id_of(SystemColumn::kCtid));
      if (!is_source_unmatched_ && change_target_row()) return true;
    }
  }

  bool park() noexcept override {
    for (std::optional<RowUpdater>& updater : updaters_) {
      if (updater) updater->forget_row();
    }
    return WritingOperator::park();
  }

 private:
  using Match = MergeClause::Match;

  bool is_null(ColumnId id) const { return runtime_.frame()[id].is_null(); }

  // The first clause that applies, unless there is none or it says DO NOTHING.
  std::optional<std::size_t> choose_clause(Match match) {
    evaluate_.reset();
    for (std::size_t i = 0; i < code_.clauses.size(); ++i) {
      const Clause& clause = code_.clauses[i];
      if (clause.bound.match != match || !evaluate_.holds(clause.condition)) continue;
      if (clause.bound.action == MergeClause::Action::kNothing) break;
      return i;
    }
    return std::nullopt;
  }

  // These two return whether a row was written.
  bool change_target_row() {
    using enum ChangeResult::Outcome;
    const std::optional<ColumnId> presence = code_.merge.source_presence;
    Match match = presence && is_null(*presence) ? Match::kTargetOnly : Match::kBoth;
    while (const std::optional<std::size_t> chosen = choose_clause(match)) {
      std::optional<RowUpdater>& updater = updaters_[*chosen];
      const ChangeResult result = updater ? update(*updater) : remove();
      if (result.outcome == kDone || result.outcome == kSkipped) return result.outcome == kDone;
      if (result.outcome == kAlreadyChanged) {
        throw SqlError(SqlState::kCardinalityViolation,
                       "MERGE command cannot affect row a second time")
            .hint("Ensure that not more than one source row matches any one target row.");
      }
      if (result.outcome == kDeleted) {
        is_source_unmatched_ |= match == Match::kBoth;
        return false;
      }
      target_.move_to(result.tid);
      if (match == Match::kBoth && !evaluate_(code_.on).is_true()) {
        match = Match::kTargetOnly;
        is_source_unmatched_ = true;
      }
    }
    return false;
  }

  bool insert_source_row() {
    const std::optional<std::size_t> chosen = choose_clause(Match::kSourceOnly);
    if (!chosen) return false;
    const std::vector<CompiledExpr>& values = code_.clauses[*chosen].row;
    for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = evaluate_(values[i]);
    const std::optional<Tid> tid = modifier_.insert(row_, evaluate_.context());
    if (!tid) return false;
    code_.returned.show_insert(target_, row_, *tid);
    show_action("INSERT");
    return true;
  }

  ChangeResult update(RowUpdater& updater) {
    const ChangeResult result = updater.update();
    if (result.outcome == ChangeResult::Outcome::kDone) {
      code_.returned.show_update(target_, updater.row(), result.tid, false);
      show_action("UPDATE");
    }
    return result;
  }

  ChangeResult remove() {
    const ChangeResult result = modifier_.remove(target_.tid(), target_.values());
    if (result.outcome == ChangeResult::Outcome::kDone) {
      code_.returned.show_delete(target_);
      show_action("DELETE");
    }
    return result;
  }

  void show_action(std::string_view verb) {
    runtime_.frame()[code_.merge.action] = Value::from_bytes(verb);
  }

  const Code& code_;
  std::span<Value> row_;
  // By clause.
  std::vector<std::optional<RowUpdater>> updaters_;
  // The source row in the frame has yet to be given to the NOT MATCHED clauses.
  bool is_source_unmatched_ = false;
};

// Those that some clause names, whether or not any row comes to it.
std::vector<TriggeringOperation> operations_of_merge(std::span<const MergeOperator::Clause> clauses,
                                                     const RowRules& rules) {
  TriggeringOperation insert;
  TriggeringOperation update;
  TriggeringOperation deletion;
  for (const MergeOperator::Clause& clause : clauses) {
    if (clause.bound.action == MergeClause::Action::kInsert) {
      insert.triggers = rules.triggers(TriggerOperation::kInsert);
    } else if (clause.bound.action == MergeClause::Action::kDelete) {
      deletion.triggers = rules.triggers(TriggerOperation::kDelete);
    } else if (clause.assignments) {
      update.triggers = rules.triggers(TriggerOperation::kUpdate);
      update.named |= clause.assignments->assigned.named;
    }
  }
  return {insert, update, deletion};
}

}  // namespace

StepPtr compile_step(const plan::Merge& operation, const PlanNode& node, Compiler& compiler) {
  const BoundMerge& merge = *operation.statement;
  const TableSource& target = merge.target;
  compiler.note_write();
  compiler.need(target.id_of(SystemColumn::kCtid));
  if (merge.source_presence) compiler.need(*merge.source_presence);

  RowRules rules(target.relation, operation.is_referenced, operation.triggers);
  if (operation.is_referenced || rules.triggers_see_rows(TriggerOperation::kDelete)) {
    compiler.need_whole_row(target);
  }
  std::vector<MergeOperator::Clause> clauses;
  for (const MergeClause& clause : merge.clauses) {
    clauses.push_back(
        {clause, compiler.optional_expr(clause.condition), compiler.exprs(clause.row)});
    if (clause.action != MergeClause::Action::kUpdate) continue;
    clauses.back().assignments.emplace(compiler, target, clause.assignments, rules);
  }
  std::vector<TriggeringOperation> operations = operations_of_merge(clauses, rules);
  StepPtr write = make_step<MergeOperator>({merge, std::move(clauses), compiler.expr(merge.on),
                                            ReturnedRow(node, target, merge.versions, compiler),
                                            TableColumns(target, compiler), std::move(rules),
                                            compiler.input_of(node)});
  return with_statement_triggers(std::move(write), std::move(operations));
}

}  // namespace sw
