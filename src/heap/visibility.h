// Who can see which version. All of it requires the page's latch; see txn/aborted_set.h for why.
#pragma once

#include <optional>

#include "heap/heap_page.h"
#include "txn/snapshot.h"

namespace sw {

inline bool is_visible(Version version, const Snapshot& snapshot) {
  const Stamp inserter = version.inserter();
  const Stamp deleter = version.deleter();
  return !(deleter.is_set() && snapshot.sees(deleter)) && inserter.is_set() &&
         snapshot.sees(inserter);
}

inline std::optional<SlotNo> find_visible(HeapPage page, SlotNo root, const Snapshot& snapshot) {
  std::optional<SlotNo> slot = page.chain_start(root);
  while (slot && !is_visible(page.version(*slot), snapshot)) slot = page.chain_next(*slot);
  return slot;
}

// Judges versions for all snapshots at once, present and future.
class Horizon {
 public:
  Horizon(const CommitView& oldest_view, const AbortedSet& aborted)
      : oldest_view_(oldest_view), aborted_(aborted) {}

  bool is_rolled_back(Stamp stamp) const { return aborted_.contains(stamp); }
  bool is_seen_by_all(Stamp stamp) const {
    return stamp.is_set() && oldest_view_.has_ended(stamp.txn) && !is_rolled_back(stamp);
  }

  bool never_existed(Version version) const {
    return !version.inserter().is_set() || is_rolled_back(version.inserter());
  }
  bool is_superseded(Version version) const { return is_seen_by_all(version.deleter()); }

  // Whether no snapshot can see any version of the chain.
  bool is_chain_dead(HeapPage page, SlotNo root) const {
    std::optional<SlotNo> slot = page.chain_start(root);
    while (slot && is_superseded(page.version(*slot))) slot = page.chain_next(*slot);
    return !slot || never_existed(page.version(*slot));
  }

 private:
  const CommitView& oldest_view_;
  const AbortedSet& aborted_;
};

}  // namespace sw
