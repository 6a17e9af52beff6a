// INSERT ... ON CONFLICT for one statement, by the session's upsert_method. Not thread-safe.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "table/table_writer.h"

namespace sw {

enum class ConflictAction { kNothing, kUpdate };

// What the caller made of a conflicting version.
enum class Resolution {
  kUpdated,
  kLeftAlone,
  // The version changed before it could be updated or locked, and so may its key have.
  kStartOver,
};

class Upserter {
 public:
  // Every index that enforces the same rule as one of `targets` arbitrates, including one that is
  // being built. With no targets, all that enforce a rule do.
  Upserter(TableWriter& writer, std::span<const IndexDefinition* const> targets,
           ConflictAction action);

  // For each statement after the first. Follows the writer's begin_statement().
  void begin_statement();

  // Inserts the row and returns its TID, or else shows `resolve` the live version that it conflicts
  // with. Waits for undecided rivals. Throws 21000 if DO UPDATE meets a row that this statement
  // wrote, and 40001 if REPEATABLE READ cannot see the conflicting row.
  std::optional<Tid> upsert(Row row, FunctionRef<Resolution(Tid)> resolve);

  // How many rows are worth giving to promise_ahead() now. It is none unless the statement has been
  // inserting for a while, and always few beside those that it has inserted.
  std::size_t rows_to_promise() const;
  // Writes whole rows to the heap together, which is much cheaper than one by one. No rival can
  // meet them yet. Requires: upsert() is next given each of them, in order.
  void promise_ahead(Row values);

 private:
  // The result of one try: inserted, or a conflict that is live, undecided or already gone.
  struct Try {
    std::optional<Tid> inserted;
    Liveness conflict;
  };

  void choose_arbiters(Row row);
  Try try_once(Row row);
  Try try_under_leaf_lock(Row row);
  Try try_with_promise(Row row);
  Try claim_arbiters(Row row, Tid promise);
  std::optional<Liveness> precheck(Row row);
  void check_conflict(const Liveness& conflict) const;

  TableWriter& writer_;
  const std::vector<const IndexDefinition*> targets_;
  const ConflictAction action_;
  UpsertMethod method_ = UpsertMethod::kAuto;
  // The list, those in it that match the targets, and those of them that arbitrate the current row.
  std::shared_ptr<const IndexList> list_;
  std::vector<const TableIndex*> candidates_;
  std::vector<const TableIndex*> arbiters_;
  std::size_t inserts_in_a_row_ = 0;
  // Promised ahead and not yet claimed, the next one last.
  std::vector<Tid> promises_;
};

}  // namespace sw
