// The one way into a unique index, shared by plain writes, upserts and the builder.
#pragma once

#include <optional>

#include "heap/heap.h"
#include "table/table_index.h"

namespace sw {

// Answers an index's questions about a heap.
class HeapHints : public InsertHints {
 public:
  HeapHints(const Heap& heap, Transaction& txn) : heap_(heap), txn_(txn) {}

  bool is_dead(Tid root) override;

 private:
  const Heap& heap_;
  Transaction& txn_;
  bool horizon_is_fresh_ = false;
};

// Returns the live or undecided row that has the key. If there is none, inserts the TID that
// `admit` gives, unless that is invalid. The key's leaf is held from the check to the insert.
std::optional<Liveness> insert_unique(Index& index, Row values, const Heap& heap, Transaction& txn,
                                      FunctionRef<Tid()> admit, bool key_is_unchanged = false);

// 23505, for a write and for a build.
SqlError duplicate_key_error(const TableIndex& entry, Row values, const FormatContext& format);
SqlError duplicate_in_build_error(const TableIndex& entry, Row values, const FormatContext& format);

}  // namespace sw
