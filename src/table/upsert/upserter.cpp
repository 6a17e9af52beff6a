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

bool have_same_exclusion(const IndexDefinition& left, const IndexDefinition& right) {
  if (!left.exclusion || !right.exclusion) return !left.exclusion && !right.exclusion;
  const auto is_same = [](const ExprPtr& one, const ExprPtr& other) {
    return are_equal(*one, *other);
  };
  return is_same(left.exclusion->conflict, right.exclusion->conflict) &&
         std::ranges::equal(left.values, right.values, is_same);
}

bool enforce_same_rule(const IndexDefinition& left, const IndexDefinition& right) {
  return have_same_exclusion(left, right) &&
         left.shape.nulls_not_distinct == right.shape.nulls_not_distinct &&
         has_every_key_of(left, right) && has_every_key_of(right, left) &&
         have_same_predicate(left, right);
}

void count_search(const TableIndex& arbiter, bool found_row) {
  const std::uint64_t rows = found_row ? 1 : 0;
  arbiter.scans().add({.scans = 1, .read = rows, .fetched = rows});
}

}  // namespace

Upserter::Upserter(TableWriter& writer, std::span<const IndexDefinition* const> targets,
                   ConflictAction action)
    : writer_(writer), targets_(targets.begin(), targets.end()), action_(action) {
  begin_statement();
}

void Upserter::begin_statement() {
  method_ = writer_.snapshot_.transaction().settings().upsert_method;
  inserts_in_a_row_ = 0;
  if (list_ == writer_.indexes_.shared_list()) return;
  list_ = writer_.indexes_.shared_list();
  candidates_.clear();
  for (const std::shared_ptr<TableIndex>& entry : list_->entries) {
    const IndexDefinition& definition = entry->definition();
    const auto matches = [&](const IndexDefinition* target) {
      return enforce_same_rule(definition, *target);
    };
    if (definition.has_constraint() &&
        (targets_.empty() || std::ranges::any_of(targets_, matches))) {
      candidates_.push_back(entry.get());
    }
  }
}

std::optional<Tid> Upserter::upsert(Row row, FunctionRef<Resolution(Tid)> resolve) {
  TableActivity& activity = writer_.activity_;
  Transaction& txn = writer_.snapshot_.transaction();
  for (;; ++activity.upsert_retries) {
    writer_.arena_.reset();
    choose_arbiters(row);
    injection_point("upsert.chose_arbiters");
    const Try outcome = try_once(row);

    inserts_in_a_row_ = outcome.inserted ? inserts_in_a_row_ + 1 : 0;
    if (outcome.inserted) {
      ++activity.inserted;
      ++activity.upserts_inserted;
      // Only now, or a row that was bound to lose could raise a false violation.
      if (arbiters_.size() < list_->entries.size()) {
        writer_.indexes_.insert(row, *outcome.inserted, nullptr, arbiters_);
      }
      return outcome.inserted;
    }
    if (outcome.conflict.state == Liveness::State::kLive) {
      check_conflict(outcome.conflict);
      const Resolution resolution = resolve(outcome.conflict.tid);
      if (resolution == Resolution::kUpdated) ++activity.upserts_updated;
      if (resolution == Resolution::kLeftAlone) ++activity.upserts_left_alone;
      if (resolution != Resolution::kStartOver) return std::nullopt;
    } else if (outcome.conflict.state == Liveness::State::kUndecided) {
      txn.wait_for({outcome.conflict.blocker});
    }
    txn.interrupt().check();
  }
}

std::size_t Upserter::rows_to_promise() const {
  // A promise that loses is garbage, so stake no more than a fraction of the winnings.
  constexpr std::size_t kInsertsPerPromise = 8;
  return method_ == UpsertMethod::kAuto ? inserts_in_a_row_ / kInsertsPerPromise : 0;
}

void Upserter::promise_ahead(Row values) {
  const std::span<const Tid> tids = writer_.insert_versions(values);
  promises_.assign(tids.rbegin(), tids.rend());
  writer_.activity_.prechecks_skipped += tids.size();
}

void Upserter::choose_arbiters(Row row) {
  // Oldest first: REINDEX opens the new index before the old one stops enforcing, so in this order
  // at least one of them is found.
  arbiters_.clear();
  for (const TableIndex* entry : candidates_) {
    if (!writer_.indexes_.constrains(*entry, row)) continue;
    if (!entry->definition().deferral) {
      arbiters_.push_back(entry);
    } else if (entry->state() == TableIndex::State::kComplete) {
      throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                     "ON CONFLICT does not support deferrable unique constraints/exclusion "
                     "constraints as arbiters")
          .constraint(entry->names().index);
    }
  }
}

Upserter::Try Upserter::try_once(Row row) {
  if (!promises_.empty()) {
    const Tid promise = promises_.back();
    promises_.pop_back();
    return claim_arbiters(row, promise);
  }
  // Large values take too long to write while a leaf is held.
  const bool locks_leaf =
      method_ != UpsertMethod::kPromise && arbiters_.size() == 1 && !is_large(row);
  return locks_leaf ? try_under_leaf_lock(row) : try_with_promise(row);
}

Upserter::Try Upserter::try_under_leaf_lock(Row row) {
  Try outcome;
  const auto insert_row = [&] {
    outcome.inserted =
        writer_.table_.rows().insert(writer_.encode_small_row(row), writer_.snapshot_);
    injection_point("upsert.leaf_lock.inserted_row");
    return *outcome.inserted;
  };
  if (const auto conflict = writer_.indexes_.try_insert(*arbiters_.front(), row, insert_row)) {
    outcome.conflict = *conflict;
  }
  count_search(*arbiters_.front(), !outcome.inserted);
  return outcome;
}

Upserter::Try Upserter::try_with_promise(Row row) {
  if (method_ == UpsertMethod::kAuto && inserts_in_a_row_ > 0) {
    ++writer_.activity_.prechecks_skipped;
  } else if (const std::optional<Liveness> conflict = precheck(row)) {
    return {.conflict = *conflict};
  }
  injection_point("upsert.promise.prechecked");
  return claim_arbiters(
      row, writer_.table_.rows().insert(writer_.encode_new_row(row), writer_.snapshot_));
}

// Everyone claims the arbiters in the order of the list, so whoever is furthest along can lose only
// to a finished row. That rules out livelock.
Upserter::Try Upserter::claim_arbiters(Row row, Tid promise) {
  for (const TableIndex* arbiter : arbiters_) {
    const auto conflict = writer_.indexes_.try_insert(*arbiter, row, [&] { return promise; });
    injection_point("upsert.promise.tried_arbiter");
    if (!conflict) continue;

    writer_.remove_large_values_of(promise);
    // Rivals are released before this transaction waits for anyone.
    writer_.table_.rows().retract(promise);
    writer_.snapshot_.transaction().announce_progress();
    ++writer_.activity_.promises_retracted;
    ++writer_.activity_.garbage;
    return {.conflict = *conflict};
  }
  return {.inserted = promise};
}

std::optional<Liveness> Upserter::precheck(Row row) {
  for (const TableIndex* arbiter : arbiters_) {
    const auto conflict = writer_.indexes_.try_insert(*arbiter, row, [] { return Tid{}; });
    count_search(*arbiter, conflict.has_value());
    if (conflict) return conflict;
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
