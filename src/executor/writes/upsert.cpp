// INSERT ... ON CONFLICT.
#include <algorithm>

#include "executor/writes/inserting_operator.h"
#include "executor/writes/row_updater.h"

namespace sw {
namespace {

class UpsertOperator final : public InsertingOperator {
 public:
  struct Code {
    std::vector<const IndexDefinition*> arbiters;
    // Nullopt for DO NOTHING.
    std::optional<CompiledAssignments> assignments;
    std::optional<CompiledExpr> where;
    InsertCode insert;
  };

  UpsertOperator(const Code& code, Runtime& runtime)
      : InsertingOperator(code.insert, runtime),
        where_(code.where),
        upserter_(modifier_.make_upserter(
            code.arbiters, code.assignments ? ConflictAction::kUpdate : ConflictAction::kNothing)) {
    if (code.assignments) updater_.emplace(*code.assignments, target_, modifier_, runtime);
  }

  void restart() override {
    InsertingOperator::restart();
    upserter_.begin_statement();
  }

  bool next() override {
    while (advance()) {
      if (insert_or_update()) return true;
    }
    return false;
  }

  bool park() noexcept override {
    if (updater_) updater_->forget_row();
    batch_.clear();
    return WritingOperator::park();
  }

 private:
  // Puts the next proposed row in row_.
  bool advance() {
    if (promised_.empty()) {
      // RETURNING hands over a row before the next is computed, as in a plain INSERT.
      // Users' code would see the rows that were promised, or miss those that came first.
      const bool may_read_ahead = !code_.returned.is_read() && !row_.empty() && !code_.is_watched &&
                                  !code_.rules.fires_before_row(TriggerOperation::kUpdate);
      const std::size_t count = may_read_ahead ? upserter_.rows_to_promise() : 0;
      if (count <= 1) return prepare_row();
      promise_rows(count);
      if (promised_.empty()) return false;
    }
    std::ranges::copy(promised_.first(row_.size()), row_.begin());
    promised_ = promised_.subspan(row_.size());
    return true;
  }

  bool prepare_row() {
    while (propose_row()) {
      if (modifier_.prepare(row_, evaluate_.context())) return true;
    }
    return false;
  }

  void promise_rows(std::size_t count) {
    batch_.clear();
    for (; count > 0 && !batch_.is_full() && prepare_row(); --count) batch_.add(row_);
    promised_ = batch_.values();
    if (!promised_.empty()) upserter_.promise_ahead(promised_);
  }

  // Returns whether a row was written.
  bool insert_or_update() {
    Resolution resolution = Resolution::kLeftAlone;
    const std::optional<Tid> inserted = modifier_.upsert(upserter_, row_, [&](Tid conflict) {
      if (updater_) resolution = update(conflict);
      return resolution;
    });
    if (inserted) code_.returned.show_insert(target_, row_, *inserted);
    return inserted || resolution == Resolution::kUpdated;
  }

  // The row stays locked even if the WHERE clause is false.
  Resolution update(Tid conflict) {
    target_.move_to(conflict);
    const ColumnId excluded = code_.operation.on_conflict->first_excluded_id;
    std::ranges::copy(row_, runtime_.frame().begin() + excluded);
    const bool is_wanted = evaluate_.holds(where_);
    const ChangeResult result = is_wanted ? updater_->update() : updater_->lock();
    if (result.outcome == ChangeResult::Outcome::kSkipped) return Resolution::kLeftAlone;
    if (result.outcome != ChangeResult::Outcome::kDone) return Resolution::kStartOver;
    if (!is_wanted) return Resolution::kLeftAlone;
    // Applications tell an update from an insert by its xmax, which PostgreSQL leaves set.
    code_.returned.show_update(target_, updater_->row(), result.tid, true);
    return Resolution::kUpdated;
  }

  const std::optional<CompiledExpr>& where_;
  Upserter upserter_;
  std::optional<RowUpdater> updater_;
  RowBatch batch_;
  // The rows of the batch that are still to come.
  Row promised_;
};

}  // namespace

StepPtr compile_upsert(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  const OnConflict& conflict = *insert.on_conflict;
  std::vector<const IndexDefinition*> arbiters;
  for (const IndexPtr& index : conflict.arbiters) arbiters.push_back(&index->definition);
  const bool updates = conflict.action == OnConflict::Action::kUpdate;
  RowRules rules(insert.table.relation, updates && insert.is_referenced, insert.triggers);
  std::optional<CompiledAssignments> assignments;
  std::vector<TriggeringOperation> operations{{rules.triggers(TriggerOperation::kInsert)}};
  if (updates) {
    assignments.emplace(compiler, insert.table, conflict.assignments, rules);
    operations.push_back({rules.triggers(TriggerOperation::kUpdate), assignments->assigned.named});
  }
  StepPtr write = make_step<UpsertOperator>({std::move(arbiters), std::move(assignments),
                                             compiler.optional_expr(conflict.where),
                                             InsertCode(insert, std::move(rules), node, compiler)});
  return with_statement_triggers(std::move(write), std::move(operations));
}

}  // namespace sw
