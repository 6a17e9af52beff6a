#include "txn/lock_manager.h"

#include <shared_mutex>
#include <utility>

#include "base/clock.h"
#include "base/injection.h"
#include "base/scope_exit.h"
#include "base/sql_error.h"

namespace sw {
namespace {

constexpr SqlState kDeadlockDetected = sql_state("40P01");

// A waiter with this ticket is at the head of its queue.
constexpr std::uint64_t kFirstInQueue = 0;

bool is_strong(LockMode mode) { return mode > LockMode::kRowExclusive; }

std::vector<HeldLock>& lock_list(SessionSlot& slot, LockScope scope) {
  return scope == LockScope::kSession ? slot.session_locks : slot.transaction_locks;
}

bool holds_any(SessionSlot& slot, LockTag tag, FunctionRef<bool(const HeldLock&)> matches) {
  const auto is_wanted = [&](const HeldLock& held) { return held.tag == tag && matches(held); };
  const std::shared_lock lock(slot.latch);
  return std::ranges::any_of(slot.transaction_locks, is_wanted) ||
         std::ranges::any_of(slot.session_locks, is_wanted);
}

bool holds_conflicting(SessionSlot& slot, HeldLock request) {
  return holds_any(slot, request.tag,
                   [&](const HeldLock& held) { return modes_conflict(held.mode, request.mode); });
}

bool is_queued_before(const SessionSlot& other, const Wait& wait) {
  if (!other.wait || !other.wait->request || other.wait->ticket >= wait.ticket) return false;
  const HeldLock& earlier = *other.wait->request;
  return earlier.tag == wait.request->tag && modes_conflict(earlier.mode, wait.request->mode);
}

SqlError deadlock_error(const std::vector<SessionSlot*>& cycle) {
  std::string detail;
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    detail += fmt::format("{}Process {} waits for process {}.", i == 0 ? "" : "\n",
                          cycle[i]->pid.load(), cycle[(i + 1) % cycle.size()]->pid.load());
  }
  return SqlError(kDeadlockDetected, "deadlock detected").detail(detail);
}

}  // namespace

std::atomic<std::uint32_t>& LockManager::strong_count(LockTag tag) {
  return strong_counts_[(tag.id + tag.space * 31 + static_cast<std::uint64_t>(tag.kind) * 257) %
                        kStrongCounters];
}

bool LockManager::acquire(SessionSlot& slot, HeldLock lock, LockWait wait, LockScope scope,
                          const TransactionSettings& settings) {
  lock.since = slot.progress.load(std::memory_order_relaxed);
  if (!is_strong(lock.mode)) {
    // A strong locker raises the count and then reads every slot under its latch, so one of the
    // two sees the other.
    const std::scoped_lock slot_lock(slot.latch);
    if (strong_count(lock.tag) == 0) {
      lock_list(slot, scope).push_back(lock);
      return true;
    }
  }
  return acquire_contended(slot, lock, wait, scope, settings);
}

bool LockManager::acquire_contended(SessionSlot& slot, HeldLock lock, LockWait wait,
                                    LockScope scope, const TransactionSettings& settings) {
  if (is_strong(lock.mode)) ++strong_count(lock.tag);
  ScopeExit withdraw([&] { after_release(lock); });

  std::unique_lock guard(mutex_);
  // Whoever holds the tag already goes first, or it would wait for those that wait for it.
  const bool is_upgrade = holds_any(slot, lock.tag, [](const HeldLock&) { return true; });
  slot.wait = Wait{.request = lock, .ticket = is_upgrade ? kFirstInQueue : take_ticket()};
  const ScopeExit stop_waiting([&] { slot.wait.reset(); });

  const auto is_grantable = [&] { return blockers_of(slot).empty(); };
  if (!is_grantable()) {
    if (wait == LockWait::kNoWait) return false;
    sleep_until(slot, guard, settings, is_grantable);
  }
  const std::scoped_lock slot_lock(slot.latch);
  lock_list(slot, scope).push_back(lock);
  withdraw.dismiss();
  return true;
}

