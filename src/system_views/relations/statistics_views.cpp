// What has been done to tables, indexes and databases since the server started.
#include <algorithm>
#include <cmath>

#include "catalog/server_activity.h"
#include "system_views/relations/relations.h"
#include "table/table.h"

namespace sw {
namespace {

std::int64_t live_rows_of(const CatalogSnapshot& catalog, const TableEntry& table,
                          const TableUpkeep& upkeep) {
  const StatisticsPtr statistics = catalog.statistics_of(table.oid);
  const std::int64_t analyzed = statistics == nullptr ? 0 : std::llround(statistics->row_count);
  return std::max<std::int64_t>(0, analyzed + upkeep.rows_gained);
}

// Nullopt if the table has no index.
std::optional<ScanActivity> index_scans_of(const CatalogSnapshot& catalog, Oid table) {
  std::optional<ScanActivity> total;
  for (const IndexPtr& index : catalog.indexes_of(table)) {
    const ScanActivity scans = index->index->scans().read();
    if (!total) total.emplace();
    total->scans += scans.scans;
    total->read += scans.read;
    total->fetched += scans.fetched;
  }
  return total;
}

void produce_table_activity(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    ActivityCounters& counters = table->table->counters();
    const TableActivity activity = counters.read();
    const TableUpkeep upkeep = counters.upkeep();
    const ScanActivity heap = counters.heap_scans().read();
    const std::optional<ScanActivity> indexed = index_scans_of(rows.catalog(), table->oid);
    rows.add(
        {{"relid", table->oid},
         {"schemaname", rows.catalog().schema_name_of(*table)},
         {"relname", table->name},
         {"seq_scan", heap.scans},
         {"seq_tup_read", heap.read},
         {"idx_scan", indexed ? std::optional(indexed->scans) : std::nullopt},
         {"idx_tup_fetch", indexed ? std::optional(indexed->fetched + heap.fetched) : std::nullopt},
         {"n_tup_ins", activity.inserted},
         {"n_tup_upd", activity.updated},
         {"n_tup_del", activity.deleted},
         {"n_tup_hot_upd", activity.hot_updated},
         {"n_live_tup", live_rows_of(rows.catalog(), *table, upkeep)},
         {"n_dead_tup", activity.garbage},
         {"n_mod_since_analyze", upkeep.changes_since_analyze},
         {"n_ins_since_vacuum", upkeep.inserted_since_cleanup},
         {"last_vacuum", timestamp_of(upkeep.vacuums.last_us)},
         {"last_autovacuum", timestamp_of(upkeep.automatic_vacuums.last_us)},
         {"last_analyze", timestamp_of(upkeep.analyzes.last_us)},
         {"last_autoanalyze", timestamp_of(upkeep.automatic_analyzes.last_us)},
         {"vacuum_count", upkeep.vacuums.count},
         {"autovacuum_count", upkeep.automatic_vacuums.count},
         {"analyze_count", upkeep.analyzes.count},
         {"autoanalyze_count", upkeep.automatic_analyzes.count}});
  }
}

void produce_index_activity(SystemRows& rows) {
  for (const IndexPtr& index : rows.all<IndexEntry>()) {
    const ScanActivity scans = index->index->scans().read();
    rows.add({{"relid", index->table},
              {"indexrelid", index->oid},
              {"schemaname", rows.catalog().schema_name_of(*index)},
              {"relname", rows.catalog().find(index->table)->name},
              {"indexrelname", index->name},
              {"idx_scan", scans.scans},
              {"idx_tup_read", scans.read},
              {"idx_tup_fetch", scans.fetched}});
  }
}

// Pages are not counted by table, but some tools list tables through this view.
void produce_table_io(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    rows.add({{"relid", table->oid},
              {"schemaname", rows.catalog().schema_name_of(*table)},
              {"relname", table->name}});
  }
}

void produce_database_activity(SystemRows& rows) {
  Catalog& catalog = rows.session().catalog();
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) {
    const DatabaseActivity activity = catalog.activity().activity_of(database->oid);
    const RowActivity counts = catalog.row_activity_of(database->oid);
    rows.add({{"datid", database->oid},
              {"datname", database->name},
              {"numbackends", catalog.connection_count(database->oid)},
              {"xact_commit", activity.commits},
              {"xact_rollback", activity.rollbacks},
              {"blks_read", activity.page_reads},
              {"blks_hit", activity.page_hits},
              {"tup_returned", counts.returned},
              {"tup_fetched", counts.fetched},
              {"tup_inserted", counts.inserted},
              {"tup_updated", counts.updated},
              {"tup_deleted", counts.deleted},
              {"deadlocks", activity.deadlocks},
              {"sessions", activity.sessions}});
  }
}

}  // namespace

std::vector<SystemRelation> statistics_views() {
  constexpr std::string_view kTableColumns =
      "relid oid, schemaname name, relname name, seq_scan int8, seq_tup_read int8, idx_scan int8, "
      "idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, "
      "n_live_tup int8, n_dead_tup int8, n_mod_since_analyze int8, n_ins_since_vacuum int8, "
      "last_vacuum timestamptz, last_autovacuum timestamptz, last_analyze timestamptz, "
      "last_autoanalyze timestamptz, vacuum_count int8, autovacuum_count int8, "
      "analyze_count int8, autoanalyze_count int8";
  constexpr std::string_view kIndexColumns =
      "relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, "
      "idx_scan int8, idx_tup_read int8, idx_tup_fetch int8";
  return {
      {kNoOid, "pg_stat_user_tables", kTableColumns, produce_table_activity},
      {kNoOid, "pg_stat_user_indexes", kIndexColumns, produce_index_activity},
      // A figure that Sapwood does not count is NULL, never a made-up zero.
      {kNoOid, "pg_stat_database",
       "datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8, "
       "blks_read int8, blks_hit int8, tup_returned int8, tup_fetched int8, tup_inserted int8, "
       "tup_updated int8, tup_deleted int8, conflicts int8, temp_files int8, temp_bytes int8, "
       "deadlocks int8, checksum_failures int8, checksum_last_failure timestamptz, "
       "blk_read_time float8, blk_write_time float8, session_time float8, active_time float8, "
       "idle_in_transaction_time float8, sessions int8, sessions_abandoned int8, "
       "sessions_fatal int8, sessions_killed int8, stats_reset timestamptz",
       produce_database_activity},
      upsert_statistics_view(),
      index_bloat_view(),
      // System relations are not stored, so there is nothing to count for them.
      {kNoOid, "pg_stat_all_tables", kTableColumns, produce_table_activity},
      {kNoOid, "pg_stat_all_indexes", kIndexColumns, produce_index_activity},
      {kNoOid, "pg_statio_all_tables",
       "relid oid, schemaname name, relname name, heap_blks_read int8, heap_blks_hit int8, "
       "idx_blks_read int8, idx_blks_hit int8, toast_blks_read int8, toast_blks_hit int8, "
       "tidx_blks_read int8, tidx_blks_hit int8",
       produce_table_io},
  };
}

}  // namespace sw
