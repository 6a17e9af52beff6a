#include "engine/control/transaction_block.h"

#include "base/clock.h"
#include "base/scope_exit.h"
#include "commands/commands.h"
#include "engine/session_state.h"

namespace sw {
namespace {

constexpr SqlState kInvalidSavepointSpecification = sql_state("3B001");

SqlError outside_block(std::string_view command) {
  return {SqlState::kNoActiveSqlTransaction,
          fmt::format("{} can only be used in transaction blocks", command)};
}

}  // namespace

void TransactionBlock::require_block(std::string_view command) const {
  if (!is_block() && session_.routines.call_stack().is_empty()) throw outside_block(command);
}

void TransactionBlock::warn_unless_block(std::string_view command) const {
  if (is_block() || !session_.routines.call_stack().is_empty()) return;
  session_.notice(Severity::kWarning, outside_block(command).diagnostic());
}

void TransactionBlock::require_explicit(std::string_view command) const {
  if (!is_explicit() && !is_failed()) throw outside_block(command);
}

void TransactionBlock::start() {
  const SettingValues& values = session_.settings.values();
  session_.settings.transaction_mode() = {values.default_transaction_isolation,
                                          values.default_transaction_read_only,
                                          values.default_transaction_deferrable};
  session_.txn.begin(behaviour_of(values.transaction_isolation));
  session_.interrupt.limit_transaction(values.transaction_timeout_ms);
  state_ = State::kImplicit;
  is_shared_ = false;
  is_one_text_ = false;
  start_us_ = session_.clock.start_us();
  portals_at_start_ = session_.portals.mark();
}

void TransactionBlock::fail() noexcept {
  if (state_ == State::kIdle) return;
  if (!savepoints_.empty()) {
    restore(savepoints_.back());
    state_ = State::kFailed;
    return;
  }
  const bool was_implicit = state_ == State::kImplicit;
  rollback();
  if (!was_implicit) state_ = State::kFailed;
}

void TransactionBlock::set_mode(const TransactionMode& mode) {
  TransactionMode& current = session_.settings.transaction_mode();
  const auto check_is_early = [&](std::string_view change) {
    if (session_.txn.has_taken_snapshot()) {
      throw SqlError(SqlState::kActiveSqlTransaction,
                     fmt::format("{} must be called before any query", change));
    }
    if (!savepoints_.empty()) {
      throw SqlError(SqlState::kActiveSqlTransaction,
                     fmt::format("{} must not be called in a subtransaction", change));
    }
  };

  if (current.transaction_read_only && !mode.transaction_read_only) {
    check_is_early("SET TRANSACTION READ WRITE");
  }
  if (mode.transaction_deferrable != current.transaction_deferrable) {
    check_is_early("SET TRANSACTION [NOT] DEFERRABLE");
  }
  if (mode.transaction_isolation != current.transaction_isolation) {
    check_is_early("SET TRANSACTION ISOLATION LEVEL");
    session_.txn.set_isolation(behaviour_of(mode.transaction_isolation));
  }
  current = mode;
}

void TransactionBlock::commit() {
  // A commit that fails ends the block all the same.
  state_ = State::kImplicit;
  savepoints_.clear();

  session_.portals.prepare_commit();
  if (!session_.deferred_checks.is_empty()) {
    const StatementFrame frame(session_.runner.frames(), {});
    session_.deferred_checks.run_all(frame.context());
    // A trigger may have opened a cursor.
    session_.portals.prepare_commit();
  }
  if (session_.catalog.temporary_schema() != kNoOid) run_on_commit_actions(session_.catalog);
  if (session_.notifications.has_pending_work()) [[unlikely]] {
    session_.notifications.commit_with_transaction();
  } else {
    session_.txn.commit();
  }
  session_.interrupt.limit_transaction(0);
  session_.listing.counts().commits.add(1);
  state_ = State::kIdle;
  session_.settings.commit();
}

void TransactionBlock::rollback() noexcept {
  if (state_ == State::kIdle) return;
  state_ = State::kIdle;
  savepoints_.clear();
  session_.portals.close_since(portals_at_start_);
  if (session_.txn.is_active()) session_.txn.rollback();
  session_.interrupt.limit_transaction(0);
  session_.settings.rollback();
  session_.notifications.rollback_to({});
  session_.listing.counts().rollbacks.add(1);
}

void TransactionBlock::start_another(bool commits) {
  if (commits) {
    commit();
  } else {
    rollback();
  }
  start();
  start_us_ = wall_clock_us();
}

void TransactionBlock::run_subtransaction(FunctionRef<void()> work) {
  const NamedSavepoint start = make_savepoint("");
  const SourceText error_source = session_.error_source;
  ScopeExit on_failure([&] {
    restore(start);
    session_.error_source = error_source;
  });
  work();
  on_failure.dismiss();
  session_.settings.transaction_mode() = start.mode;
}

TransactionBlock::NamedSavepoint TransactionBlock::make_savepoint(std::string name) {
  return {.name = std::move(name),
          .position = session_.txn.savepoint(),
          .settings = session_.settings.mark(),
          .mode = session_.settings.transaction_mode(),
          .portals = session_.portals.mark(),
          .notifications = session_.notifications.mark()};
}

void TransactionBlock::add_savepoint(std::string name) {
  savepoints_.push_back(make_savepoint(std::move(name)));
}

void TransactionBlock::release_savepoint(std::string_view name) {
  const std::size_t index = find_savepoint(name);
  session_.settings.transaction_mode() = savepoints_[index].mode;
  savepoints_.resize(index);
}

void TransactionBlock::rollback_to_savepoint(std::string_view name) {
  savepoints_.resize(find_savepoint(name) + 1);
  restore(savepoints_.back());
  state_ = State::kExplicit;
}

std::size_t TransactionBlock::find_savepoint(std::string_view name) const {
  for (std::size_t index = savepoints_.size(); index-- > 0;) {
    if (savepoints_[index].name == name) return index;
  }
  throw SqlError(kInvalidSavepointSpecification,
                 fmt::format("savepoint \"{}\" does not exist", name));
}

void TransactionBlock::restore(const NamedSavepoint& savepoint) noexcept {
  session_.portals.close_since(savepoint.portals);
  session_.txn.rollback_to(savepoint.position);
  session_.settings.rollback_to(savepoint.settings);
  session_.notifications.rollback_to(savepoint.notifications);
  session_.settings.transaction_mode() = savepoint.mode;
}

void TransactionBlock::throw_failed() {
  throw SqlError(SqlState::kInFailedSqlTransaction,
                 "current transaction is aborted, commands ignored until end of transaction block");
}

}  // namespace sw