void LockManager::release(SessionSlot& slot, LockScope scope, std::size_t keep) noexcept {
  std::vector<HeldLock>& locks = lock_list(slot, scope);
  while (locks.size() > keep) {
    const HeldLock lock = locks.back();
    {
      const std::scoped_lock slot_lock(slot.latch);
      locks.pop_back();
    }
    after_release(lock);
  }
}

bool LockManager::release_session_lock(SessionSlot& slot, HeldLock lock) {
  {
    const std::scoped_lock slot_lock(slot.latch);
    const auto found = std::ranges::find_if(slot.session_locks, [&](const HeldLock& held) {
      return held.tag == lock.tag && held.mode == lock.mode;
    });
    if (found == slot.session_locks.end()) return false;
    slot.session_locks.erase(found);
  }
  after_release(lock);
  return true;
}

void LockManager::after_release(HeldLock lock) noexcept {
  if (is_strong(lock.mode)) {
    --strong_count(lock.tag);
  } else if (strong_count(lock.tag) == 0) {
    return;
  }
  const std::scoped_lock guard(mutex_);
  for (SessionSlot& slot : slots_.used()) {
    if (slot.wait && slot.wait->request && slot.wait->request->tag == lock.tag) slot.wake();
  }
}

void LockManager::wait_for(SessionSlot& slot, const std::vector<Blocker>& blockers,
                           DeadlockRole role, const TransactionSettings& settings,
                           FunctionRef<bool()> is_over) {
  std::unique_lock guard(mutex_);
  slot.wait = Wait{.blockers = blockers, .role = role};
  const ScopeExit stop_waiting([&] { slot.wait.reset(); });
  sleep_until(slot, guard, settings, is_over);
}

void LockManager::outwait_holders(SessionSlot& slot, LockTag tag,
                                  FunctionRef<void(const std::vector<Blocker>&)> wait) {
  // Whatever a session locks after its next progress is a new holding, and does not count.
  std::vector<Blocker> at_start;
  for (SessionSlot& other : slots_.used()) {
    if (&other != &slot) at_start.push_back({&other, other.progress});
  }
  for (;;) {
    std::vector<Blocker> holders;
    for (const Blocker& start : at_start) {
      const Blocker now{start.slot, start.slot->progress};
      const auto is_old = [&](const HeldLock& held) { return held.since <= start.progress; };
      if (holds_any(*start.slot, tag, is_old)) holders.push_back(now);
    }
    if (holders.empty()) return;
    wait(holders);
  }
}

void LockManager::sleep_until(SessionSlot& slot, std::unique_lock<std::mutex>& lock,
                              const TransactionSettings& settings, FunctionRef<bool()> is_over) {
  const std::int64_t start_ms = monotonic_ms();
  const std::int64_t give_up_ms =
      settings.lock_timeout_ms > 0 ? start_ms + settings.lock_timeout_ms : INT64_MAX;
  std::int64_t next_search_ms = start_ms + settings.deadlock_timeout_ms;

  while (!is_over()) {
    const std::int64_t now_ms = monotonic_ms();
    if (now_ms >= give_up_ms) {
      throw SqlError(SqlState::kLockNotAvailable, "canceling statement due to lock timeout");
    }
    if (now_ms >= next_search_ms || std::exchange(slot.wait->is_chosen_victim, false)) {
      break_deadlock(slot);
      next_search_ms = now_ms + settings.deadlock_timeout_ms;
    }
    lock.unlock();
    const ScopeExit relock([&] { lock.lock(); });
    injection_point("txn.wait");
    slot.interrupt->park(std::min(give_up_ms, next_search_ms) - now_ms);
  }
}

