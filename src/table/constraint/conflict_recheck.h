// Settles the conflicts that a deferrable constraint has let stand. Not thread-safe.
//
// Of two rows that conflict, the one that entered the index second cannot have missed the first. So
// its writer rechecks it before committing, and then finds the first unless that has gone.
#pragma once

#include <optional>
#include <vector>

#include "table/constraint/index_inserter.h"
#include "table/table_scan.h"

namespace sw {

class ConflictRecheck {
 public:
  // The arguments must outlive it. `context` is copied.
  ConflictRecheck(Table& table, const RowLayout& layout, const TableIndex& entry,
                  const Snapshot& snapshot, const EvalContext& context);

  // `root` is of a row that this transaction wrote. If that is still alive, waits for its undecided
  // rivals, and throws 23505 or 23P01 if it has a live one.
  void check(Tid root);

 private:
  // Returns whom to wait for before trying again, if anyone.
  std::optional<Blocker> check_once(Tid root);

  const Heap& heap_;
  const TableIndex& entry_;
  const Snapshot& snapshot_;
  Arena arena_;
  EvalContext context_;
  RowFetcher fetcher_;
  IndexInserter inserter_;
  std::vector<Value> values_;
};

}  // namespace sw
