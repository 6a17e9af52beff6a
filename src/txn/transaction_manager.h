// Hands out transaction ids and knows the fate of each. Thread-safe.
//
// Its state grows with the running transactions and the aborted ones that cleanup has yet to reach,
// never with history. Checkpoints store both sets, and recovery aborts whatever was running.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "storage/participant.h"
#include "txn/aborted_set.h"
#include "txn/exported_snapshots.h"
#include "txn/lock_manager.h"
#include "txn/session_slot.h"

namespace sw {

class Storage;

class TransactionManager : private Participant {
 public:
  // Joins `storage` as a participant, so it must be made before recovery. `slot_count` bounds the
  // Transaction objects that exist at once, those of background work included.
  TransactionManager(Storage& storage, std::size_t slot_count);

  // Follows Storage::recover().
  void finish_recovery();

  // For monitoring: the oldest id whose effects some snapshot of session `pid` cannot see.
  std::optional<TxnId> snapshot_xmin_of(std::int32_t pid);
  LockManager& locks() { return locks_; }
  ExportedSnapshots& exported_snapshots() { return exported_snapshots_; }

  AbortedSet& aborted() { return aborted_; }
  // Requires: logged cleanup has removed their marks from every page.
  void forget_aborted(std::span<const TxnId> txns);

  // Reads the present without taking a latch.
  void read_view(CommitView& view) const;
  bool is_running(TxnId txn) const;
  // For pg_xact_status(). Ids from before the start of the process, or more than kRememberedIds
  // ago, are kForgotten unless the aborted set still has them.
  enum class Status { kInTheFuture, kRunning, kCommitted, kAborted, kForgotten };
  Status status_of(TxnId txn);
  std::uint64_t version() const { return version_.load(); }
  // The view of the oldest snapshot in use, or the present if there is none.
  void read_horizon(CommitView& horizon);

 private:
  friend class Transaction;

  struct Running {
    TxnId txn;
    SessionSlot* slot;
    bool commit_is_logged = false;
  };

  TxnId assign_id(SessionSlot& slot);
  std::optional<Blocker> find_blocker(TxnId txn);
  void log_commit(TxnId txn, bool has_rolled_back_work, bool wait_until_durable);
  void end(TxnId txn, Status status = Status::kCommitted) noexcept;
  std::vector<Running>::iterator find_running(TxnId txn);
  void publish();
  // Calls `read` until it has seen a consistent state, and returns that state's version.
  using Published = std::span<const std::atomic<TxnId>>;
  std::uint64_t read_published(FunctionRef<void(Published)> read) const;

  void save(ByteWriter& out) override;
  void restore(ByteReader& in) override;
  void redo(TxnId txn, ByteReader& in) override;
  void saw_page_change(PageId page, TxnId txn) override;

  Storage& storage_;
  SessionSlots slots_;
  LockManager locks_;
  AbortedSet aborted_;
  ExportedSnapshots exported_snapshots_;

  // Shared while a commit record is appended and marked, so that a checkpoint sees both or neither.
  Latch commit_latch_;
  mutable Latch latch_;
  std::vector<Running> running_;
  std::uint64_t next_id_ = 1;
  // Which of the latest ids were rolled back, each at its remainder.
  static constexpr std::uint64_t kRememberedIds = 1 << 20;
  std::vector<bool> was_aborted_ = std::vector<bool>(kRememberedIds);
  std::uint64_t first_id_of_process_ = 1;

  // A copy of the above for readers, under a sequence lock: the version is odd during a change.
  alignas(64) std::atomic<std::uint64_t> version_{2};
  std::atomic<std::uint64_t> published_next_id_{1};
  std::atomic<std::size_t> published_count_{0};
  std::vector<std::atomic<TxnId>> published_running_;

  // During recovery: begun, and not yet seen to commit.
  std::set<TxnId> unfinished_;
};

}  // namespace sw
