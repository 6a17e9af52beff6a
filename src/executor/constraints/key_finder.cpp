#include "executor/constraints/key_finder.h"

#include <algorithm>

#include "catalog/catalog_session.h"
#include "table/table_writer.h"

namespace sw {

namespace {

const std::vector<ColumnNo>& key_columns_on(const KeyLink& link, KeyFinder::Side side) {
  return side == KeyFinder::Side::kChild ? link.key.columns : link.key.referenced_columns;
}

ColumnSet as_column_set(const std::vector<ColumnNo>& columns) {
  ColumnSet set;
  for (const ColumnNo column : columns) set.set(column);
  return set;
}

}  // namespace

KeyFinder::KeyFinder(const KeyLink& link, Side side, const Snapshot& snapshot,
                     const ExecutionContext& context)
    : link_(link),
      table_(side == Side::kChild ? *link.child : *link.parent),
      reader_(side == Side::kChild ? link.child_reader : link.parent_reader),
      snapshot_(snapshot),
      eval_(context.eval),
      wanted_(as_column_set(key_columns_on(link, side))),
      fetcher_(*table_.table, table_.layout, wanted_, snapshot) {
  eval_.arena = &arena_;
  choose_index(key_columns_on(link, side), context.catalog);
  if (index_ != nullptr) {
    cursor_ = index_->index->index().open_cursor({});
    tally_.emplace(index_->index->scans());
  } else {
    scan_ = std::make_unique<TableScan>(*table_.table, table_.layout, wanted_, snapshot);
    tally_.emplace(table_.table->counters().heap_scans());
  }
}

void KeyFinder::choose_index(const std::vector<ColumnNo>& columns, const CatalogSession& catalog) {
  for (const IndexPtr& index : catalog.snapshot()->indexes_of(table_.oid)) {
    const IndexDefinition& definition = index->definition;
    if (definition.predicate != nullptr || !index->index->is_readable_by(snapshot_)) continue;
    if (definition.method->traits().summarizes) continue;
    std::vector<std::size_t> positions;
    for (const IndexColumn& indexed : definition.shape.keys) {
      const auto found = std::ranges::find(columns, index->table_column(positions.size()));
      const std::size_t position = found - columns.begin();
      if (found == columns.end()) break;
      if (!definition.method->can_search(indexed, ScanKey::Op::kEqual, {})) break;
      if (indexed.key.type->key_family() != link_.types[position]->key_family()) break;
      positions.push_back(position);
    }
    if (positions.size() <= positions_.size()) continue;
    index_ = index;
    positions_ = std::move(positions);
  }
}

void KeyFinder::lock_each(Row key, RowLockMode mode, FunctionRef<bool(Tid)> visit) {
  ++tally_->scans;
  if (cursor_ != nullptr) {
    scan_keys_.clear();
    for (const std::size_t position : positions_) {
      scan_keys_.push_back({.column = scan_keys_.size(), .argument = key[position]});
    }
    cursor_->seek(scan_keys_);
  } else {
    scan_->restart();
  }
  while (const std::optional<Tid> candidate = next_candidate(key)) {
    const std::optional<Tid> locked = lock_if_unchanged(*candidate, key, mode);
    if (locked && !visit(*locked)) return;
  }
}

bool KeyFinder::lock_any(Row key) {
  bool found = false;
  lock_each(key, RowLockMode::kKeyShare, [&](Tid) {
    found = true;
    return false;
  });
  return found;
}

std::optional<Tid> KeyFinder::next_candidate(Row key) {
  eval_.check_interrupt();
  if (cursor_ == nullptr) {
    while (scan_->next()) {
      ++tally_->read;
      if (has_key(scan_->row(), key)) return scan_->identity().tid;
    }
    return std::nullopt;
  }
  for (IndexMatch match; cursor_->next(match);) {
    ++tally_->read;
    if (fetcher_.fetch_root(match.root) != RowFetcher::Found::kVisible) continue;
    ++tally_->fetched;
    if (has_key(fetcher_.row(), key)) return fetcher_.identity().tid;
  }
  return std::nullopt;
}

bool KeyFinder::has_key(Row row, Row key) {
  arena_.reset();
  reader_.read(row, eval_, found_key_);
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (found_key_[i].is_null() || link_.types[i]->compare(found_key_[i], key[i]) != 0)
      return false;
  }
  return true;
}

std::optional<Tid> KeyFinder::lock_if_unchanged(Tid tid, Row key, RowLockMode mode) {
  while (true) {
    const ChangeResult result = lock_row(*table_.table, tid, mode, LockWait::kWait, snapshot_);
    if (result.outcome == ChangeResult::Outcome::kDone) return tid;
    // A trigger has changed it. To pass it over would orphan it, so let the action fail on it.
    if (was_changed_by_later_command(*table_.table, result, snapshot_)) return tid;
    if (result.outcome != ChangeResult::Outcome::kReplaced) return std::nullopt;
    tid = result.tid;
    fetcher_.fetch_version(tid);
    if (!has_key(fetcher_.row(), key)) return std::nullopt;
  }
}

}  // namespace sw