std::vector<SessionSlot*> LockManager::blockers_of(SessionSlot& slot) {
  std::vector<SessionSlot*> blockers;
  if (!slot.wait) return blockers;
  for (const Blocker& blocker : slot.wait->blockers) {
    if (blocker.slot->progress == blocker.progress) blockers.push_back(blocker.slot);
  }
  if (!slot.wait->request) return blockers;
  for (SessionSlot& other : slots_.used()) {
    if (&other == &slot) continue;
    if (holds_conflicting(other, *slot.wait->request) || is_queued_before(other, *slot.wait)) {
      blockers.push_back(&other);
    }
  }
  return blockers;
}

bool LockManager::find_cycle(std::vector<SessionSlot*>& path, std::set<SessionSlot*>& visited) {
  for (SessionSlot* blocker : blockers_of(*path.back())) {
    if (blocker == path.front()) return true;
    if (!visited.insert(blocker).second) continue;
    path.push_back(blocker);
    if (find_cycle(path, visited)) return true;
    path.pop_back();
  }
  return false;
}

void LockManager::break_deadlock(SessionSlot& slot) {
  std::vector<SessionSlot*> cycle{&slot};
  std::set<SessionSlot*> visited;
  if (!find_cycle(cycle, visited)) return;

  // A cycle through the order of a queue is broken by letting that waiter go first.
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    Wait& wait = *cycle[i]->wait;
    if (wait.request && !holds_conflicting(*cycle[(i + 1) % cycle.size()], *wait.request)) {
      wait.ticket = kFirstInQueue;
      cycle[i]->wake();
      return;
    }
  }
  const auto victim = std::ranges::find_if(
      cycle, [](const SessionSlot* member) { return member->wait->role == DeadlockRole::kVictim; });
  if (victim == cycle.end() || *victim == &slot) {
    ++slot.deadlock_count;
    throw deadlock_error(cycle);
  }
  (*victim)->wait->is_chosen_victim = true;
  (*victim)->wake();
}

std::vector<LockStatus> LockManager::list_locks() {
  const std::scoped_lock guard(mutex_);
  std::vector<LockStatus> statuses;
  for (SessionSlot& slot : slots_.used()) {
    const auto list = [&](const HeldLock& lock, bool granted) {
      statuses.push_back({slot.pid, lock.tag, lock.mode, granted});
    };
    const std::shared_lock slot_lock(slot.latch);
    for (const HeldLock& lock : slot.transaction_locks) list(lock, true);
    for (const HeldLock& lock : slot.session_locks) list(lock, true);
    if (slot.wait && slot.wait->request) list(*slot.wait->request, false);
  }
  return statuses;
}

std::vector<TransactionLockStatus> LockManager::list_transaction_locks() {
  const std::scoped_lock guard(mutex_);
  std::vector<TransactionLockStatus> statuses;
  for (SessionSlot& slot : slots_.used()) {
    if (const TxnId own = slot.txn; own != TxnId::kNone) statuses.push_back({slot.pid, own, true});
    if (!slot.wait || slot.wait->request) continue;
    const std::vector<SessionSlot*> blockers = blockers_of(slot);
    // One that has only locked rows has no id, but the wait must show all the same.
    if (!blockers.empty()) statuses.push_back({slot.pid, blockers.front()->txn, false});
  }
  return statuses;
}

std::vector<std::int32_t> LockManager::blocking_pids(std::int32_t pid) {
  const std::scoped_lock guard(mutex_);
  std::vector<std::int32_t> pids;
  for (SessionSlot& slot : slots_.used()) {
    if (slot.pid != pid) continue;
    for (const SessionSlot* blocker : blockers_of(slot)) pids.push_back(blocker->pid);
  }
  return pids;
}

std::optional<LockTag> LockManager::requested_by(std::int32_t pid) {
  const std::scoped_lock guard(mutex_);
  for (const SessionSlot& slot : slots_.used()) {
    if (slot.pid == pid && slot.wait && slot.wait->request) return slot.wait->request->tag;
  }
  return std::nullopt;
}

}  // namespace sw
