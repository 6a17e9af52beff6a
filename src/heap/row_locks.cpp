#include "heap/row_locks.h"

namespace sw {

std::vector<Blocker> RowLocks::find_blockers(Tid tid, RowLockMode mode, const Transaction& txn) {
  std::vector<Blocker> blockers;
  if (is_empty()) return blockers;
  const std::scoped_lock guard(mutex_);
  const auto page = by_page_.find(tid.page);
  if (page == by_page_.end()) return blockers;
  for (const Lock& lock : page->second) {
    if (!lock.slots[tid.slot] || lock.holder.txn == txn.id() || !modes_conflict(lock.mode, mode)) {
      continue;
    }
    if (const std::optional<Blocker> blocker = txn.blocker_behind(lock.holder)) {
      blockers.push_back(*blocker);
    }
  }
  return blockers;
}

void RowLocks::grant(Tid tid, RowLockMode mode, Stamp holder, Transaction& txn) {
  const std::scoped_lock guard(mutex_);
  if (!pages_by_holder_.contains(holder.txn)) {
    const auto release_all = [self = shared_from_this(), id = holder.txn] { self->release(id); };
    txn.on_rollback(release_all);
    txn.on_commit(release_all);
  }
  for (const Lock& lock : by_page_[tid.page]) {
    const bool covers = lock.slots[tid.slot] && lock.mode >= mode;
    if (covers && lock.holder.txn == holder.txn && txn.fate_of(lock.holder) == Fate::kOwn) return;
  }
  add(tid, mode, holder);
}

void RowLocks::inherit(Tid to, Tid from) {
  if (is_empty()) return;
  const std::scoped_lock guard(mutex_);
  if (const auto page = by_page_.find(to.page); page != by_page_.end()) {
    for (Lock& lock : page->second) lock.slots.reset(to.slot);
  }
  if (const auto page = by_page_.find(from.page); page != by_page_.end()) {
    // A copy, since add() may grow the very list.
    for (const Lock& lock : std::vector<Lock>(page->second)) {
      if (lock.slots[from.slot]) add(to, lock.mode, lock.holder);
    }
  }
}

void RowLocks::add(Tid tid, RowLockMode mode, Stamp holder) {
  std::vector<Lock>& locks = by_page_[tid.page];
  auto lock = std::ranges::find_if(
      locks, [&](const Lock& other) { return other.holder == holder && other.mode == mode; });
  if (lock == locks.end()) {
    pages_by_holder_[holder.txn].push_back(tid.page);
    lock = locks.insert(lock, {holder, mode});
  }
  lock->slots.set(tid.slot);
  is_empty_ = false;
}

void RowLocks::release(TxnId txn) {
  const std::scoped_lock guard(mutex_);
  const auto pages = pages_by_holder_.extract(txn);
  if (!pages) return;
  for (const PageNo page_no : pages.mapped()) {
    const auto page = by_page_.find(page_no);
    if (page == by_page_.end()) continue;
    std::erase_if(page->second, [&](const Lock& lock) { return lock.holder.txn == txn; });
    if (page->second.empty()) by_page_.erase(page);
  }
  is_empty_ = pages_by_holder_.empty();
}

}  // namespace sw
