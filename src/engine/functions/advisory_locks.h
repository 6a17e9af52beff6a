// The advisory locks that a session holds beyond its transactions. Each must be unlocked as often
// as it was locked.
#pragma once

#include <map>
#include <utility>

#include "txn/lock_mode.h"

namespace sw {

class Transaction;

class AdvisoryLocks {
 public:
  explicit AdvisoryLocks(Transaction& txn) : txn_(txn) {}

  // Returns whether it was granted.
  bool lock(LockTag tag, LockMode mode, LockWait wait);
  // Returns whether it was held.
  bool unlock(LockTag tag, LockMode mode);
  void unlock_all();

 private:
  Transaction& txn_;
  std::map<std::pair<LockTag, LockMode>, std::uint64_t> counts_;
};

}  // namespace sw
