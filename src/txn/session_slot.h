// What other threads may know of a session. Slots are reused but never freed, so a pointer to one
// is always safe to follow.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/interrupt.h"
#include "base/latch.h"
#include "txn/commit_view.h"
#include "txn/lock_mode.h"
#include "txn/transaction.h"

namespace sw {

class WaitLine;

struct HeldLock {
  LockTag tag;
  LockMode mode;
  // The holder's progress when it took the lock, which tells one holding from the next.
  std::uint64_t since = 0;
};

// Why a session is asleep: for a lock, or else for the progress of its blockers.
struct Wait {
  std::optional<HeldLock> request;
  std::vector<Blocker> blockers;
  DeadlockRole role = DeadlockRole::kEqual;
  // Requests are granted in the order of their tickets.
  std::uint64_t ticket = 0;
  // Another member of a cycle has asked this one to look for it, and yield.
  bool is_chosen_victim = false;
};

struct alignas(64) SessionSlot {
  static constexpr std::uint64_t kNoSnapshot = UINT64_MAX;

  std::atomic<std::int32_t> pid{0};
  // For monitoring only.
  std::atomic<TxnId> txn{TxnId::kNone};
  // The version of its oldest snapshot; zero while one is being taken.
  std::atomic<std::uint64_t> oldest_version{kNoSnapshot};
  // Rises whenever the session lets go of something that others may be waiting for.
  std::atomic<std::uint64_t> progress{0};
  std::atomic<bool> has_waiters{false};

  // Guards what follows. The owner reads the lock lists without it.
  Latch latch;
  std::vector<const CommitView*> views;
  std::vector<HeldLock> transaction_locks;
  std::vector<HeldLock> session_locks;
  // Those who wait for its next progress, if anyone does.
  std::shared_ptr<WaitLine> line;
  Interrupt* interrupt = nullptr;

  // Guarded by the lock manager's mutex.
  std::optional<Wait> wait;

  // For the owner alone.
  std::uint64_t deadlock_count = 0;

  void wake();
  // Null if it has progressed beyond `seen` already.
  std::shared_ptr<WaitLine> join_line(std::uint64_t seen, std::uint64_t ticket,
                                      SessionSlot& waiter);
  void announce_progress() noexcept;
};

class SessionSlots {
 public:
  explicit SessionSlots(std::size_t count) : slots_(count) {}

  // Throws 53300 if none is free.
  SessionSlot& acquire(Interrupt& interrupt, std::int32_t pid);
  void release(SessionSlot& slot);

  // Every slot that has ever been in use.
  std::span<SessionSlot> used() { return {slots_.data(), used_count_.load()}; }

 private:
  std::mutex mutex_;
  std::vector<SessionSlot> slots_;
  std::atomic<std::size_t> used_count_{0};
};

}  // namespace sw
