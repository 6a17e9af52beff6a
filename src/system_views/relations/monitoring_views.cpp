// A figure that Sapwood does not count is NULL, never a made-up zero.
#include "catalog/build_registry.h"
#include "catalog/server_activity.h"
#include "system_views/relations/relations.h"
#include "txn/transaction_manager.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// The type xid has 32 bits.
std::optional<std::uint32_t> xid_of(TxnId txn) {
  return only_if(txn != TxnId::kNone, static_cast<std::uint32_t>(raw(txn)));
}

std::optional<std::string> database_name_of(const SystemRows& rows, Oid oid) {
  const DatabasePtr database = rows.catalog().find<DatabaseEntry>(oid);
  if (database == nullptr) return std::nullopt;
  return database->name;
}

constexpr std::string_view kTransactionLockType = "transactionid";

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

// Requires, to mean anything: the session is blocked.
std::string_view awaited_lock_type(LockManager& locks, std::int32_t pid) {
  const std::optional<LockTag> tag = locks.requested_by(pid);
  return tag ? lock_type_name(tag->kind) : kTransactionLockType;
}

void add_session_row(SystemRows& rows, const SessionActivity& session) {
  const RolePtr role = rows.catalog().find_role(session.user);
  const Oid role_oid = role == nullptr ? kNoOid : role->oid;
  TransactionManager& txns = rows.session().transaction().manager();
  const TxnId xmin = txns.snapshot_xmin_of(session.pid).value_or(TxnId::kNone);
  const bool is_shown = may_observe(rows.session(), role_oid);
  const auto time = [&](std::int64_t wall_us) { return timestamp_of(is_shown ? wall_us : 0); };
  const bool is_blocked = !txns.locks().blocking_pids(session.pid).empty();
  const bool is_idle = session.state != "active";
  const bool shows_wait = is_shown && (is_blocked || is_idle);
  const bool has_address = is_shown && !session.client_address.empty();
  rows.add(
      {{"datid", session.database},
       {"datname", database_name_of(rows, session.database)},
       {"pid", session.pid},
       {"usesysid", role_oid},
       {"usename", session.user},
       {"application_name", session.application_name},
       {"client_addr", has_address ? find_builtin_type(type_oid::kInet)
                                         ->parse_text(session.client_address, {}, rows.arena())
                                   : Value()},
       {"client_port", only_if(is_shown, session.client_port)},
       {"backend_start", time(session.session_start_us)},
       {"xact_start", time(session.transaction_start_us)},
       {"query_start", time(session.query_start_us)},
       {"state_change", time(session.state_change_us)},
       {"wait_event_type", only_if(shows_wait, is_idle ? "Client" : "Lock")},
       {"wait_event",
        only_if(shows_wait, is_idle ? "ClientRead" : awaited_lock_type(txns.locks(), session.pid))},
       {"state", only_if(is_shown, session.state)},
       {"backend_xid", xid_of(session.txn)},
       {"backend_xmin", xid_of(xmin)},
       {"query", is_shown ? session.query : "<insufficient privilege>"}});
}

void produce_activity(SystemRows& rows) {
  for (const SessionActivity& session : rows.session().catalog().activity().sessions()) {
    add_session_row(rows, session);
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

void produce_locks(SystemRows& rows) {
  LockManager& locks = rows.session().transaction().manager().locks();
  for (const TransactionLockStatus& lock : locks.list_transaction_locks()) {
    rows.add({{"locktype", kTransactionLockType},
              {"transactionid", xid_of(lock.txn)},
              {"pid", lock.pid},
              {"mode", to_string(lock.granted ? LockMode::kExclusive : LockMode::kShare)},
              {"granted", lock.granted}});
  }
  for (const LockStatus& lock : locks.list_locks()) {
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
              {"source", setting.source},
              {"min_val", only_if(!setting.min_value.empty(), setting.min_value)},
              {"max_val", only_if(!setting.max_value.empty(), setting.max_value)},
              {"enumvals", rows.texts(setting.choices)},
              {"boot_val", setting.built_in_value},
              {"reset_val", setting.default_value}});
  }
}

}  // namespace

std::vector<SystemRelation> monitoring_views() {
  return {
      {kNoOid, "pg_stat_activity",
       "datid oid, datname name, pid int4, leader_pid int4, usesysid oid, usename name, "
       "application_name text, client_addr inet, client_hostname text, client_port int4, "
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
  };
}

}  // namespace sw
