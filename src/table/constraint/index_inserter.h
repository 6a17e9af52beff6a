// The one way into an open index, shared by plain writes, upserts and the builder. It never waits
// for a transaction. Not thread-safe.
#pragma once

#include <optional>

#include "heap/heap.h"
#include "table/constraint/violations.h"
#include "table/table.h"

namespace sw {

class IndexInserter {
 public:
  // The arguments must outlive it. Keys are computed in the context's arena.
  IndexInserter(Table& table, const RowLayout& layout, const Snapshot& snapshot,
                EvalContext& context)
      : table_(table), layout_(layout), snapshot_(snapshot), context_(context) {}

  // Inserts without regard to any constraint.
  void insert(const TableIndex& entry, Row values, Tid root, bool key_is_unchanged = false) const;

  // Returns a live or undecided row that the index's constraint does not allow beside `values`. If
  // there is none, inserts the TID that `admit` gives, unless that is invalid. No rival can come
  // between the check and the insert.
  std::optional<Liveness> insert_checked(const TableIndex& entry, Row values,
                                         FunctionRef<Tid()> admit, bool key_is_unchanged = false);

  // The same for the row at `own_root`, which the index has already. It inserts nothing.
  std::optional<Liveness> find_rival(const TableIndex& entry, Row values, Tid own_root);

  // The error for a live rival that insert_checked() has returned.
  SqlError violation(const TableIndex& entry, Row values, Tid rival, ViolationBy cause) const;

 private:
  Table& table_;
  const RowLayout& layout_;
  const Snapshot& snapshot_;
  EvalContext& context_;

  // The last unique insertion, near which the next may be: an upsert comes straight back with its
  // row's new version, and a large statement often has its keys in order.
  struct {
    const TableIndex* entry = nullptr;
    EntryPlace place;
    bool conflicted = false;
    bool is_in_run = false;
  } last_;
};

}  // namespace sw
