// Locks on relations and other objects, waits for other transactions, and deadlock detection.
// Thread-safe. Row locks are the heap's.
//
// There is no central table of locks: each session lists its own in its slot. The three weakest
// modes never conflict with each other, so while nobody holds or wants a stronger mode on a tag,
// taking one of them writes to that slot alone.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "base/function_ref.h"
#include "txn/session_slot.h"
#include "txn/transaction_settings.h"

namespace sw {

// A row of pg_locks.
struct LockStatus {
  std::int32_t pid;
  LockTag tag;
  LockMode mode;
  bool granted;
};

// A row of pg_locks for a transaction's id. As PostgreSQL shows it, a transaction holds its own,
// and whoever waits for one of its rows wants it.
struct TransactionLockStatus {
  std::int32_t pid;
  TxnId txn;
  bool granted;
};

class LockManager {
 public:
  explicit LockManager(SessionSlots& slots) : slots_(slots) {}

  std::vector<LockStatus> list_locks();
  std::vector<TransactionLockStatus> list_transaction_locks();
  // The sessions that keep session `pid` waiting.
  std::vector<std::int32_t> blocking_pids(std::int32_t pid);
  // The lock that it waits for, unless it waits for a transaction or not at all.
  std::optional<LockTag> requested_by(std::int32_t pid);

  // The rest is called through Transaction, by the slot's owner.
  bool acquire(SessionSlot& slot, HeldLock lock, LockWait wait, LockScope scope,
               const TransactionSettings& settings);
  // Releases all but the first `keep`.
  void release(SessionSlot& slot, LockScope scope, std::size_t keep) noexcept;
  bool release_session_lock(SessionSlot& slot, HeldLock lock);
  void wait_for(SessionSlot& slot, const std::vector<Blocker>& blockers, DeadlockRole role,
                const TransactionSettings& settings, FunctionRef<bool()> is_over);
  // Calls `wait` with the other sessions that hold `tag` now, until all have released it.
  void outwait_holders(SessionSlot& slot, LockTag tag,
                       FunctionRef<void(const std::vector<Blocker>&)> wait);
  // Each is greater than the one before.
  std::uint64_t take_ticket() { return next_ticket_++; }

 private:
  static constexpr std::size_t kStrongCounters = 1024;

  std::atomic<std::uint32_t>& strong_count(LockTag tag);
  bool acquire_contended(SessionSlot& slot, HeldLock lock, LockWait wait, LockScope scope,
                         const TransactionSettings& settings);
  void after_release(HeldLock lock) noexcept;

  // These require the mutex.
  std::vector<SessionSlot*> blockers_of(SessionSlot& slot);
  bool find_cycle(std::vector<SessionSlot*>& path, std::set<SessionSlot*>& visited);
  void sleep_until(SessionSlot& slot, std::unique_lock<std::mutex>& lock,
                   const TransactionSettings& settings, FunctionRef<bool()> is_over);
  void break_deadlock(SessionSlot& slot);

  SessionSlots& slots_;
  // By hash of the tag: how many strong locks are held or wanted.
  std::array<std::atomic<std::uint32_t>, kStrongCounters> strong_counts_{};
  std::mutex mutex_;
  std::atomic<std::uint64_t> next_ticket_{1};
};

}  // namespace sw
