// INSERT, with and without ON CONFLICT.
#include <algorithm>

#include "executor/constraints/foreign_key_queue.h"
#include "executor/steps.h"
#include "executor/writes/insert_batch.h"
#include "executor/writes/row_updater.h"
#include "table/upsert/upserter.h"

namespace sw {

namespace {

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

  void restart() final { input_->restart(); }

 protected:
  bool propose_row() {
    if (!input_->next()) return false;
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
  Evaluator evaluate_;
  std::span<Value> row_;
  TargetRow target_;
  TableWriter writer_;
};

class RowInsertOperator final : public InsertingOperator {
 public:
  using InsertingOperator::InsertingOperator;

  bool next() override {
    if (!propose_row()) return false;
    note_inserted(writer_.insert(row_));
    return true;
  }
};

class BatchInsertOperator final : public InsertingOperator {
 public:
  using InsertingOperator::InsertingOperator;

  bool next() override {
    if (!propose_row()) {
      batch_.flush();
      return false;
    }
    batch_.add(row_);
    note_inserted({});
    return true;
  }

 private:
  InsertBatch batch_{writer_};
};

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
        upserter_(writer_, code.arbiters,
                  code.assignments ? ConflictAction::kUpdate : ConflictAction::kNothing) {
    if (code.assignments) updater_.emplace(*code.assignments, target_, writer_, runtime);
  }

  bool next() override {
    while (propose_row()) {
      if (insert_or_update()) return true;
    }
    return false;
  }

 private:
  // Returns whether a row was written.
  bool insert_or_update() {
    while (true) {
      const UpsertResult found = upserter_.insert_or_find(row_);
      if (found.inserted) note_inserted(found.tid);
      if (found.inserted || !updater_) return found.inserted;

      target_.move_to(found.tid);
      const ColumnId excluded = code_.operation.on_conflict->first_excluded_id;
      std::ranges::copy(row_, runtime_.frame().begin() + excluded);
      const bool is_wanted = evaluate_.holds(where_);
      const ChangeResult result =
          is_wanted ? updater_->update() : writer_.lock(found.tid, RowLockMode::kNoKeyUpdate);
      // If the row has changed meanwhile, so may its key have.
      if (result.outcome != ChangeResult::Outcome::kDone) {
        runtime_.interrupt().check();
        continue;
      }
      // Applications tell an update from an insert by its xmax, which PostgreSQL leaves set.
      if (is_wanted && code_.operation.has_returning) {
        target_.show_written(updater_->row(), result.tid, true);
      }
      return is_wanted;
    }
  }

  const std::optional<CompiledExpr>& where_;
  Upserter upserter_;
  std::optional<RowUpdater> updater_;
};

StepPtr compile_upsert(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  const OnConflict& conflict = *insert.on_conflict;
  std::vector<const IndexDefinition*> arbiters;
  for (const IndexPtr& index : conflict.arbiters) arbiters.push_back(&index->definition);
  std::optional<CompiledAssignments> assignments;
  if (conflict.action == OnConflict::Action::kUpdate) {
    assignments.emplace(compiler, insert.table, conflict.assignments, insert.is_referenced);
  }
  return make_step<UpsertOperator>({std::move(arbiters), std::move(assignments),
                                    compiler.optional_expr(conflict.where),
                                    InsertCode(insert, node, compiler)});
}

}  // namespace

StepPtr compile_step(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  if (insert.on_conflict) return compile_upsert(insert, node, compiler);
  const PlanNode& source = *node.inputs[0];
  const bool is_single_row = source.as<plan::Result>() != nullptr && source.inputs.empty();
  InsertCode code(insert, node, compiler);
  if (is_single_row || insert.has_returning) return make_step<RowInsertOperator>(std::move(code));
  return make_step<BatchInsertOperator>(std::move(code));
}

}  // namespace sw
