#include "table/table_writer.h"

#include <utility>

#include "base/sql_error.h"
#include "txn/wait_line.h"

namespace sw {
namespace {

enum class Intent { kLock, kChange };

// As in PostgreSQL, only a writer is told that the row was deleted.
SqlError serialization_failure(Intent intent, bool is_deleted) {
  return {SqlState::kSerializationFailure,
          fmt::format("could not serialize access due to concurrent {}",
                      intent == Intent::kChange && is_deleted ? "delete" : "update")};
}

// Repeats `attempt` on the version at `tid` until it is not blocked. If the version has been
// replaced, locks the newest one, so that no later waiter takes it while the caller rechecks it.
ChangeResult settle(Intent intent, Heap& heap, Tid tid, RowLockMode mode, LockWait wait,
                    const Snapshot& snapshot, FunctionRef<Attempt()> attempt) {
  using Outcome = ChangeResult::Outcome;
  Transaction& txn = snapshot.transaction();
  WaitTurn turn(txn);
  for (Tid current = tid;;) {
    const Attempt result = current == tid ? attempt() : heap.try_lock(current, mode, snapshot);
    switch (result.outcome) {
      case Attempt::Outcome::kDone:
        if (current != tid) return {Outcome::kReplaced, current};
        return {Outcome::kDone, result.next.is_valid() ? result.next : tid};
      case Attempt::Outcome::kAlreadyChanged:
        return {Outcome::kAlreadyChanged, current};
      case Attempt::Outcome::kBlocked:
        if (result.blockers.empty()) continue;
        if (wait == LockWait::kNoWait) return {Outcome::kWouldWait, current};
        turn.wait_for(result.blockers);
        continue;
      case Attempt::Outcome::kDeleted:
      case Attempt::Outcome::kReplaced:
        break;
    }
    const bool is_deleted = result.outcome == Attempt::Outcome::kDeleted;
    if (txn.isolation() != Isolation::kReadCommitted) {
      throw serialization_failure(intent, is_deleted);
    }
    if (is_deleted) return {Outcome::kDeleted, current};
    current = result.next;
  }
}

}  // namespace

ChangeResult lock_row(Table& table, Tid tid, RowLockMode mode, LockWait wait,
                      const Snapshot& snapshot) {
  Heap& heap = table.rows();
  return settle(Intent::kLock, heap, tid, mode, wait, snapshot,
                [&] { return heap.try_lock(tid, mode, snapshot); });
}

bool was_changed_by_later_command(const Table& table, ChangeResult result,
                                  const Snapshot& snapshot) {
  if (result.outcome != ChangeResult::Outcome::kAlreadyChanged) return false;
  const ReadGuard page = table.rows().read(result.tid.page);
  return require_version(page.data(), result.tid).deleter().command > snapshot.command();
}

TableWriter::TableWriter(Table& table, const RowLayout& layout, const Snapshot& snapshot,
                         const EvalContext& context)
    : table_(table),
      layout_(layout),
      snapshot_(snapshot),
      large_values_(table.chunks()),
      indexes_(table, layout, snapshot, context, arena_) {
  begin_statement();
}

void TableWriter::begin_statement() {
  if (is_in_statement_) return;
  indexes_.begin_statement();
  is_in_statement_ = true;
}

void TableWriter::end_statement() noexcept {
  if (!std::exchange(is_in_statement_, false)) return;
  table_.counters().add(activity_, snapshot_.transaction());
  activity_ = {};
  arena_.reset();
}

Bytes TableWriter::encode_new_row(Row row) {
  new_row_.references.clear();
  if (!is_large(row)) return encode_small_row(row);
  new_row_.values.assign(row.begin(), row.end());
  return encode_stored_row();
}

Bytes TableWriter::encode_stored_row() {
  move_out_large_values(new_row_, large_values_, snapshot_, arena_);
  return encode_row(layout_, new_row_.values, new_row_.references, arena_);
}

Tid TableWriter::insert(Row row) {
  arena_.reset();
  const Tid tid = table_.rows().insert(encode_new_row(row), snapshot_);
  ++activity_.inserted;
  indexes_.insert(row, tid);
  return tid;
}

std::span<const Tid> TableWriter::insert_versions(Row values) {
  const std::size_t width = layout_.columns.size();
  const std::size_t count = width == 0 ? 0 : values.size() / width;
  arena_.reset();
  const std::span<Bytes> images = arena_.allocate_array<Bytes>(count);
  const std::span<Tid> tids = arena_.allocate_array<Tid>(count);
  for (std::size_t i = 0; i < count; ++i)
    images[i] = encode_new_row(values.subspan(i * width, width));
  table_.rows().insert(images, tids, snapshot_);
  return tids;
}

void TableWriter::insert_many(Row values) {
  const std::size_t width = layout_.columns.size();
  const std::span<const Tid> tids = insert_versions(values);
  activity_.inserted += tids.size();
  for (std::size_t i = 0; i < tids.size(); ++i) {
    row_being_indexed_ = i;
    indexes_.insert(values.subspan(i * width, width), tids[i]);
  }
  row_being_indexed_.reset();
}

void TableWriter::read_old_row(Tid tid) {
  ReadGuard page = table_.rows().read(tid.page);
  const Bytes image = arena_.copy(require_version(page.data(), tid).image());
  page.release();
  decode_stored_row(layout_, image, old_row_);
}

ChangeResult TableWriter::update(Tid tid, Row row, const ColumnSet& assigned) {
  arena_.reset();
  read_old_row(tid);
  const ChangedColumns changed = merge_assignments(row, assigned);
  const Bytes image = encode_stored_row();
  const UpdateOptions options{.may_be_hot = indexes_.allows_hot_update(changed),
                              .changes_key = changed.has_any_of(indexes_.list().key_columns)};
  const RowLockMode mode = lock_mode_of_update(options.changes_key);

  Heap& heap = table_.rows();
  bool is_hot = false;
  const ChangeResult result =
      settle(Intent::kChange, heap, tid, mode, LockWait::kWait, snapshot_, [&] {
        Attempt attempt = heap.try_update(tid, image, options, snapshot_);
        is_hot = attempt.is_hot;
        return attempt;
      });
  if (result.outcome != ChangeResult::Outcome::kDone) {
    remove_large_values(new_row_, &old_row_);
    return result;
  }

  remove_large_values(old_row_, &new_row_);
  ++activity_.updated;
  if (is_hot) {
    ++activity_.hot_updated;
    if (changed.has_any_of(indexes_.list().indexed_columns)) {
      indexes_.summarize(new_row_for_indexes(), result.tid, changed);
    }
  } else {
    ++activity_.garbage;
    indexes_.insert(new_row_for_indexes(), result.tid, &changed);
  }
  return result;
}

ChangedColumns TableWriter::merge_assignments(Row row, const ColumnSet& assigned) {
  new_row_ = old_row_;
  const std::span<ColumnNo> changed = arena_.allocate_array<ColumnNo>(new_row_.values.size());
  std::size_t count = 0;
  for (std::size_t column = 0; column < new_row_.values.size(); ++column) {
    if (!assigned[column]) continue;
    const bool was_large = std::erase(new_row_.references, static_cast<ColumnNo>(column)) != 0;
    if (!was_large && row[column].is_identical_to(old_row_.values[column])) continue;
    new_row_.values[column] = row[column];
    changed[count++] = static_cast<ColumnNo>(column);
  }
  return ChangedColumns(changed.first(count));
}

Row TableWriter::new_row_for_indexes() {
  for (const ColumnNo column : new_row_.references) {
    if (!indexes_.list().indexed_columns[column]) continue;
    Value& value = new_row_.values[column];
    value = Value::from_bytes(large_values_.fetch(value.as_bytes(), arena_));
  }
  return new_row_.values;
}

ChangeResult TableWriter::remove(Tid tid) {
  Heap& heap = table_.rows();
  const ChangeResult result =
      settle(Intent::kChange, heap, tid, RowLockMode::kUpdate, LockWait::kWait, snapshot_,
             [&] { return heap.try_delete(tid, snapshot_); });
  if (result.outcome != ChangeResult::Outcome::kDone) return result;

  ++activity_.deleted;
  ++activity_.garbage;
  remove_large_values_of(tid);
  return result;
}

void TableWriter::remove_large_values_of(Tid tid) {
  if (table_.large_value_page_count() == 0) return;
  arena_.reset();
  read_old_row(tid);
  remove_large_values(old_row_);
}

void TableWriter::remove_large_values(const StoredRow& row, const StoredRow* survivor) {
  for (const ColumnNo column : row.references) {
    const Value reference = row.values[column];
    if (survivor != nullptr && survivor->values[column].is_identical_to(reference)) continue;
    activity_.garbage += large_values_.remove(reference.as_bytes(), snapshot_);
  }
}

RowLockMode TableWriter::lock_mode_for(const ColumnSet& changed) const {
  return lock_mode_of_update((changed & indexes_.list().key_columns).any());
}

ChangeResult TableWriter::lock(Tid tid, RowLockMode mode, LockWait wait) {
  return lock_row(table_, tid, mode, wait, snapshot_);
}

}  // namespace sw
