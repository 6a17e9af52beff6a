// A builder's pass over the heap, in parallel and under changing snapshots.
#pragma once

#include <vector>

#include "heap/heap_page.h"
#include "table/build/index_builder.h"
#include "table/build/rolling_snapshot.h"

namespace sw {

// Who is reading the current page, and under what.
struct PageReader {
  std::size_t worker;
  const Snapshot& snapshot;
  EvalContext& context;
};

// Is given each row that was visible when its page was read and that satisfies the index's
// predicate, with its values as the index takes them.
using RowConsumer = FunctionRef<void(const PageReader& reader, Row values, Tid root)>;

// Follows each page. It should pause the worker's snapshot before it does anything slow.
using BetweenPages = FunctionRef<void(std::size_t worker, RollingSnapshot& snapshot)>;

// For each page that the heap had, the roots that were found visible.
struct SeenRoots {
  std::vector<SlotSet> pages;

  bool contains(Tid root) const { return root.page < pages.size() && pages[root.page][root.slot]; }
};

struct HeapScan {
  // Each worker gives `consume` its rows in ascending order. Requires: the entry is attached, and
  // the writers that missed it have ended.
  SeenRoots run(std::size_t workers, RowConsumer consume, BetweenPages between_pages) const;

  Transaction& txn;
  const BuildRequest& request;
  const TableIndex& entry;
  BuildProgress& progress;
  SnapshotTally& snapshots;
};

}  // namespace sw
