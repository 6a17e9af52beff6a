// One statement's changes to one table: the heap, large values and every index. Not thread-safe.
//
// Rows have one value for each column of the layout, already of its type; defaults, NOT NULL,
// checks and foreign keys are the caller's. Unique (23505) and exclusion (23P01) constraints are
// enforced here, except that the caller rechecks deferrable ones. After a throw the transaction
// must roll back, at least to a savepoint before the statement.
#pragma once

#include <optional>
#include <span>

#include "expr/compiled_expr.h"
#include "heap/row_codec.h"
#include "table/index_writer.h"
#include "table/table.h"
#include "txn/lock_mode.h"

namespace sw {

// How an attempt to update, delete or lock a row version ended. Under REPEATABLE READ, a version
// that another transaction has replaced or deleted throws 40001 instead.
struct ChangeResult {
  enum class Outcome {
    // `tid` is the new version, for an update.
    kDone,
    // This statement has already updated or deleted the row.
    kAlreadyChanged,
    kDeleted,
    // Nothing was done, and `tid` is the newest version: fetch it, recheck and try again.
    kReplaced,
    // Only with LockWait::kNoWait.
    kWouldWait,
    // Only from the layers above: a trigger has called the change off.
    kSkipped,
  };

  Outcome outcome;
  Tid tid;
};

class TableWriter {
 public:
  // The arguments must outlive the writer. `context` is copied, for index expressions.
  TableWriter(Table& table, const RowLayout& layout, const Snapshot& snapshot,
              const EvalContext& context);
  ~TableWriter() { end_statement(); }

  // It is made within a statement. These two let it serve a later one, once the snapshot has been
  // taken again. Neither does anything if repeated.
  void end_statement() noexcept;
  void begin_statement();

  Tid insert(Row row);
  // `values` holds whole rows, one after another. Much cheaper than inserting them one by one.
  void insert_many(Row values);
  // After that has thrown: which of its rows an index refused, if one did.
  std::optional<std::size_t> refused_row() const { return row_being_indexed_; }

  // Only the columns in `assigned` are read from `row`; the others keep their values.
  ChangeResult update(Tid tid, Row row, const ColumnSet& assigned);
  ChangeResult remove(Tid tid);
  ChangeResult lock(Tid tid, RowLockMode mode, LockWait wait = LockWait::kWait);
  // The lock that an update needs to change these columns.
  RowLockMode lock_mode_for(const ColumnSet& changed) const;

  // As IndexWriter's.
  std::vector<UnsettledConflict>& unsettled() { return indexes_.unsettled(); }

 private:
  friend class Upserter;

  // These keep what they return in the arena. The first makes no index entries.
  std::span<const Tid> insert_versions(Row values);
  Bytes encode_new_row(Row row);
  Bytes encode_small_row(Row row) { return encode_row(layout_, row, {}, arena_); }
  Bytes encode_stored_row();
  // Reads a version into old_row_.
  void read_old_row(Tid tid);
  // Makes new_row_ from old_row_.
  ChangedColumns merge_assignments(Row row, const ColumnSet& assigned);
  void remove_large_values_of(Tid tid);
  // Removes those that `survivor` does not share.
  void remove_large_values(const StoredRow& row, const StoredRow* survivor = nullptr);
  // Fetches those of new_row_'s large values that some index reads.
  Row new_row_for_indexes();

  Table& table_;
  const RowLayout& layout_;
  const Snapshot& snapshot_;
  const LargeValues large_values_;
  // Reset for each row.
  Arena arena_;
  IndexWriter indexes_;
  StoredRow old_row_;
  StoredRow new_row_;
  TableActivity activity_;
  std::optional<std::size_t> row_being_indexed_;
  bool is_in_statement_ = false;
};

// Whether the version was found changed not by the snapshot's statement, but by one within it.
bool was_changed_by_later_command(const Table& table, ChangeResult result,
                                  const Snapshot& snapshot);

// SELECT ... FOR UPDATE and its kin, which do not make the transaction a writer of the table.
ChangeResult lock_row(Table& table, Tid tid, RowLockMode mode, LockWait wait,
                      const Snapshot& snapshot);

}  // namespace sw
