// MERGE. Under READ COMMITTED, a target row that another transaction has replaced is matched again
// in its newest version; if it has gone or no longer joins, the source row counts as not matched.
#include "executor/constraints/foreign_key_queue.h"
#include "executor/steps.h"
#include "executor/writes/row_updater.h"

namespace sw {

namespace {

class MergeOperator final : public Operator {
 public:
  struct Clause {
    const MergeClause& bound;
    std::optional<CompiledExpr> condition;
    std::vector<CompiledExpr> row;
    std::optional<CompiledAssignments> assignments;
  };

  struct Code {
    std::vector<Clause> clauses;
    bool is_referenced = false;
    CompiledExpr on;
    TableColumns columns;
    RowRules rules;
    StepPtr input;
  };

  MergeOperator(const Code& code, Runtime& runtime)
      : code_(code),
        source_(code.columns.source()),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        row_(runtime.allocate<Value>(source_.column_count)),
        target_(code.columns, runtime),
        writer_(code.columns.table(), code.columns.entry().layout, runtime.snapshot(),
                runtime.context().eval),
        updaters_(code.clauses.size()) {
    for (std::size_t i = 0; i < updaters_.size(); ++i) {
      const std::optional<CompiledAssignments>& assignments = code.clauses[i].assignments;
      if (assignments) updaters_[i].emplace(*assignments, target_, writer_, runtime);
    }
  }

  void restart() override { input_->restart(); }

  bool next() override {
    for (target_.restore(); input_->next(); target_.restore()) {
      const bool is_matched = !runtime_.frame()[source_.id_of(SystemColumn::kCtid)].is_null();
      if (is_matched ? merge_matched() : merge_unmatched()) return true;
    }
    return false;
  }

 private:
  // The first clause that applies, unless there is none or it says DO NOTHING.
  std::optional<std::size_t> choose_clause(bool matched) {
    evaluate_.reset();
    for (std::size_t i = 0; i < code_.clauses.size(); ++i) {
      const Clause& clause = code_.clauses[i];
      if (clause.bound.matched != matched || !evaluate_.holds(clause.condition)) continue;
      if (clause.bound.action == MergeClause::Action::kNothing) break;
      return i;
    }
    return std::nullopt;
  }

  // These two return whether a row was written.
  bool merge_matched() {
    using enum ChangeResult::Outcome;
    while (const std::optional<std::size_t> chosen = choose_clause(true)) {
      std::optional<RowUpdater>& updater = updaters_[*chosen];
      const ChangeResult result = updater ? updater->update() : remove();
      if (result.outcome == kDone) return true;
      if (result.outcome == kAlreadyChanged) {
        throw SqlError(SqlState::kCardinalityViolation,
                       "MERGE command cannot affect row a second time")
            .hint("Ensure that not more than one source row matches any one target row.");
      }
      if (result.outcome == kDeleted) return merge_unmatched();
      target_.move_to(result.tid);
      if (!evaluate_(code_.on).is_true()) return merge_unmatched();
    }
    return false;
  }

  bool merge_unmatched() {
    const std::optional<std::size_t> chosen = choose_clause(false);
    if (!chosen) return false;
    for (std::size_t i = 0; i < row_.size(); ++i)
      row_[i] = evaluate_(code_.clauses[*chosen].row[i]);
    code_.rules.apply(row_, evaluate_.context(), runtime_.context());
    writer_.insert(row_);
    const TableEntry& table = code_.columns.entry();
    if (!table.foreign_keys.empty()) runtime_.foreign_keys().note_change(table, {}, row_);
    return true;
  }

  ChangeResult remove() {
    const ChangeResult result = writer_.remove(target_.tid());
    if (result.outcome == ChangeResult::Outcome::kDone && code_.is_referenced) {
      runtime_.foreign_keys().note_change(code_.columns.entry(), target_.values(), {});
    }
    return result;
  }

  const Code& code_;
  const TableSource& source_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  std::span<Value> row_;
  TargetRow target_;
  TableWriter writer_;
  // By clause.
  std::vector<std::optional<RowUpdater>> updaters_;
};

}  // namespace

StepPtr compile_step(const plan::Merge& operation, const PlanNode& node, Compiler& compiler) {
  const BoundMerge& merge = *operation.statement;
  const TableSource& target = merge.target;
  compiler.note_write();
  compiler.need(target.id_of(SystemColumn::kCtid));
  if (operation.is_referenced) compiler.need_whole_row(target);

  std::vector<MergeOperator::Clause> clauses;
  for (const MergeClause& clause : merge.clauses) {
    clauses.push_back(
        {clause, compiler.optional_expr(clause.condition), compiler.exprs(clause.row)});
    if (clause.action != MergeClause::Action::kUpdate) continue;
    clauses.back().assignments.emplace(compiler, target, clause.assignments,
                                       operation.is_referenced);
  }
  return make_step<MergeOperator>({std::move(clauses), operation.is_referenced,
                                   compiler.expr(merge.on), TableColumns(target, compiler),
                                   RowRules(*target.relation->as<TableEntry>()),
                                   compiler.input_of(node)});
}

}  // namespace sw
