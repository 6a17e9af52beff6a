#include "txn/transaction.h"

#include <algorithm>
#include <utility>

#include "base/check.h"
#include "base/injection.h"
#include "base/shortage.h"
#include "base/sql_error.h"
#include "txn/transaction_manager.h"
#include "txn/wait_line.h"

namespace sw {

Transaction::Transaction(TransactionManager& manager, Interrupt& interrupt,
                         const TransactionSettings& settings, std::int32_t pid)
    : manager_(manager),
      interrupt_(interrupt),
      settings_(settings),
      slot_(manager.slots_.acquire(interrupt, pid)) {}

Transaction::~Transaction() {
  rollback();
  unlock_session_locks();
  manager_.slots_.release(slot_);
}

void Transaction::begin(Isolation isolation) {
  SW_CHECK(!active_);
  active_ = true;
  isolation_ = isolation;
}

void Transaction::commit() {
  commit([] {});
}

void Transaction::commit(FunctionRef<void()> before_visible) {
  if (needs_commit_record_) {
    manager_.log_commit(ensure_id(), has_rolled_back_work_, settings_.synchronous_commit);
    injection_point("txn.commit.logged");
  }
  before_visible();
  const auto make_visible = [this] {
    if (id_ != TxnId::kNone) manager_.end(id_);
  };
  if (publisher_) [[unlikely]] {
    publisher_(make_visible);
  } else {
    make_visible();
  }
  first_snapshot_.reset();
  for (const std::function<void()>& hook : commit_hooks_) despite_shortage(hook);
  finish();
}

void Transaction::rollback() noexcept {
  run_rollback_hooks(0);
  if (!written_files_.empty()) {
    despite_shortage([this] { manager_.aborted().add(id_, CommandRange{}); });
    has_rolled_back_work_ = true;
  }
  if (id_ != TxnId::kNone) manager_.end(id_, TransactionManager::Status::kAborted);
  first_snapshot_.reset();
  finish();
}

void Transaction::finish() noexcept {
  if (has_rolled_back_work_) manager_.aborted().close(id_, std::move(written_files_));
  manager_.locks().release(slot_, LockScope::kTransaction, 0);
  slot_.txn.store(TxnId::kNone, std::memory_order_relaxed);
  slot_.announce_progress();

  active_ = has_taken_snapshot_ = has_rolled_back_work_ = needs_commit_record_ = false;
  id_ = TxnId::kNone;
  next_command_ = first_unstamped_ = savepoint_command_ = 0;
  written_files_.clear();
  commit_hooks_.clear();
  rollback_hooks_.clear();
  publisher_ = nullptr;
}

Savepoint Transaction::savepoint() {
  savepoint_command_ = next_command_;
  return {next_command_, slot_.transaction_locks.size(), commit_hooks_.size(),
          rollback_hooks_.size()};
}

void Transaction::rollback_to(const Savepoint& savepoint) noexcept {
  run_rollback_hooks(savepoint.rollback_hook_count);
  commit_hooks_.resize(savepoint.commit_hook_count);
  savepoint_command_ = next_command_;
  if (first_unstamped_ > savepoint.command) {
    despite_shortage([&] { manager_.aborted().add(id_, {savepoint.command, next_command_}); });
    has_rolled_back_work_ = true;
  }
  manager_.locks().release(slot_, LockScope::kTransaction, savepoint.lock_count);
  slot_.announce_progress();
}

void Transaction::run_rollback_hooks(std::size_t keep) noexcept {
  for (; rollback_hooks_.size() > keep; rollback_hooks_.pop_back()) {
    despite_shortage(rollback_hooks_.back());
  }
}

void Transaction::on_commit(std::function<void()> hook) {
  commit_hooks_.push_back(std::move(hook));
}

void Transaction::on_rollback(std::function<void()> hook) {
  rollback_hooks_.push_back(std::move(hook));
}

void Transaction::require_durable_commit() { needs_commit_record_ = true; }

bool Transaction::lock(const LockTag& tag, LockMode mode, LockWait wait, LockScope scope) {
  // A session's locks are counted; a transaction's are not.
  const auto is_same = [&](const HeldLock& held) { return held.tag == tag && held.mode == mode; };
  if (scope == LockScope::kTransaction && std::ranges::any_of(slot_.transaction_locks, is_same)) {
    return true;
  }
  return manager_.locks().acquire(slot_, {tag, mode}, wait, scope, settings_);
}

bool Transaction::unlock_session_lock(LockTag tag, LockMode mode) {
  return manager_.locks().release_session_lock(slot_, {tag, mode});
}

void Transaction::unlock_session_locks() {
  manager_.locks().release(slot_, LockScope::kSession, 0);
}

TxnId Transaction::ensure_id() {
  if (id_ == TxnId::kNone) {
    id_ = manager_.assign_id(slot_);
    slot_.txn.store(id_, std::memory_order_relaxed);
  }
  return id_;
}

std::int32_t Transaction::pid() const { return slot_.pid; }

std::uint64_t Transaction::take_deadlock_count() { return std::exchange(slot_.deadlock_count, 0); }

const AbortedSet& Transaction::aborted() const { return manager_.aborted(); }

Stamp Transaction::stamp_lock(const Snapshot& snapshot) {
  return stamp(std::max(snapshot.command(), savepoint_command_));
}

Stamp Transaction::stamp(CommandId command) {
  if (command >= kMaxCommand) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   "cannot have more than 2^32-2 commands in a transaction");
  }
  const Stamp made{ensure_id(), command};
  first_unstamped_ = std::max(first_unstamped_, command + 1);
  next_command_ = std::max(next_command_, first_unstamped_);
  return made;
}

void Transaction::note_write(FileId file, bool is_logged) {
  needs_commit_record_ |= is_logged;
  if (std::ranges::find(written_files_, file) == written_files_.end()) {
    written_files_.push_back(file);
  }
}

Fate Transaction::fate_of(Stamp stamp) const {
  // In this order, because a rollback joins the aborted set before it stops running.
  const bool is_own = stamp.txn == id_;
  const bool is_running =
      !is_own && !horizon_.has_ended(stamp.txn) && manager_.is_running(stamp.txn);
  if (manager_.aborted().contains(stamp)) return Fate::kAborted;
  if (is_own) return Fate::kOwn;
  return is_running ? Fate::kRunning : Fate::kCommitted;
}

std::optional<Blocker> Transaction::blocker_behind(Stamp stamp) const {
  const std::optional<Blocker> blocker = manager_.find_blocker(stamp.txn);
  // A rollback to a savepoint may have been announced just before its progress was read.
  if (manager_.aborted().contains(stamp)) return std::nullopt;
  return blocker;
}

void Transaction::wait_for(const std::vector<Blocker>& blockers, DeadlockRole role) {
  WaitTurn(*this).wait_for(blockers, role);
}

void Transaction::announce_progress() noexcept { slot_.announce_progress(); }

void Transaction::outwait_holders(LockTag tag, const std::function<void(std::int32_t)>& on_wait) {
  manager_.locks().outwait_holders(slot_, tag, [&](const std::vector<Blocker>& holders) {
    on_wait(holders.front().slot->pid);
    wait_for(holders, DeadlockRole::kVictim);
  });
}

const CommitView& Transaction::refresh_horizon() {
  if (horizon_.version != manager_.version()) {
    CommitView fresh;
    manager_.read_horizon(fresh);
    horizon_ = std::move(fresh);
  }
  return horizon_;
}

}  // namespace sw
