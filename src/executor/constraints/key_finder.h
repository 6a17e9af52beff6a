// Finds and locks the rows on one side of a foreign key that have a given key: through an index if
// one fits, and otherwise by reading the table. Not thread-safe.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "catalog/entries/index_entry.h"
#include "executor/constraints/key_link.h"
#include "table/table_scan.h"

namespace sw {

class KeyFinder {
 public:
  enum class Side { kChild, kParent };

  // All arguments must outlive the finder.
  KeyFinder(const KeyLink& link, Side side, const Snapshot& snapshot,
            const ExecutionContext& context);

  // Calls `visit` with the newest version of each row, once it is locked, until that returns false.
  void lock_each(Row key, RowLockMode mode, FunctionRef<bool(Tid)> visit);
  // Whether there is such a row. If so, it keeps its key until the transaction ends.
  bool lock_any(Row key);

 private:
  void choose_index(const std::vector<ColumnNo>& columns, const CatalogSession& catalog);
  // Moves to the next visible row that has the key.
  std::optional<Tid> next_candidate(Row key);
  bool has_key(Row row, Row key);
  std::optional<Tid> lock_if_unchanged(Tid tid, Row key, RowLockMode mode);

  const KeyLink& link_;
  const TableEntry& table_;
  const KeyReader& reader_;
  const Snapshot& snapshot_;
  Arena arena_;
  EvalContext eval_;
  const ColumnSet wanted_;
  RowFetcher fetcher_;
  std::vector<Value> found_key_;

  // Either the index's cursor or the scan is set.
  IndexPtr index_;
  std::unique_ptr<IndexCursor> cursor_;
  // For the index's leading columns: their places in the key.
  std::vector<std::size_t> positions_;
  std::vector<ScanKey> scan_keys_;
  std::unique_ptr<TableScan> scan_;
  std::optional<ScanTally> tally_;
};

}  // namespace sw
