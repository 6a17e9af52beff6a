#include "engine/statements/cursor_row.h"

#include <algorithm>

#include <fmt/core.h>

#include "catalog/entries/table_entry.h"

namespace sw {
namespace {

SqlError unfit_cursor(std::string_view cursor, std::string_view predicate) {
  return {SqlState::kInvalidCursorState, fmt::format("cursor \"{}\" {}", cursor, predicate)};
}

}  // namespace

CursorRow::CursorRow(const BoundStatement& query, Transaction& txn) : query_(query) {
  snapshot_.emplace(txn);
}

void CursorRow::add_row(Row row) {
  const Row ctids = row.subspan(query_.result_columns.size());
  ctids_.assign(ctids.begin(), ctids.end());
  sink_->add_row(row.first(query_.result_columns.size()));
}

Value CursorRow::ctid_in(const TableEntry& table, std::string_view cursor) const {
  if (!snapshot_) throw unfit_cursor(cursor, "is held from a previous transaction");
  // By its files, since a ctid means nothing once those have been replaced.
  const auto is_it = [&](const TablePtr& tracked) { return tracked->table == table.table; };
  const std::vector<TablePtr>& tables = query_.tracked_tables;
  const auto found = std::ranges::find_if(tables, is_it);
  if (found == tables.end()) throw not_updatable(table, cursor);
  if (std::ranges::count_if(tables, is_it) > 1) {
    throw unfit_cursor(
        cursor,
        fmt::format("has multiple FOR UPDATE/SHARE references to table \"{}\"", table.name));
  }
  if (ctids_.empty()) throw unfit_cursor(cursor, "is not positioned on a row");
  return ctids_[found - tables.begin()];
}

SqlError CursorRow::not_updatable(const TableEntry& table, std::string_view cursor) {
  return unfit_cursor(cursor,
                      fmt::format("is not a simply updatable scan of table \"{}\"", table.name));
}

}  // namespace sw
