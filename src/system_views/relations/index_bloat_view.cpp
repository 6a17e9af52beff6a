// sapwood_index_bloat: exact figures for each index, from reading all of it and its table.
#include <cstdint>

#include "system_views/relations/relations.h"
#include "table/index_check.h"
#include "table/table_scan.h"

namespace sw {
namespace {

std::uint64_t count_visible_rows(const TableEntry& table, const Snapshot& snapshot) {
  std::uint64_t count = 0;
  for (TableScan scan(*table.table, table.layout, ColumnSet(), snapshot); scan.next();) ++count;
  return count;
}

std::optional<double> ratio_of(std::uint64_t above, std::uint64_t below) {
  if (below == 0) return std::nullopt;
  return static_cast<double>(above) / static_cast<double>(below);
}

void add_index_bloat_of(SystemRows& rows, Oid table_oid) {
  CatalogSession& session = rows.session();
  session.lock_relation(table_oid, LockMode::kAccessShare);
  // The table may have changed or gone while the lock was awaited.
  const CatalogSnapshotPtr catalog = session.latest();
  const TablePtr table = catalog->find<TableEntry>(table_oid);
  if (table == nullptr) return;

  const Snapshot snapshot(session.transaction(), Snapshot::Age::kLatest);
  const std::uint64_t table_rows = count_visible_rows(*table, snapshot);
  for (const IndexPtr& index : catalog->indexes_of(table_oid)) {
    if (!index->index->is_readable_by(snapshot)) continue;
    const IndexStatistics found = measure_index(*table->table, *index->index, snapshot);
    rows.add({{"relid", table_oid},
              {"indexrelid", index->oid},
              {"schemaname", catalog->schema_name_of(*table)},
              {"relname", table->name},
              {"indexrelname", index->name},
              {"levels", found.levels},
              {"pages", found.pages},
              {"free_pages", found.free_pages},
              {"leaf_pages", found.leaf_pages},
              {"leaf_fill", ratio_of(found.leaf_bytes_used, found.leaf_pages * kPageBytes)},
              {"entries", found.entries},
              {"posting_lists", found.posting_lists},
              {"dead_entries", found.dead_entries},
              {"table_rows", table_rows},
              {"bytes_per_row", ratio_of(found.pages * kPageBytes, table_rows)}});
  }
}

void produce_index_bloat(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    const bool is_readable =
        rows.session().may_access(*table) && rows.may(privilege::kSelect, *table);
    if (is_readable && !rows.catalog().indexes_of(table->oid).empty()) {
      add_index_bloat_of(rows, table->oid);
    }
  }
}

}  // namespace

SystemRelation index_bloat_view() {
  return {kNoOid, "sapwood_index_bloat",
          "relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, "
          "levels int4, pages int8, free_pages int8, leaf_pages int8, leaf_fill float8, "
          "entries int8, posting_lists int8, dead_entries int8, table_rows int8, "
          "bytes_per_row float8",
          produce_index_bloat};
}

}  // namespace sw
