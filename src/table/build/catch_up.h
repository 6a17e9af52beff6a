// Indexes the rows that writers recorded in the auxiliary index and that the scan did not see.
// Not thread-safe. Requires: every transaction that appended to the auxiliary has ended.
#pragma once

#include "table/build/index_builder.h"
#include "table/build/rolling_snapshot.h"
#include "table/table_scan.h"

namespace sw {

class CatchUp {
 public:
  CatchUp(Transaction& txn, const BuildRequest& request, TableIndex& entry, SnapshotTally& tally);

  // Throws 23505 or 23P01 if the row is alive and so is a rival.
  void add(Tid root);

  std::uint64_t rows_added() const { return rows_added_; }

 private:
  // Returns whom to wait for before trying again, if anyone.
  std::optional<Blocker> try_add(Tid root);

  Transaction& txn_;
  const BuildRequest& request_;
  TableIndex& entry_;
  RollingSnapshot snapshot_;
  Arena arena_;
  EvalContext context_;
  std::vector<Value> values_;
  std::uint64_t rows_added_ = 0;
};

}  // namespace sw
