// SELECT ... FOR UPDATE and its kin.
#include "executor/steps.h"
#include "executor/writes/target_row.h"
#include "table/table_writer.h"

namespace sw {

namespace {

class LockRowsOperator final : public Operator {
 public:
  struct Code {
    std::vector<CompiledColumn> targets;
    std::optional<CompiledExpr> recheck;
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
      if (!evaluate_.holds(code_.recheck)) continue;
      for (const auto& [id, value] : code_.targets) runtime_.frame()[id] = evaluate_(value);
      return true;
    }
    return false;
  }

 private:
  void restore_rows() {
    for (TargetRow& row : rows_) row.restore();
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
  bool has_moved_ = false;
};

}  // namespace

StepPtr compile_step(const plan::LockRows& locking, const PlanNode& node, Compiler& compiler) {
  LockRowsOperator::Code code{compiler.columns(locking.targets),
                              compiler.optional_expr(locking.recheck)};
  for (const TableSource& table : locking.tables) {
    compiler.need(table.id_of(SystemColumn::kCtid));
    code.tables.emplace_back(table, compiler);
  }
  code.input = compiler.input_of(node);
  return make_step<LockRowsOperator>(std::move(code));
}

}  // namespace sw
