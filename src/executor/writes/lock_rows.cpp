// SELECT ... FOR UPDATE and its kin.
#include "executor/runtime/saved_columns.h"
#include "executor/steps.h"
#include "executor/writes/target_row.h"
#include "table/table_writer.h"

namespace sw {

namespace {

class LockRowsOperator final : public Operator {
 public:
  struct PaddedSide {
    CompiledExpr on;
    ColumnList columns;
  };

  struct Code {
    std::vector<CompiledColumn> targets;
    std::optional<CompiledExpr> recheck;
    std::vector<PaddedSide> padded_sides;
    std::vector<TableColumns> tables;
    StepPtr input;
  };

  LockRowsOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), input_(runtime.open(code.input)), evaluate_(runtime) {
    for (const TableColumns& table : code.tables) rows_.emplace_back(table, runtime);
  }

  void restart() override {
    restore_rows();
    input_->restart();
  }

  bool next() override {
    for (restore_rows(); input_->next(); restore_rows()) {
      has_moved_ = false;
      if (!lock_all()) continue;
      if (!has_moved_) return true;

      evaluate_.reset();
      pad_sides_that_no_longer_join();
      if (!evaluate_.holds(code_.recheck)) continue;
      for (const auto& [id, value] : code_.targets) runtime_.frame()[id] = evaluate_(value);
      return true;
    }
    return false;
  }

 private:
  void restore_rows() {
    for (TargetRow& row : rows_) row.restore();
    unpadded_.restore(runtime_.frame());
  }

  void pad_sides_that_no_longer_join() {
    for (const auto& [on, columns] : code_.padded_sides) {
      if (evaluate_(on).is_true()) continue;
      unpadded_.save(columns, runtime_.frame());
      set_null(columns, runtime_.frame());
    }
  }

  bool lock_all() {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (!lock_newest_version(code_.tables[i], rows_[i])) return false;
    }
    return true;
  }

  // Returns false if the row is gone, or is to be skipped.
  bool lock_newest_version(const TableColumns& table, TargetRow& row) {
    const RowLock& lock = *table.source().lock;
    const LockWait wait = lock.wait == RowLock::Wait::kWait ? LockWait::kWait : LockWait::kNoWait;
    while (true) {
      const auto [outcome, tid] =
          lock_row(table.table(), row.tid(), lock.mode, wait, runtime_.snapshot());
      if (outcome == ChangeResult::Outcome::kWouldWait && lock.wait == RowLock::Wait::kNoWait) {
        throw SqlError(
            SqlState::kLockNotAvailable,
            fmt::format(R"(could not obtain lock on row in relation "{}")", table.entry().name));
      }
      if (outcome != ChangeResult::Outcome::kReplaced) {
        return outcome == ChangeResult::Outcome::kDone;
      }
      row.move_to(tid);
      has_moved_ = true;
    }
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  std::vector<TargetRow> rows_;
  SavedColumns unpadded_;
  bool has_moved_ = false;
};

}  // namespace

StepPtr compile_step(const plan::LockRows& locking, const PlanNode& node, Compiler& compiler) {
  LockRowsOperator::Code code{compiler.columns(locking.targets),
                              compiler.optional_expr(locking.recheck)};
  for (const auto& [on, columns] : locking.padded_sides) {
    code.padded_sides.push_back({compiler.expr(on), columns});
  }
  for (const TableSource& table : locking.tables) {
    compiler.need(table.id_of(SystemColumn::kCtid));
    code.tables.emplace_back(table, compiler);
  }
  code.input = compiler.input_of(node);
  return make_step<LockRowsOperator>(std::move(code));
}

}  // namespace sw
