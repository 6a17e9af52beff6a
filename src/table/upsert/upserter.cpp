#include "table/upsert/upserter.h"

#include "base/injection.h"
#include "base/sql_error.h"

namespace sw {
namespace {

bool have_same_predicate(const IndexDefinition& left, const IndexDefinition& right) {
  if (!left.predicate || !right.predicate) return left.predicate == right.predicate;
  return are_equal(*left.predicate, *right.predicate);
}

bool has_every_key_of(const IndexDefinition& left, const IndexDefinition& right) {
  const std::span left_keys(left.values.data(), left.shape.keys.size());
  const std::span right_keys(right.values.data(), right.shape.keys.size());
  return std::ranges::all_of(right_keys, [&](const ExprPtr& wanted) {
    return std::ranges::any_of(left_keys,
                               [&](const ExprPtr& key) { return are_equal(*key, *wanted); });
  });
}

bool enforce_same_rule(const IndexDefinition& left, const IndexDefinition& right) {
  return left.shape.nulls_not_distinct == right.shape.nulls_not_distinct &&
         has_every_key_of(left, right) && has_every_key_of(right, left) &&
         have_same_predicate(left, right);
}

}  // namespace

Upserter::Upserter(TableWriter& writer, std::span<const IndexDefinition* const> targets,
                   ConflictAction action)
    : writer_(writer),
      action_(action),
      method_(writer.snapshot_.transaction().settings().upsert_method) {
  for (const std::shared_ptr<TableIndex>& entry : writer.indexes_.list().entries) {
    const IndexDefinition& definition = entry->definition();
    const auto matches = [&](const IndexDefinition* target) {
      return enforce_same_rule(definition, *target);
    };
    if (definition.shape.unique && (targets.empty() || std::ranges::any_of(targets, matches))) {
      candidates_.push_back(entry.get());
    }
  }
}

UpsertResult Upserter::insert_or_find(Row row) {
  TableActivity& activity = writer_.activity_;
  Transaction& txn = writer_.snapshot_.transaction();
  for (;; ++activity.upsert_retries) {
    writer_.arena_.reset();
    choose_arbiters(row);
    injection_point("upsert.chose_arbiters");
    // Large values take too long to write while a leaf is held.
    const bool locks_leaf =
        method_ != UpsertMethod::kPromise && arbiters_.size() == 1 && !is_large(row);
    const Try outcome = locks_leaf ? try_under_leaf_lock(row) : try_with_promise(row);

    last_row_was_inserted_ = outcome.inserted.has_value();
    if (outcome.inserted) {
      ++activity.inserted;
      ++activity.upserts_inserted;
      // Only now, or a row that was bound to lose could raise a false violation.
      writer_.indexes_.insert(row, *outcome.inserted, nullptr, arbiters_);
      return {.inserted = true, .tid = *outcome.inserted};
    }
    if (outcome.conflict.state == Liveness::State::kLive) {
      check_conflict(outcome.conflict);
      ++activity.upserts_conflicted;
      return {.inserted = false, .tid = outcome.conflict.tid};
    }
    if (outcome.conflict.state == Liveness::State::kUndecided) {
      txn.wait_for({outcome.conflict.blocker});
    }
  }
}

void Upserter::choose_arbiters(Row row) {
  // Oldest first: REINDEX opens the new index before the old one stops enforcing, so in this order
  // at least one of them is found.
  arbiters_.clear();
  for (const TableIndex* entry : candidates_) {
    if (writer_.indexes_.constrains(*entry, row)) arbiters_.push_back(entry);
  }
}

Upserter::Try Upserter::try_under_leaf_lock(Row row) {
  Try outcome;
  const auto insert_row = [&] {
    outcome.inserted = writer_.table_.rows().insert(writer_.encode_new_row(row), writer_.snapshot_);
    injection_point("upsert.leaf_lock.inserted_row");
    return *outcome.inserted;
  };
  if (const auto conflict = writer_.indexes_.try_insert(*arbiters_.front(), row, insert_row)) {
    outcome.conflict = *conflict;
  }
  return outcome;
}

Upserter::Try Upserter::try_with_promise(Row row) {
  if (method_ == UpsertMethod::kAuto && last_row_was_inserted_) {
    ++writer_.activity_.prechecks_skipped;
  } else if (const std::optional<Liveness> conflict = precheck(row)) {
    return {.conflict = *conflict};
  }
  injection_point("upsert.promise.prechecked");

  // Everyone claims the arbiters in the order of the list, so whoever is furthest along can lose
  // only to a finished row. That rules out livelock.
  Heap& heap = writer_.table_.rows();
  const Tid promise = heap.insert(writer_.encode_new_row(row), writer_.snapshot_);
  for (const TableIndex* arbiter : arbiters_) {
    const auto conflict = writer_.indexes_.try_insert(*arbiter, row, [&] { return promise; });
    injection_point("upsert.promise.tried_arbiter");
    if (!conflict) continue;

    // Rivals are released before this transaction waits for anyone.
    heap.retract(promise);
    writer_.snapshot_.transaction().announce_progress();
    writer_.remove_large_values(writer_.new_row_);
    ++writer_.activity_.promises_retracted;
    ++writer_.activity_.garbage;
    return {.conflict = *conflict};
  }
  return {.inserted = promise};
}

std::optional<Liveness> Upserter::precheck(Row row) {
  for (const TableIndex* arbiter : arbiters_) {
    if (auto conflict = writer_.indexes_.try_insert(*arbiter, row, [] { return Tid{}; })) {
      return conflict;
    }
  }
  return std::nullopt;
}

void Upserter::check_conflict(const Liveness& conflict) const {
  const Snapshot& snapshot = writer_.snapshot_;
  const Transaction& txn = snapshot.transaction();
  if (snapshot.sees(conflict.inserter)) return;
  if (conflict.inserter.txn != txn.id()) {
    if (txn.isolation() == Isolation::kReadCommitted) return;
    throw SqlError(SqlState::kSerializationFailure,
                   "could not serialize access due to concurrent update");
  }
  if (action_ == ConflictAction::kUpdate) {
    throw SqlError(SqlState::kCardinalityViolation,
                   "ON CONFLICT DO UPDATE command cannot affect row a second time")
        .hint(
            "Ensure that no rows proposed for insertion within the same command have duplicate "
            "constrained values.");
  }
}

}  // namespace sw
