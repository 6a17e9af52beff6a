// The positions of all sequences. Thread-safe, and not transactional.
//
// A counter logs a position some way ahead of the one it is at, so most values cost no record, and
// a crash skips values but never repeats one that a committed transaction used. A checkpoint stores
// the exact positions, so a clean restart skips none.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>

#include "catalog/entries/sequence_entry.h"
#include "storage/participant.h"

namespace sw {

class Storage;
class Transaction;

struct SequencePosition {
  std::int64_t value = 0;
  // If not, `value` itself is handed out next.
  bool is_called = false;
};

class SequenceStore : private Participant {
 public:
  // Joins `storage` as a participant.
  explicit SequenceStore(Storage& storage);

  // The counter goes again if `txn` rolls back.
  void create(Transaction& txn, Oid counter, SequencePosition position);
  // The counter goes when `txn` commits.
  void drop(Transaction& txn, Oid counter);
  // At start-up: forgets what a crash left of unfinished DDL.
  void keep_only(const std::set<Oid>& counters);

  // These two require a lock on the sequence. The first throws 2200H at its end.
  std::int64_t next(Transaction& txn, const SequenceEntry& sequence);
  void set(Transaction& txn, Oid counter, SequencePosition position);
  // Nullopt if it has just been dropped.
  std::optional<SequencePosition> position(Oid counter) const;

 private:
  static constexpr int kValuesPerRecord = 32;

  struct Counter {
    SequencePosition position;
    // How many further values the log already covers.
    int logged_ahead = 0;
  };

  void log(Oid counter, SequencePosition position);
  void forget(Oid counter);

  void save(ByteWriter& out) override;
  void restore(ByteReader& in) override;
  void redo(TxnId txn, ByteReader& in) override;

  Storage& storage_;
  mutable std::mutex mutex_;
  std::unordered_map<Oid, Counter> counters_;
};

}  // namespace sw
