// A figure that Sapwood does not count is NULL, never a made-up zero.
#include "catalog/build_registry.h"
#include "catalog/server_activity.h"
#include "system_views/relations/relations.h"
#include "table/table.h"
#include "txn/transaction_manager.h"

namespace sw {
namespace {

std::optional<std::int64_t> timestamp_of(std::int64_t wall_us) {
  constexpr std::int64_t kYear2000Us = 946'684'800'000'000;
  return only_if(wall_us != 0, wall_us - kYear2000Us);
}

// The type xid has 32 bits.
std::optional<std::uint32_t> xid_of(TxnId txn) {
  return only_if(txn != TxnId::kNone, static_cast<std::uint32_t>(raw(txn)));
}

std::optional<std::string> database_name_of(const SystemRows& rows, Oid oid) {
  const DatabasePtr database = rows.catalog().find<DatabaseEntry>(oid);
  if (database == nullptr) return std::nullopt;
  return database->name;
}

void produce_activity(SystemRows& rows) {
  TransactionManager& txns = rows.session().transaction().manager();
  for (const SessionActivity& session : rows.session().catalog().activity().sessions()) {
    const bool is_blocked = !txns.locks().blocking_pids(session.pid).empty();
    rows.add({{"datid", session.database},
              {"datname", database_name_of(rows, session.database)},
              {"pid", session.pid},
              {"usesysid", kSuperuserOid},
              {"usename", session.user},
              {"application_name", session.application_name},
              {"backend_start", timestamp_of(session.session_start_us)},
              {"xact_start", timestamp_of(session.transaction_start_us)},
              {"query_start", timestamp_of(session.query_start_us)},
              {"state_change", timestamp_of(session.state_change_us)},
              {"wait_event_type", only_if(is_blocked, "Lock")},
              {"state", session.state},
              {"backend_xid", xid_of(session.txn)},
              {"backend_xmin", xid_of(txns.snapshot_xmin_of(session.pid).value_or(TxnId::kNone))},
              {"query", session.query}});
  }
}

std::string_view phase_name(BuildProgress::Phase phase) {
  switch (phase) {
    case BuildProgress::Phase::kWaitingBeforeScan:
      return "waiting for writers before build";
    case BuildProgress::Phase::kScanning:
      return "building index: scanning table";
    case BuildProgress::Phase::kLoading:
      return "building index: loading tuples in tree";
    case BuildProgress::Phase::kWaitingAfterLoad:
      return "waiting for writers before validation";
    case BuildProgress::Phase::kCatchingUp:
      return "index validation: catching up";
    case BuildProgress::Phase::kIdle:
      break;
  }
  return "initializing";
}

void produce_build_progress(SystemRows& rows) {
  struct Reading {
    RunningBuild build;
    BuildProgress::Phase phase;
    std::int32_t waiting_for_pid;
    std::uint64_t pages_total;
    std::uint64_t pages_done;
    std::uint64_t rows_done;
  };
  std::vector<Reading> readings;
  rows.session().catalog().builds().for_each([&](const RunningBuild& build) {
    const BuildProgress& now = *build.progress;
    readings.push_back(
        {build, now.phase, now.waiting_for_pid, now.pages_total, now.pages_done, now.rows_done});
  });
  for (const Reading& reading : readings) {
    rows.add({{"pid", reading.build.pid},
              {"datid", reading.build.database},
              {"datname", database_name_of(rows, reading.build.database)},
              {"relid", reading.build.table},
              {"index_relid", reading.build.index},
              {"command", reading.build.command},
              {"phase", phase_name(reading.phase)},
              {"current_locker_pid", reading.waiting_for_pid},
              {"blocks_total", reading.pages_total},
              {"blocks_done", reading.pages_done},
              {"tuples_done", reading.rows_done}});
  }
}

std::string_view lock_type_name(LockTag::Kind kind) {
  switch (kind) {
    case LockTag::Kind::kRelation:
      return "relation";
    case LockTag::Kind::kObject:
      return "object";
    case LockTag::Kind::kAdvisory:
      return "advisory";
    case LockTag::Kind::kHeapWriter:
      break;
  }
  return "heapwriter";
}

void produce_locks(SystemRows& rows) {
  for (const LockStatus& lock : rows.session().transaction().manager().locks().list_locks()) {
    const LockTag& tag = lock.tag;
    const bool is_relation = tag.kind == LockTag::Kind::kRelation;
    const bool is_advisory = tag.kind == LockTag::Kind::kAdvisory;
    rows.add({{"locktype", lock_type_name(tag.kind)},
              {"database", only_if(is_relation || is_advisory, static_cast<Oid>(tag.space))},
              {"relation", only_if(is_relation, static_cast<Oid>(tag.id))},
              {"classid", only_if(!is_relation, static_cast<Oid>(tag.id >> 32))},
              {"objid", only_if(!is_relation, static_cast<Oid>(tag.id))},
              {"pid", lock.pid},
              {"mode", to_string(lock.mode)},
              {"granted", lock.granted}});
  }
}

void produce_settings(SystemRows& rows) {
  const std::int32_t pid = rows.session().transaction().pid();
  for (const SettingDescription& setting : rows.session().catalog().activity().settings_of(pid)) {
    rows.add({{"name", setting.name},
              {"setting", setting.value},
              {"unit", only_if(!setting.unit.empty(), setting.unit)},
              {"short_desc", setting.description},
              {"context", setting.context},
              {"vartype", setting.type},
              {"reset_val", setting.default_value}});
  }
}

void produce_table_activity(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    const TableActivity activity = table->table->activity();
    rows.add({{"relid", table->oid},
              {"schemaname", rows.catalog().schema_name_of(*table)},
              {"relname", table->name},
              {"n_tup_ins", activity.inserted},
              {"n_tup_upd", activity.updated},
              {"n_tup_del", activity.deleted},
              {"n_tup_hot_upd", activity.hot_updated},
              {"n_dead_tup", activity.garbage},
              {"autovacuum_count", activity.cleanups}});
  }
}

void produce_index_activity(SystemRows& rows) {
  for (const IndexPtr& index : rows.all<IndexEntry>()) {
    rows.add({{"relid", index->table},
              {"indexrelid", index->oid},
              {"schemaname", rows.catalog().schema_name_of(*index)},
              {"relname", rows.catalog().find(index->table)->name},
              {"indexrelname", index->name}});
  }
}

void produce_database_activity(SystemRows& rows) {
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) {
    rows.add({{"datid", database->oid},
              {"datname", database->name},
              {"numbackends", rows.session().catalog().connection_count(database->oid)}});
  }
}

}  // namespace

