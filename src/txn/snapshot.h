// What one statement can see: the transactions that had committed when it was taken, and the
// earlier commands of its own. While it exists, cleanup keeps every row that it can see.
//
// Each snapshot starts a new command, so a statement that must see its own writes (a foreign-key
// check, say) simply takes another. It may outlive its transaction only to be destroyed.
#pragma once

#include "txn/aborted_set.h"
#include "txn/commit_view.h"

namespace sw {

class Transaction;

class Snapshot {
 public:
  enum class Age {
    // As the isolation level says: under REPEATABLE READ, the transaction's first view.
    kByIsolation,
    // Everything committed so far. Parallel workers may take these while their owner waits.
    kLatest,
  };

  explicit Snapshot(Transaction& txn, Age age = Age::kByIsolation);
  // As take_like().
  Snapshot(Transaction& txn, const Snapshot* model, Age age);
  // Requires: another snapshot holds `view` until this returns. See exported_snapshots.h.
  Snapshot(Transaction& txn, const CommitView& view);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() { release(); }

  // These let one object, and whatever refers to it, serve one statement after another. Between
  // the two it holds nothing back, and must not be read.
  void release() noexcept;
  void take(Age age = Age::kByIsolation);
  // Sees exactly what `model` does, unless that is null. Nothing may be written under such a copy.
  void take_like(const Snapshot* model, Age age);

  bool sees(Stamp stamp) const {
    return (view_.has_ended(stamp.txn) || is_own_earlier(stamp)) && !aborted_.contains(stamp);
  }

  Transaction& transaction() const { return txn_; }
  const CommitView& view() const { return view_; }
  // The command with which writes under this snapshot are stamped.
  CommandId command() const { return command_; }

 private:
  bool is_own_earlier(Stamp stamp) const;

  Transaction& txn_;
  const AbortedSet& aborted_;
  CommitView view_;
  CommandId command_ = 0;
  bool is_held_ = false;
};

}  // namespace sw
