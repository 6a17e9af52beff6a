// The one way in which a row of a user's table is inserted, updated or deleted. Not thread-safe.
//
// Every change takes the same steps, whether a statement, COPY, a cascade or a rewrite makes it:
//  1. Fire the BEFORE row triggers, which may change the new row or skip it.
//  2. Compute the new row's generated columns.
//  3. Test NOT NULL and the checks.
//  4. Write, through TableWriter, which enforces unique and exclusion constraints.
//  5. Queue what foreign keys, deferrable constraints and AFTER row triggers call for, to be done
//     when the statement ends.
//
// Rows have a value for each of the table's columns, with defaults filled in. What triggers and
// generated columns give goes into the caller's row and the arena of its `eval`. The steps are
// inline and not virtual, so one that a table has no use for costs it a test.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "executor/constraints/row_rules.h"
#include "table/table_writer.h"
#include "table/upsert/upserter.h"

namespace sw {

class PendingWork;
class TriggeredWrite;

class RowModifier {
 public:
  // It writes under `snapshot`. `pending` may be null for a table that is being filled, and has no
  // indexes yet. The arguments must outlive it.
  RowModifier(const RowRules& rules, const Snapshot& snapshot, const ExecutionContext& context,
              PendingWork* pending);

  // As TableWriter's.
  void begin_statement() { writer_.begin_statement(); }
  void end_statement() noexcept { writer_.end_statement(); }

  // Nullopt if a trigger skips the row.
  std::optional<Tid> insert(std::span<Value> row, EvalContext& eval) {
    if (!prepare(row, eval)) return std::nullopt;
    const Tid tid = writer_.insert(row);
    finish_insert(row);
    return tid;
  }

  // One attempt on the version at `tid`, whose values are `before`. The rows must be whole if the
  // rules read whole rows or have foreign keys or triggers; otherwise the assigned columns are
  // enough. Throws 27000 if a statement within this one has changed the row.
  ChangeResult update(Tid tid, Row before, std::span<Value> after, const AssignedColumns& assigned,
                      EvalContext& eval) {
    if (on_update_ != nullptr) return update_with_triggers(tid, before, after, assigned, eval);
    if (rules_.reads_whole_row()) {
      apply_rules(after, eval);
    } else {
      for (const ColumnNo column : assigned.required) {
        if (after[column].is_null()) reject_partial_row(tid, after, assigned, eval);
      }
    }
    return write_update(tid, before, after, assigned.columns);
  }

  // The same for a delete. `before` must be whole if the table is a parent or has triggers.
  ChangeResult remove(Tid tid, Row before) {
    return on_delete_ != nullptr ? remove_with_triggers(tid, before) : write_removal(tid, before);
  }

  // Takes the lock that an update of these columns would.
  ChangeResult lock(Tid tid, const AssignedColumns& assigned) {
    return writer_.lock(tid, writer_.lock_mode_for(assigned.columns));
  }

  // An upsert takes the steps in two parts, since it may read ahead. prepare() takes the first
  // three, once for each proposed row, and returns false if a trigger skips it. upsert() takes the
  // others, and is otherwise as Upserter's.
  Upserter make_upserter(std::span<const IndexDefinition* const> targets, ConflictAction action) {
    return {writer_, targets, action};
  }
  bool prepare(std::span<Value> row, EvalContext& eval) {
    if (rules_.fires_before_row(TriggerOperation::kInsert) && !fire_before_insert(row, eval)) {
      return false;
    }
    apply_rules(row, eval);
    return true;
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

  void apply_rules(std::span<Value> row, EvalContext& eval) const {
    rules_.generate(row, eval);
    rules_.check(row, eval, context_);
  }
  void finish_insert(Row row) {
    if (!writer_.unsettled().empty()) queue_conflicts();
    if (rules_.is_child()) queue_key_work({}, row);
    if (on_insert_ != nullptr) queue_after_insert(row);
  }
  ChangeResult write_update(Tid tid, Row before, Row after, const ColumnSet& written) {
    const ChangeResult result = writer_.update(tid, after, written);
    if (!is_done(result)) return unless_changed_within(result, "updated");
    if (!writer_.unsettled().empty()) queue_conflicts();
    if (rules_.has_foreign_keys()) queue_key_work(before, after);
    return result;
  }
  ChangeResult write_removal(Tid tid, Row before) {
    const ChangeResult result = writer_.remove(tid);
    if (!is_done(result)) return unless_changed_within(result, "deleted");
    if (rules_.is_parent()) queue_key_work(before, {});
    return result;
  }

  bool fire_before_insert(std::span<Value> row, EvalContext& eval);
  ChangeResult update_with_triggers(Tid tid, Row before, std::span<Value> after,
                                    const AssignedColumns& assigned, EvalContext& eval);
  ChangeResult remove_with_triggers(Tid tid, Row before);
  // Gives `result` back, or throws 27000.
  ChangeResult unless_changed_within(ChangeResult result, std::string_view verb) const;
  // `values` holds prepared rows, one after another.
  void insert_many(Row values);
  void queue_key_work(Row before, Row after);
  void queue_after_insert(Row row);
  void queue_conflicts();
  // Throws 23502. The error shows the whole row, which the caller may not have read.
  [[noreturn]] void reject_partial_row(Tid tid, std::span<Value> row,
                                       const AssignedColumns& assigned, EvalContext& eval) const;

  const RowRules& rules_;
  const Snapshot& snapshot_;
  const ExecutionContext& context_;
  PendingWork* const pending_;
  // Each is null unless that operation has triggers that see its rows.
  TriggeredWrite* const on_insert_;
  TriggeredWrite* const on_update_;
  TriggeredWrite* const on_delete_;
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

  // Prepares and copies the row, and flushes if the batch is full. Returns false if a trigger skips
  // it.
  bool add(std::span<Value> row, EvalContext& eval) {
    // Rows of no columns could not be counted in the batch.
    if (row.empty() || modifier_.rules_.watches_inserts()) {
      return modifier_.insert(row, eval).has_value();
    }
    modifier_.apply_rules(row, eval);
    rows_.add(row);
    if (rows_.is_full()) flush();
    return true;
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
