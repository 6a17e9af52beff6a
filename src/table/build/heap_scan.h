// The builder's one pass over the heap.
#pragma once

#include <vector>

#include "heap/heap_page.h"
#include "table/build/index_builder.h"

namespace sw {

struct ScanResult {
  // For each page that the heap had, the roots that were found visible.
  std::vector<SlotSet> seen;
  std::uint64_t pages_read = 0;
  std::uint64_t snapshots_taken = 0;

  bool has_seen(Tid root) const { return root.page < seen.size() && seen[root.page][root.slot]; }
};

// Gives `loader` the values of each row that is visible when its page is read. Requires: `entry`
// is attached, and the writers that missed it have ended.
ScanResult scan_heap(Transaction& txn, const BuildRequest& request, const TableIndex& entry,
                     IndexLoader& loader, std::size_t workers, BuildProgress& progress);

}  // namespace sw
