// The explicit row locks on one heap; an update or a delete locks its row by its stamp instead.
// They live only in memory, as one bit a row. Thread-safe.
//
// The caller holds the write latch of the row's page, which makes a check and a grant one step.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "heap/heap_page.h"
#include "txn/transaction.h"

namespace sw {

class RowLocks : public std::enable_shared_from_this<RowLocks> {
 public:
  bool is_empty() const { return is_empty_.load(std::memory_order_acquire); }

  // The other transactions whose locks on `tid` conflict with `mode`.
  std::vector<Blocker> find_blockers(Tid tid, RowLockMode mode, const Transaction& txn);
  // Lasts until `holder` ends or is rolled back.
  void grant(Tid tid, RowLockMode mode, Stamp holder, Transaction& txn);
  // Gives a new version the locks of the one that it replaces, or none if `from` is invalid. Either
  // way it loses those of its slot's earlier tenant.
  void inherit(Tid to, Tid from);

 private:
  struct Lock {
    Stamp holder;
    RowLockMode mode;
    SlotSet slots;
  };

  void add(Tid tid, RowLockMode mode, Stamp holder);
  void release(TxnId txn);

  std::atomic<bool> is_empty_{true};
  std::mutex mutex_;
  std::unordered_map<PageNo, std::vector<Lock>> by_page_;
  std::unordered_map<TxnId, std::vector<PageNo>> pages_by_holder_;
};

}  // namespace sw
