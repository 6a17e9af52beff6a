// One statement's view of a table's indexes, and its insertions into them. Not thread-safe.
//
// The list is read once. That is enough, because a builder waits for every writer that might have
// missed its index; the state of each entry is read again for every row.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "table/constraint/index_inserter.h"

namespace sw {

// The columns in which an update's new version differs from the old.
class ChangedColumns {
 public:
  explicit ChangedColumns(std::span<const ColumnNo> columns) : columns_(columns) {}

  bool has_any_of(const ColumnSet& set) const {
    return std::ranges::any_of(columns_, [&](ColumnNo column) { return set[column]; });
  }

 private:
  std::span<const ColumnNo> columns_;
};

// A row that has entered the index of a deferrable constraint in spite of a rival. It may not
// commit unless it has passed a ConflictRecheck.
struct UnsettledConflict {
  std::shared_ptr<const TableIndex> index;
  Tid root;
};

class IndexWriter {
 public:
  // Index values are computed in `arena`.
  IndexWriter(Table& table, const RowLayout& layout, const Snapshot& snapshot,
              const EvalContext& context, Arena& arena);

  // Registers the transaction as a writer of the table, and reads the list.
  void begin_statement();
  const IndexList& list() const { return *list_; }
  const std::shared_ptr<const IndexList>& shared_list() const { return list_; }

  // Gives a new root its entry in every index but those in `except`, waiting for undecided rivals.
  // `changed` is null for an insert.
  void insert(Row row, Tid root, const ChangedColumns* changed = nullptr,
              std::span<const TableIndex* const> except = {});

  // Whether an update that changes these columns may do without new index entries.
  bool allows_hot_update(ChangedColumns changed) const;
  // After a HOT update, widens the summaries that cover its page.
  void summarize(Row row, Tid tid, ChangedColumns changed);

  // Whether `entry` is open to this writer and enforces its constraint on `row`.
  bool constrains(const TableIndex& entry, Row row);
  // insert_checked() on one index, without waiting. An index that has closed admits nothing.
  // Requires: constrains(entry, row).
  std::optional<Liveness> try_insert(const TableIndex& entry, Row row, FunctionRef<Tid()> admit);

  // The caller takes them out.
  std::vector<UnsettledConflict>& unsettled() { return unsettled_; }

 private:
  // Returns whom to wait for before trying again, if anyone.
  std::optional<Blocker> insert_once(const std::shared_ptr<TableIndex>& index, Row row, Tid root,
                                     bool key_is_unchanged);

  const Table& table_;
  const Snapshot& snapshot_;
  Transaction& txn_;
  EvalContext context_;
  IndexInserter inserter_;
  std::shared_ptr<const IndexList> list_;
  std::vector<Value> values_;
  std::vector<UnsettledConflict> unsettled_;
};

}  // namespace sw
