// One entry of a table's run-time index list. Thread-safe.
//
//   kCollecting -> kCatchingUp -> kComplete -> kClosed
//
// An entry that the catalog opens starts as complete. A failed build closes from any state.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <shared_mutex>

#include "base/latch.h"
#include "expr/compiled_expr.h"
#include "heap/row_layout.h"
#include "table/index_definition.h"
#include "table/table_activity.h"
#include "txn/snapshot.h"

namespace sw {

class AuxiliaryIndex;

class TableIndex {
 public:
  enum class State {
    // Being scanned and loaded; writers append to the auxiliary index.
    kCollecting,
    // Writers insert into the index itself, and it enforces its constraint.
    kCatchingUp,
    kComplete,
    // Its file is gone, or going.
    kClosed,
  };

  // Keeps the entry from being opened to writers or closed. Never wait for a transaction with one.
  class Use {
   public:
    Use(const TableIndex& entry, bool needs_gate);

    // At most one of these is not null.
    AuxiliaryIndex* auxiliary() const { return auxiliary_; }
    Index* index() const { return index_; }

   private:
    std::shared_lock<Latch> gate_;
    AuxiliaryIndex* auxiliary_ = nullptr;
    Index* index_ = nullptr;
  };

  TableIndex(IndexDefinition definition, IndexNames names);

  const IndexDefinition& definition() const { return definition_; }
  FileId file_id() const { return file_->id(); }
  PageNo page_count() const { return file_->page_count(); }

  // An index serves only the snapshots that see its creation and do not see its removal. Whoever
  // runs a plan checks this for each of its indexes, and otherwise plans again without it.
  bool is_readable_by(const Snapshot& snapshot) const;
  // Requires: is_readable_by() a snapshot that outlives the use, or a Use that has the index.
  Index& index() const { return *index_; }

  // An invalid index is one that an upgrade could not rebuild. It serves no reader and no upsert,
  // and is kept up only for its constraint. Only a new build, which is another entry, is valid.
  bool is_valid() const { return is_valid_; }
  // Throws 55000, with the remedy.
  void require_valid() const;
  // Requires: no session is open yet.
  void invalidate() { is_valid_ = false; }

  ScanCounters& scans() const { return scans_; }
  void configure(IndexNames names, const IndexOptions& options);

  // What follows is for the table's own code.

  IndexNames names() const;
  State state() const { return state_; }
  bool is_committed() const { return is_committed_; }
  // Every column that its values or its predicate read.
  const ColumnSet& columns() const { return columns_; }

  // Fills `values`, unless the row fails the predicate.
  bool compute_values(Row row, EvalContext& context, std::vector<Value>& values) const {
    values.resize(definition_.values.size());
    if (plain_columns_.empty()) return evaluate(row, context, values);
    for (std::size_t i = 0; i < plain_columns_.size(); ++i) values[i] = row[plain_columns_[i]];
    return true;
  }
  // Whether the exclusion constraint forbids two rows with these values.
  bool excludes(Row values, Row other_values, EvalContext& context) const;
  // Rivals under an exclusion constraint share no leaf, so this is held from check to insert.
  Latch& exclusion_latch() const { return exclusion_latch_; }

  // False once the index's removal is so old that nobody who reads it could see this writer's rows.
  bool is_maintained_by(const Snapshot& snapshot) const;
  bool is_enforced_for(const Transaction& txn) const;
  // Requires: is_maintained_by() a snapshot that outlives the use.
  Use use_for_writing() const { return {*this, !is_committed_}; }
  Use use_for_cleanup() const { return {*this, true}; }

  // From the start of the scan until the index opens, a build has entries that cleanup cannot
  // reach, so no root may be freed.
  bool pins_roots() const { return has_begun_scan_ && state_ == State::kCollecting; }
  // At other times cleanup may free a root that the auxiliary index lists, and first says so here.
  void note_freed_roots() { has_lost_roots_ = true; }
  bool has_lost_roots() const { return has_lost_roots_; }

  // The steps of its life, in order.
  void start_collecting(AuxiliaryIndex& auxiliary) { auxiliary_ = &auxiliary; }
  void begin_scan() { has_begun_scan_ = true; }
  void open(std::shared_ptr<DataFile> file, std::unique_ptr<Index> index);
  // With no stamp, it serves every snapshot.
  void complete(Stamp created_by);
  void mark_committed() { is_committed_ = true; }
  // With no stamp, the removal is undone.
  void set_retired_by(Stamp stamp);
  Stamp retired_by() const;
  // Waits for every Use to end. Returns the file to drop, if it had one and was not yet closed.
  std::optional<FileId> close();

 private:
  bool evaluate(Row row, EvalContext& context, std::span<Value> values) const;

  const IndexDefinition definition_;
  // The column of each value. Empty if it has an expression or a predicate.
  std::vector<ColumnId> plain_columns_;
  std::vector<CompiledExpr> compiled_values_;
  std::optional<CompiledExpr> compiled_predicate_;
  std::optional<CompiledExpr> compiled_conflict_;
  ColumnSet columns_;
  bool is_valid_ = true;
  mutable Latch exclusion_latch_;

  // Held exclusively to open and to close.
  mutable Latch gate_;
  std::atomic<State> state_{State::kCollecting};
  // From here on, it closes only when no writer's snapshot maintains it, so writers skip the gate.
  std::atomic<bool> is_committed_{false};
  std::atomic<bool> has_begun_scan_{false};
  std::atomic<bool> has_lost_roots_{false};
  AuxiliaryIndex* auxiliary_ = nullptr;
  std::shared_ptr<DataFile> file_;
  std::unique_ptr<Index> index_;
  Stamp created_by_;
  mutable ScanCounters scans_;

  std::atomic<bool> is_retiring_{false};
  // Guards what follows.
  mutable Latch latch_;
  Stamp retired_by_;
  IndexNames names_;
};

inline TableIndex::Use::Use(const TableIndex& entry, bool needs_gate) {
  // Checked first too, so that nobody queues behind a close() that is waiting for cleanup.
  if (entry.state_ == State::kClosed) return;
  if (needs_gate) gate_ = std::shared_lock(entry.gate_);
  const State state = entry.state_;
  if (state == State::kCollecting) {
    auxiliary_ = entry.auxiliary_;
  } else if (state != State::kClosed) {
    index_ = entry.index_.get();
  }
}

}  // namespace sw
