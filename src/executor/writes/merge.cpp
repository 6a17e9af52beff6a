// MERGE. Under READ COMMITTED, a target row that another transaction has replaced is matched again
// in its newest version; if it has gone or no longer joins, the source row counts as not matched.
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
    std::vector<Clause> clauses;
    CompiledExpr on;
    TableColumns columns;
    RowRules rules;
    StepPtr input;
  };

  MergeOperator(const Code& code, Runtime& runtime)
      : WritingOperator(code.columns, code.rules, code.input, runtime),
        code_(code),
        source_(code.columns.source()),
        row_(runtime.allocate<Value>(source_.column_count)),
        updaters_(code.clauses.size()) {
    for (std::size_t i = 0; i < updaters_.size(); ++i) {
      const std::optional<CompiledAssignments>& assignments = code.clauses[i].assignments;
      if (assignments) updaters_[i].emplace(*assignments, target_, modifier_, runtime);
    }
  }

  bool park() noexcept override {
    for (std::optional<RowUpdater>& updater : updaters_) {
      if (updater) updater->forget_row();
    }
    return WritingOperator::park();
  }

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
      const ChangeResult result =
          updater ? updater->update() : modifier_.remove(target_.tid(), target_.values());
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
    modifier_.insert(row_, evaluate_.context());
    return true;
  }

  const Code& code_;
  const TableSource& source_;
  std::span<Value> row_;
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

  RowRules rules = rules_of(target, operation.is_referenced);
  std::vector<MergeOperator::Clause> clauses;
  for (const MergeClause& clause : merge.clauses) {
    clauses.push_back(
        {clause, compiler.optional_expr(clause.condition), compiler.exprs(clause.row)});
    if (clause.action != MergeClause::Action::kUpdate) continue;
    clauses.back().assignments.emplace(compiler, target, clause.assignments, rules);
  }
  return make_step<MergeOperator>({std::move(clauses), compiler.expr(merge.on),
                                   TableColumns(target, compiler), std::move(rules),
                                   compiler.input_of(node)});
}

}  // namespace sw