std::vector<SystemRelation> monitoring_views() {
  return {
      {kNoOid, "pg_stat_activity",
       "datid oid, datname name, pid int4, leader_pid int4, usesysid oid, usename name, "
       "application_name text, client_addr text, client_hostname text, client_port int4, "
       "backend_start timestamptz, xact_start timestamptz, query_start timestamptz, "
       "state_change timestamptz, wait_event_type text, wait_event text, state text, "
       "backend_xid xid, backend_xmin xid, query_id int8, query text, "
       "backend_type text = client backend",
       produce_activity},
      {kNoOid, "pg_stat_progress_create_index",
       "pid int4, datid oid, datname name, relid oid, index_relid oid, command text, phase text, "
       "lockers_total int8, lockers_done int8, current_locker_pid int8, blocks_total int8, "
       "blocks_done int8, tuples_total int8, tuples_done int8, partitions_total int8 = 0, "
       "partitions_done int8 = 0",
       produce_build_progress},
      {kNoOid, "pg_locks",
       "locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text, "
       "transactionid xid, classid oid, objid oid, objsubid int2, virtualtransaction text, "
       "pid int4, mode text, granted bool, fastpath bool, waitstart timestamptz",
       produce_locks},
      {kNoOid, "pg_settings",
       "name text, setting text, unit text, category text, short_desc text, extra_desc text, "
       "context text, vartype text, source text, min_val text, max_val text, enumvals _text, "
       "boot_val text, reset_val text, sourcefile text, sourceline int4, pending_restart bool = f",
       produce_settings},
      {kNoOid, "pg_stat_user_tables",
       "relid oid, schemaname name, relname name, seq_scan int8, seq_tup_read int8, idx_scan int8, "
       "idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, "
       "n_live_tup int8, n_dead_tup int8, n_mod_since_analyze int8, n_ins_since_vacuum int8, "
       "last_vacuum timestamptz, last_autovacuum timestamptz, last_analyze timestamptz, "
       "last_autoanalyze timestamptz, vacuum_count int8, autovacuum_count int8, "
       "analyze_count int8, autoanalyze_count int8",
       produce_table_activity},
      {kNoOid, "pg_stat_user_indexes",
       "relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, "
       "idx_scan int8, idx_tup_read int8, idx_tup_fetch int8",
       produce_index_activity},
      {kNoOid, "pg_stat_database",
       "datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8, "
       "blks_read int8, blks_hit int8, deadlocks int8",
       produce_database_activity},
      upsert_statistics_view(),
  };
}

}  // namespace sw
