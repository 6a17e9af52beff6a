// Which transactions had ended at one instant. Views are totally ordered: a later one has seen the
// end of everything that an earlier one has.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/ids.h"

namespace sw {

// Who wrote something. A savepoint is a range of commands, so subtransactions need no ids.
struct Stamp {
  TxnId txn = TxnId::kNone;
  CommandId command = 0;

  bool is_set() const { return txn != TxnId::kNone; }
  bool operator==(const Stamp&) const = default;
};

struct CommitView {
  // Rises whenever the set of running transactions changes.
  std::uint64_t version = 0;
  // Every id below the first had ended, and none from the second on had begun.
  TxnId oldest_running = TxnId::kNone;
  TxnId next = TxnId::kNone;
  // Ascending.
  std::vector<TxnId> running;

  bool has_ended(TxnId txn) const {
    if (txn < oldest_running) return true;
    return txn < next && !std::binary_search(running.begin(), running.end(), txn);
  }
};

}  // namespace sw
