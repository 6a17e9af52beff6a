// INSERT ... ON CONFLICT for one statement, by the session's upsert_method. Not thread-safe.
//
// For DO UPDATE, the caller fetches the conflicting version, and then updates it, or locks it if
// the WHERE clause is false. On any outcome but kDone it starts over with insert_or_find(), because
// the row's key may have changed.
#pragma once

#include <span>

#include "table/table_writer.h"

namespace sw {

enum class ConflictAction { kNothing, kUpdate };

struct UpsertResult {
  bool inserted = false;
  // The new row, or the live version that it conflicts with.
  Tid tid;
};

class Upserter {
 public:
  // Every unique index that enforces the same rule as one of `targets` arbitrates, including one
  // that is being built. With no targets, all unique indexes do.
  Upserter(TableWriter& writer, std::span<const IndexDefinition* const> targets,
           ConflictAction action);

  // Waits for undecided rivals. Throws 21000 if DO UPDATE meets a row that this statement wrote,
  // and 40001 if REPEATABLE READ cannot see the conflicting row.
  UpsertResult insert_or_find(Row row);

 private:
  // The result of one try: inserted, or a conflict that is live, undecided or already gone.
  struct Try {
    std::optional<Tid> inserted;
    Liveness conflict;
  };

  void choose_arbiters(Row row);
  Try try_under_leaf_lock(Row row);
  Try try_with_promise(Row row);
  std::optional<Liveness> precheck(Row row);
  void check_conflict(const Liveness& conflict) const;

  TableWriter& writer_;
  const ConflictAction action_;
  const UpsertMethod method_;
  // The unique indexes that match the targets, and those of them that arbitrate the current row.
  std::vector<const TableIndex*> candidates_;
  std::vector<const TableIndex*> arbiters_;
  bool last_row_was_inserted_ = false;
};

}  // namespace sw
