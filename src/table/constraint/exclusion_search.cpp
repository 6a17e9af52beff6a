#include "table/constraint/exclusion_search.h"

#include "expr/function.h"

namespace sw {

ExclusionSearch::ExclusionSearch(Table& table, const RowLayout& layout, const TableIndex& entry,
                                 const Snapshot& snapshot, EvalContext& context)
    : heap_(table.rows()),
      layout_(layout),
      entry_(entry),
      txn_(snapshot.transaction()),
      context_(context),
      fetcher_(table, layout, entry.columns(), snapshot),
      cursor_(entry.index().open_cursor({})) {
  const Exclusion& exclusion = entry.definition().exclusion.value();
  for (std::size_t column = 0; column < exclusion.operators.size(); ++column) {
    const Function& function = exclusion.operator_of(column);
    const bool is_equality = function.comparison == Comparison::kEqual;
    keys_.push_back({.column = column,
                     .op = is_equality ? ScanKey::Op::kEqual : ScanKey::Op::kOperator,
                     .strategy = function.support.strategy});
  }
}

void ExclusionSearch::seek(Row values) {
  for (ScanKey& key : keys_) key.argument = values[key.column];
  cursor_->seek(keys_);
}

std::optional<Liveness> ExclusionSearch::find_rival(Row values, Tid own_root) {
  seek(values);
  for (IndexMatch match; cursor_->next(match);) {
    if (match.root == own_root) continue;
    const Liveness rival = heap_.find_live(match.root, txn_);
    if (rival.state == Liveness::State::kLive) {
      fetcher_.fetch_version(rival.tid);
      if (conflicts(values, fetcher_.row())) return rival;
    } else if (rival.state == Liveness::State::kUndecided) {
      if (!match.needs_recheck || undecided_may_conflict(values, rival)) return rival;
    }
  }
  return std::nullopt;
}

// No snapshot protects an undecided version: it may be rolled back and cleaned up at any moment,
// along with its large values. In doubt the caller waits, and then searches again.
bool ExclusionSearch::undecided_may_conflict(Row values, const Liveness& rival) {
  const ReadGuard guard = heap_.read(rival.tid.page);
  const HeapPage page(guard.data());
  if (!page.slot(rival.tid.slot).has_version()) return true;
  const Version version = page.version(rival.tid.slot);
  if (version.inserter() != rival.inserter) return true;

  StoredRow row;
  decode_stored_row(layout_, version.image(), row);
  const auto is_indexed = [this](ColumnNo column) { return entry_.columns()[column]; };
  return std::ranges::any_of(row.references, is_indexed) || conflicts(values, row.values);
}

std::optional<Tid> ExclusionSearch::find_visible_rival(Row values, Tid own_root) {
  seek(values);
  for (IndexMatch match; cursor_->next(match);) {
    if (match.root != own_root && fetcher_.fetch_root(match.root) == RowFetcher::Found::kVisible &&
        conflicts(values, fetcher_.row())) {
      return fetcher_.identity().tid;
    }
  }
  return std::nullopt;
}

bool ExclusionSearch::conflicts(Row values, Row rival_row) {
  return entry_.compute_values(rival_row, context_, rival_values_) &&
         entry_.excludes(values, rival_values_, context_);
}

Row ExclusionSearch::values_of(Tid version) {
  fetcher_.fetch_version(version);
  entry_.compute_values(fetcher_.row(), context_, rival_values_);
  return rival_values_;
}

}  // namespace sw
