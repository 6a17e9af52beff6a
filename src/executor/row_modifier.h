// The one way in which a row of a user's table is inserted, updated or deleted. Not thread-safe.
//
// Every change takes the same steps, whether a statement, COPY, a cascade or a rewrite makes it:
//  1. Compute the new row's generated columns.
//  2. Test NOT NULL and the checks.
//  3. Write, through TableWriter, which enforces unique and exclusion constraints.
//  4. Queue what the foreign keys call for, to be done when the statement ends.
//
// Rows have a value for each of the table's columns, with defaults filled in. Generated values go
// into the caller's row and the arena of its `eval`. The steps are inline and not virtual, so one
// that a table has no use for costs it a test.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "executor/constraints/row_rules.h"
#include "table/table_writer.h"
#include "table/upsert/upserter.h"

namespace sw {

class ForeignKeyQueue;

class RowModifier {
 public:
  // It writes under `snapshot`. `foreign_keys` may be null if the rules have none. The arguments
  // must outlive it.
  RowModifier(const RowRules& rules, const Snapshot& snapshot, const ExecutionContext& context,
              ForeignKeyQueue* foreign_keys);

  // As TableWriter's.
  void begin_statement() { writer_.begin_statement(); }
  void end_statement() noexcept { writer_.end_statement(); }

  Tid insert(std::span<Value> row, EvalContext& eval) {
    prepare(row, eval);
    const Tid tid = writer_.insert(row);
    finish_insert(row);
    return tid;
  }

  // One attempt on the version at `tid`, whose values are `before`. The rows must be whole if the
  // rules read whole rows or have foreign keys; otherwise the assigned columns are enough.
  ChangeResult update(Tid tid, Row before, std::span<Value> after, const AssignedColumns& assigned,
                      EvalContext& eval) {
    if (rules_.reads_whole_row()) {
      prepare(after, eval);
    } else {
      for (const ColumnNo column : assigned.required) {
        if (after[column].is_null()) reject_partial_row(tid, after, assigned, eval);
      }
    }
    const ChangeResult result = writer_.update(tid, after, assigned.columns);
    if (rules_.has_foreign_keys() && is_done(result)) queue_key_work(before, after);
    return result;
  }

  // The same for a delete. `before` must be whole if the table is a parent.
  ChangeResult remove(Tid tid, Row before) {
    const ChangeResult result = writer_.remove(tid);
    if (rules_.is_parent() && is_done(result)) queue_key_work(before, {});
    return result;
  }

  // Takes the lock that an update of these columns would.
  ChangeResult lock(Tid tid, const AssignedColumns& assigned) {
    return writer_.lock(tid, writer_.lock_mode_for(assigned.columns));
  }

  // An upsert takes the steps in two parts, since it may read ahead. prepare() takes the first two,
  // once for each proposed row. upsert() takes the others, and is otherwise as Upserter's.
  Upserter make_upserter(std::span<const IndexDefinition* const> targets, ConflictAction action) {
    return {writer_, targets, action};
  }
  void prepare(std::span<Value> row, EvalContext& eval) const {
    rules_.generate(row, eval);
    rules_.check(row, eval, context_);
  }
  std::optional<Tid> upsert(Upserter& upserter, Row row, FunctionRef<Resolution(Tid)> resolve) {
    const std::optional<Tid> inserted = upserter.upsert(row, resolve);
    if (inserted) finish_insert(row);
    return inserted;
  }

 private:
  friend class InsertBatch;

  static bool is_done(ChangeResult result) {
    return result.outcome == ChangeResult::Outcome::kDone;
  }

  void finish_insert(Row row) {
    if (rules_.is_child()) queue_key_work({}, row);
  }
  // `values` holds prepared rows, one after another.
  void insert_many(Row values);
  void queue_key_work(Row before, Row after);
  // Throws 23502. The error shows the whole row, which the caller may not have read.
  [[noreturn]] void reject_partial_row(Tid tid, std::span<Value> row,
                                       const AssignedColumns& assigned, EvalContext& eval) const;

  const RowRules& rules_;
  const Snapshot& snapshot_;
  const ExecutionContext& context_;
  ForeignKeyQueue* const foreign_keys_;
  TableWriter writer_;
};

// Copies of whole rows, one after another.
class RowBatch {
 public:
  void add(Row row) {
    for (const Value value : row) values_.push_back(value.copy_to(memory_));
  }

  void clear() {
    values_.clear();
    memory_.reset();
  }

  Row values() const { return values_; }
  bool is_full() const {
    return values_.size() >= kMaxValues ||
           (!values_.empty() && memory_.reserved_bytes() >= kMaxBytes);
  }

 private:
  static constexpr std::size_t kMaxValues = 8192;
  static constexpr std::size_t kMaxBytes = 256 * kKiB;

  std::vector<Value> values_;
  Arena memory_;
};

// Inserts through a modifier, but writes many rows at a time, which is much cheaper. Rows that are
// never flushed are not inserted.
class InsertBatch {
 public:
  explicit InsertBatch(RowModifier& modifier) : modifier_(modifier) {}

  // Prepares and copies the row, and flushes if the batch is full.
  void add(std::span<Value> row, EvalContext& eval) {
    // Rows of no columns could not be counted in the batch.
    if (row.empty()) {
      modifier_.insert(row, eval);
      return;
    }
    modifier_.prepare(row, eval);
    rows_.add(row);
    if (rows_.is_full()) flush();
  }

  bool is_empty() const { return rows_.values().empty(); }
  // Leaves it empty, even if it throws.
  void flush();
  // After a flush has thrown: which of its rows an index refused, if one did.
  std::optional<std::size_t> refused_row() const { return modifier_.writer_.refused_row(); }

 private:
  RowModifier& modifier_;
  RowBatch rows_;
};

}  // namespace sw
