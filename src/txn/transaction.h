// A session's transaction. One object serves all the transactions of a session, one after another,
// and only that session's thread calls it.
//
// A transaction gets an id at its first write; one that only reads touches no shared state.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/function_ref.h"
#include "base/interrupt.h"
#include "txn/lock_mode.h"
#include "txn/snapshot.h"
#include "txn/transaction_settings.h"

namespace sw {

class TransactionManager;
struct SessionSlot;

// A point to which a transaction can roll back, any number of times. Releasing a savepoint is
// just forgetting it.
struct Savepoint {
  CommandId command = 0;
  std::size_t lock_count = 0;
  std::size_t commit_hook_count = 0;
  std::size_t rollback_hook_count = 0;
};

// Another transaction that stands in the way, as it was at one moment.
struct Blocker {
  SessionSlot* slot = nullptr;
  std::uint64_t progress = 0;
};

// The fate of a stamp at this instant.
enum class Fate { kCommitted, kAborted, kOwn, kRunning };

// An index build yields in a deadlock, so that the writers it waits for never fail because of it.
enum class DeadlockRole { kEqual, kVictim };

class Transaction {
 public:
  // `pid` names the session in errors and views. Throws 53300 if every slot is taken.
  Transaction(TransactionManager& manager, Interrupt& interrupt,
              const TransactionSettings& settings, std::int32_t pid);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  // Rolls back, and releases the session's locks.
  ~Transaction();

  void begin(Isolation isolation);
  // Requires: !has_taken_snapshot().
  void set_isolation(Isolation isolation) { isolation_ = isolation; }
  // Returns once the commit is durable, unless synchronous_commit is off. If it throws, the
  // transaction is still open and must be rolled back.
  void commit();
  // Calls `before_visible`, which must not throw, once the commit can no longer fail.
  void commit(FunctionRef<void()> before_visible);
  void rollback() noexcept;

  // Keeps the snapshot's command for the writes that are made under it. Every later snapshot gets a
  // later command, and a later savepoint does not cover this one, even if it has yet to write.
  void reserve_command(const Snapshot& snapshot) {
    if (snapshot.command() == next_command_ && next_command_ < kMaxCommand) ++next_command_;
  }

  Savepoint savepoint();
  // Undoes the writes, releases the locks and runs the rollback hooks that came after `savepoint`.
  void rollback_to(const Savepoint& savepoint) noexcept;

  // Commit hooks run in order, once the commit is visible and before locks are released. Rollback
  // hooks run in reverse. Neither may throw but for lack of memory, and is then run again.
  void on_commit(std::function<void()> hook);
  void on_rollback(std::function<void()> hook);
  // For state beside the rows that must appear together with them. Once the commit can no longer
  // fail it calls `publisher`, which calls `make_visible` once and does not throw. A transaction
  // has at most one, and keeps it through a rollback to a savepoint.
  using Publisher = std::function<void(FunctionRef<void()> make_visible)>;
  void set_publisher(Publisher publisher) { publisher_ = std::move(publisher); }
  // Makes commit() log and flush even if no logged row was written.
  void require_durable_commit();

  // Waits unless told not to, and returns whether the lock was granted. Throws 40P01, 55P03 after
  // lock_timeout, and what Interrupt throws. The three weakest modes touch no shared state.
  bool lock(const LockTag& tag, LockMode mode, LockWait wait = LockWait::kWait,
            LockScope scope = LockScope::kTransaction);
  // Returns whether the session held it.
  bool unlock_session_lock(LockTag tag, LockMode mode);
  void unlock_session_locks();

  bool is_active() const { return active_; }
  bool has_taken_snapshot() const { return has_taken_snapshot_; }
  Isolation isolation() const { return isolation_; }
  TxnId id() const { return id_; }
  TxnId ensure_id();
  std::int32_t pid() const;
  // How many deadlocks this session has been made to yield in since the last call.
  std::uint64_t take_deadlock_count();
  Interrupt& interrupt() const { return interrupt_; }
  const TransactionSettings& settings() const { return settings_; }
  TransactionManager& manager() const { return manager_; }
  const AbortedSet& aborted() const;

  // What follows is for the heap and the table.

  // Stamps a change made under `snapshot`.
  Stamp stamp(const Snapshot& snapshot) { return stamp(snapshot.command()); }
  // Stamps a row lock. It belongs to the latest savepoint, even if a cursor takes it whose command
  // is older than that, or has been rolled back.
  Stamp stamp_lock(const Snapshot& snapshot);
  // Precedes the first stamp that goes on a page of `file`.
  void note_write(FileId file, bool is_logged);
  Fate fate_of(Stamp stamp) const;

  // Whom to wait for, given a stamp that was kRunning; nullopt if it no longer is. Call it under
  // the latch that showed the conflict, so that no progress can be missed.
  std::optional<Blocker> blocker_behind(Stamp stamp) const;
  // Waits until the first of the blockers ends, rolls back to a savepoint or retracts a row.
  void wait_for(const std::vector<Blocker>& blockers, DeadlockRole role = DeadlockRole::kEqual);
  // Wakes those who wait for this transaction, to look again.
  void announce_progress() noexcept;
  // Waits for each other session that holds `tag` now to release it, and tells `on_wait` its pid.
  void outwait_holders(LockTag tag, const std::function<void(std::int32_t)>& on_wait);

  // A view that no snapshot, present or future, is older than. Cached until refreshed.
  const CommitView& horizon() const { return horizon_; }
  const CommitView& refresh_horizon();

 private:
  friend class ExportedSnapshots;
  friend class Snapshot;
  friend class WaitTurn;

  static constexpr CommandId kMaxCommand = UINT32_MAX - 1;

  Stamp stamp(CommandId command);
  void run_rollback_hooks(std::size_t keep) noexcept;
  void finish() noexcept;

  TransactionManager& manager_;
  Interrupt& interrupt_;
  const TransactionSettings& settings_;
  SessionSlot& slot_;

  bool active_ = false;
  Isolation isolation_ = Isolation::kReadCommitted;
  TxnId id_ = TxnId::kNone;
  CommandId next_command_ = 0;
  // No stamp bears this command or a later one.
  CommandId first_unstamped_ = 0;
  // The first command since the latest savepoint, or the latest rollback to one.
  CommandId savepoint_command_ = 0;
  bool has_taken_snapshot_ = false;
  bool has_rolled_back_work_ = false;
  bool needs_commit_record_ = false;
  // Under REPEATABLE READ, keeps the first view alive between statements.
  std::optional<Snapshot> first_snapshot_;
  std::vector<FileId> written_files_;
  std::vector<std::function<void()>> commit_hooks_;
  std::vector<std::function<void()>> rollback_hooks_;
  Publisher publisher_;
  CommitView horizon_;
};

}  // namespace sw
