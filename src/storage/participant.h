// State that a higher layer keeps in memory, and that must survive a crash: each checkpoint stores
// it, and recovery brings the stored copy up to date from the log.
#pragma once

#include <cstdint>
#include <map>

#include "base/bytes.h"
#include "base/ids.h"

namespace sw {

// Stored: never renumber.
enum class ParticipantId : std::uint8_t { kTransactions = 1, kHeapMaps = 2, kSequences = 3 };

class Participant {
 public:
  virtual ~Participant() = default;

  // Called while writers run, after the checkpoint has fixed its redo point. The state may reflect
  // later records too, so replay must be idempotent; the log is flushed before the state counts.
  // By now every page latch under which an earlier record was logged has been released.
  virtual void save(ByteWriter& out) = 0;
  // Called before replay, unless the database is new.
  virtual void restore(ByteReader& in) = 0;

  // Replays a record that this participant wrote with Storage::log().
  virtual void redo(TxnId /*txn*/, ByteReader& /*in*/) {}
  // Tells of each page that a replayed record names, even if the page already had the change
  // or has since been dropped or truncated away.
  virtual void saw_page_change(PageId /*page*/, TxnId /*txn*/) {}
};

using Participants = std::map<ParticipantId, Participant*>;

}  // namespace sw
