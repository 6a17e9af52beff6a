#include "table/index_check.h"

#include "base/sql_error.h"
#include "table/table_scan.h"

namespace sw {
namespace {

// Every row that belongs in the index is there under its own values. Returns how many do.
std::uint64_t check_rows_are_indexed(Table& table, const RowLayout& layout, const TableIndex& index,
                                     const Snapshot& snapshot, EvalContext context) {
  Arena arena;
  context.arena = &arena;
  RowDecoder decoder(layout, index.columns(), LargeValues(table.chunks()));
  const auto page = std::make_unique<VisiblePage>();
  std::vector<Value> values;
  std::uint64_t count = 0;
  for (PageNo page_no = 0, end = table.page_count(); page_no < end; ++page_no) {
    snapshot.transaction().interrupt().check();
    page->load(table.rows(), page_no, snapshot);
    for (const VisiblePage::Entry row : page->entries()) {
      arena.reset();
      decoder.decode(page->version(row).image());
      if (!index.compute_values(decoder.row(), context, values)) continue;
      if (!index.index().contains(values, {page_no, row.root})) {
        throw SqlError(SqlState::kIndexCorrupted,
                       fmt::format("index \"{}\" lacks the row at ({},{})", index.names().index,
                                   page_no, row.root + 1));
      }
      ++count;
    }
  }
  return count;
}

std::uint64_t count_visible_entries(Table& table, const RowLayout& layout, const TableIndex& index,
                                    const Snapshot& snapshot) {
  RowFetcher fetcher(table, layout, ColumnSet(), snapshot);
  const std::unique_ptr<IndexCursor> cursor = index.index().open_cursor({});
  cursor->seek({});
  std::uint64_t count = 0;
  for (IndexMatch match; cursor->next(match);) {
    snapshot.transaction().interrupt().check();
    count += fetcher.fetch_root(match.root) == RowFetcher::Found::kVisible ? 1 : 0;
  }
  return count;
}

}  // namespace

IndexStatistics measure_index(Table& table, const TableIndex& index, const Snapshot& snapshot) {
  Transaction& txn = snapshot.transaction();
  txn.refresh_horizon();
  return index.index().check([&](Tid root) { return table.rows().is_dead_to_all(root, txn); },
                             txn.interrupt());
}

IndexStatistics check_index(Table& table, const RowLayout& layout, const TableIndex& index,
                            const Snapshot& snapshot, const EvalContext& context) {
  const IndexStatistics statistics = measure_index(table, index, snapshot);
  const std::uint64_t rows = check_rows_are_indexed(table, layout, index, snapshot, context);
  // Only an index that keeps whole values has exactly one entry a row, and can list them all.
  if (!index.definition().method->traits().returns_values) return statistics;
  if (const std::uint64_t entries = count_visible_entries(table, layout, index, snapshot);
      entries != rows) {
    throw SqlError(SqlState::kIndexCorrupted, fmt::format("index \"{}\" has {} entries for {} rows",
                                                          index.names().index, entries, rows));
  }
  return statistics;
}

}  // namespace sw
