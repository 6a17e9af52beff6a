// Finds the rows that an exclusion constraint does not allow beside a given one. The index names
// candidates, and the constraint's operators decide. Not thread-safe.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "table/table_scan.h"

namespace sw {

class ExclusionSearch {
 public:
  // The arguments must outlive it. Requires: `entry` is open, and stays so.
  ExclusionSearch(Table& table, const RowLayout& layout, const TableIndex& entry,
                  const Snapshot& snapshot, EvalContext& context);

  // A rival that is live or undecided now, whatever the snapshot sees. The row at `own_root` is
  // none.
  std::optional<Liveness> find_rival(Row values, Tid own_root = {});
  // A version that the snapshot sees, of a rival other than the row at `own_root`.
  std::optional<Tid> find_visible_rival(Row values, Tid own_root);

  // The index's values for a version that was found. They last until the next call.
  Row values_of(Tid version);

 private:
  void seek(Row values);
  bool undecided_may_conflict(Row values, const Liveness& rival);
  bool conflicts(Row values, Row rival_row);

  const Heap& heap_;
  const RowLayout& layout_;
  const TableIndex& entry_;
  const Transaction& txn_;
  EvalContext& context_;
  RowFetcher fetcher_;
  const std::unique_ptr<IndexCursor> cursor_;
  std::vector<ScanKey> keys_;
  std::vector<Value> rival_values_;
};

}  // namespace sw
