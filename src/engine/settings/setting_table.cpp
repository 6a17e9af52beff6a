#include "engine/settings/setting_table.h"

#include <algorithm>

#include "engine/settings/date_style.h"
#include "engine/settings/setting_kinds.h"
#include "engine/settings/tuning_settings.h"
#include "types/datetime/time_zone.h"

namespace sw {
namespace {

using Values = SettingValues;
using SettingTable = std::vector<Setting>;

constexpr QuantityRange kTimeoutRange{SettingUnit::kMilliseconds};

Setting in_scope(SettingScope scope, Setting setting) {
  setting.scope = scope;
  return setting;
}

Setting at_start(Setting setting) { return in_scope(SettingScope::kAtStart, std::move(setting)); }

Setting reported(Setting setting) {
  setting.is_reported = true;
  return setting;
}

Setting for_superusers(Setting setting) {
  setting.needs_superuser = true;
  return setting;
}

// Gives an on-or-off setting further words for "on".
Setting with_levels(Setting setting, std::vector<std::string_view> levels) {
  setting.assign = [assign = setting.assign, levels = std::move(levels)](Values& values,
                                                                         std::string_view text) {
    assign(values, std::ranges::count(levels, lower_case(text)) != 0 ? "on" : text);
  };
  return setting;
}

template <typename Owner>
Setting isolation_setting(std::string_view name, IsolationLevel Owner::* field,
                          std::string_view description) {
  Setting setting = choice_setting(
      name, field, {"read uncommitted", "read committed", "repeatable read"}, description);
  setting.assign = [assign = setting.assign](Values& values, std::string_view text) {
    if (lower_case(text) == "serializable") throw unsupported("isolation level SERIALIZABLE");
    assign(values, text);
  };
  return setting;
}

Setting message_level_setting() {
  Setting setting = choice_setting("client_min_messages", &Values::client_min_messages,
                                   {"debug", "log", "info", "notice", "warning", "error"},
                                   "The lowest severity of message that is sent to the client.");
  setting.assign = [assign = setting.assign](Values& values, std::string_view text) {
    const bool has_level = text.size() == 6 && text.back() >= '1' && text.back() <= '5';
    assign(values, has_level ? text.substr(0, 5) : text);
  };
  return setting;
}

Setting client_encoding_setting() {
  Setting setting{
      .name = "client_encoding", .description = "The client's character set.", .type = "string"};
  setting.assign = [](Values& values, std::string_view text) {
    values.client_encoding = find_encoding(text);
  };
  setting.show = [](const Values& values) {
    return std::string(encoding_name(values.client_encoding));
  };
  return setting;
}

std::string any_text(std::string_view text) { return std::string(text); }

std::string known_time_zone(std::string_view text) {
  std::optional<std::string> name = TimeZone::canonical_setting(text);
  if (!name) throw invalid_setting_value("TimeZone", text);
  return *std::move(name);
}

std::string printable_name(std::string_view text) {
  constexpr std::size_t kMaxBytes = 63;
  std::string name(text.substr(0, kMaxBytes));
  std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
  return name;
}

// Changing it takes the catalog, and so is left to change_identity().
Setting identity_setting(std::string_view name, std::string Identity::* field,
                         std::string_view description) {
  Setting setting = string_setting(name, field, any_text, description);
  setting.assign = [=](Values& values, std::string_view text) {
    if (text == values.*field) return;
    throw SqlError(SqlState::kCantChangeRuntimeParam,
                   fmt::format("parameter \"{}\" can be set only within a session", name));
  };
  return setting;
}

SettingTable identity_settings() {
  return {
      reported(identity_setting("session_authorization", &Values::session_authorization,
                                "The session's user.")),
      identity_setting("role", &Values::role, "The role that the session acts as."),
      reported(in_scope(SettingScope::kNever,
                        switch_setting("is_superuser", &Values::is_superuser,
                                       "Whether the current role is a superuser."))),
      single_valued_setting("password_encryption", "scram-sha-256", {},
                            "How passwords are stored."),
  };
}

SettingTable server_settings() {
  return {
      at_start(quantity_setting("shared_buffers", &Values::shared_buffers_bytes,
                                {SettingUnit::kPages, 128, INT32_MAX / 2},
                                "The size of the buffer pool.")),
      at_start(quantity_setting("max_wal_size", &Values::max_wal_size_bytes,
                                {SettingUnit::kMegabytes, 2},
                                "The amount of WAL that triggers a checkpoint.")),
      at_start(quantity_setting("checkpoint_timeout", &Values::checkpoint_timeout_ms,
                                {SettingUnit::kSeconds, 1, 86'400},
                                "The longest time between checkpoints.")),
      at_start(quantity_setting("max_connections", &Values::max_connections,
                                {SettingUnit::kNone, 1, 262'143},
                                "The most sessions that can be open at once.")),
      at_start(quantity_setting(
          "superuser_reserved_connections", &Values::superuser_reserved_connections,
          {SettingUnit::kNone, 0, 262'143}, "The last sessions, which only superusers can open.")),
      at_start(quantity_setting("authentication_timeout", &Values::authentication_timeout_ms,
                                {SettingUnit::kSeconds, 1, 600},
                                "The time that a client has to log in.")),
      at_start(quantity_setting("max_notify_queue_size", &Values::max_notify_queue_size_bytes,
                                {SettingUnit::kKilobytes, 64},
                                "The memory of the notifications that wait for their listeners.")),
      at_start(quantity_setting("shared_plan_cache_size", &Values::shared_plan_cache_size_bytes,
                                {SettingUnit::kKilobytes},
                                "The memory of the plans that sessions share; 0 shares none.")),
      at_start(switch_setting("autovacuum", &Values::autovacuum,
                              "Removes dead rows in the background.")),
      for_superusers(
          quantity_setting("log_min_duration_statement", &Values::log_min_duration_statement_ms,
                           {SettingUnit::kMilliseconds, -1},
                           "Logs the statements that take at least this long; -1 logs none.")),
  };
}

SettingTable work_settings() {
  return {
      quantity_setting("work_mem", &Values::work_mem_bytes, {SettingUnit::kKilobytes, 64},
                       "The memory that a sort or a hash table uses before it spills."),
      quantity_setting("maintenance_work_mem", &Values::maintenance_work_mem_bytes,
                       {SettingUnit::kKilobytes, 1024},
                       "The memory that an index build uses before it spills."),
      quantity_setting("max_parallel_maintenance_workers",
                       &Values::max_parallel_maintenance_workers, {SettingUnit::kNone, 0, 1024},
                       "The threads of an index build, beside the session's own."),
      quantity_setting("index_build_snapshot_interval", &Values::index_build_snapshot_interval_ms,
                       {SettingUnit::kMilliseconds, -1},
                       "How often an index build replaces its snapshot; 0 never does, and -1 does "
                       "at every page."),
      choice_setting("upsert_method", &Values::upsert_method, {"auto", "leaf_lock", "promise"},
                     "How INSERT ... ON CONFLICT locks a value."),
      fraction_setting("pg_trgm.similarity_threshold", &Values::similarity_threshold,
                       "The least similarity for which % holds."),
      fraction_setting("pg_trgm.word_similarity_threshold", &Values::word_similarity_threshold,
                       "The least similarity for which <% and %> hold."),
      fraction_setting("pg_trgm.strict_word_similarity_threshold",
                       &Values::strict_word_similarity_threshold,
                       "The least similarity for which <<% and %>> hold."),
  };
}

SettingTable transaction_settings() {
  return {
      with_levels(switch_setting("synchronous_commit", &Values::synchronous_commit,
                                 "Acknowledges a commit only once it is durable."),
                  {"local", "remote_write", "remote_apply"}),
      isolation_setting("default_transaction_isolation", &Values::default_transaction_isolation,
                        "The isolation level of each new transaction."),
      reported(switch_setting("default_transaction_read_only",
                              &Values::default_transaction_read_only,
                              "Makes each new transaction read-only.")),
      switch_setting("default_transaction_deferrable", &Values::default_transaction_deferrable,
                     "Makes each new transaction deferrable."),
      in_scope(SettingScope::kTransaction,
               isolation_setting("transaction_isolation", &Values::transaction_isolation,
                                 "The isolation level of this transaction.")),
      in_scope(SettingScope::kTransaction,
               switch_setting("transaction_read_only", &Values::transaction_read_only,
                              "Whether this transaction is read-only.")),
      in_scope(SettingScope::kTransaction,
               switch_setting("transaction_deferrable", &Values::transaction_deferrable,
                              "Whether this transaction is deferrable, which matters only to "
                              "SERIALIZABLE.")),
  };
}

SettingTable timeout_settings() {
  return {
      quantity_setting("statement_timeout", &Values::statement_timeout_ms, kTimeoutRange,
                       "Cancels a statement that takes longer; 0 is no limit."),
      quantity_setting("transaction_timeout", &Values::transaction_timeout_ms, kTimeoutRange,
                       "Ends a session whose transaction lasts longer; 0 is no limit."),
      quantity_setting("lock_timeout", &Values::lock_timeout_ms, kTimeoutRange,
                       "Cancels a statement that waits longer for a lock; 0 is no limit."),
      quantity_setting("idle_in_transaction_session_timeout",
                       &Values::idle_in_transaction_session_timeout_ms, kTimeoutRange,
                       "Ends a session that idles longer in a transaction; 0 is no limit."),
      quantity_setting("idle_session_timeout", &Values::idle_session_timeout_ms, kTimeoutRange,
                       "Ends a session that idles longer outside a transaction; 0 is no limit."),
      for_superusers(quantity_setting(
          "deadlock_timeout", &Values::deadlock_timeout_ms, {SettingUnit::kMilliseconds, 1},
          "How long a wait lasts before it is checked for a deadlock.")),
  };
}

SettingTable planner_settings() {
  return {
      switch_setting("enable_seqscan", &Values::enable_seqscan, "Allows sequential scans."),
      switch_setting("enable_indexscan", &Values::enable_indexscan, "Allows index scans."),
      switch_setting("enable_indexonlyscan", &Values::enable_indexonlyscan,
                     "Allows index-only scans."),
      switch_setting("enable_bitmapscan", &Values::enable_bitmapscan, "Allows bitmap scans."),
      switch_setting("enable_tidscan", &Values::enable_tidscan, "Allows TID scans."),
      switch_setting("enable_sort", &Values::enable_sort, "Allows explicit sorts."),
      switch_setting("enable_hashagg", &Values::enable_hashagg, "Allows hashed aggregation."),
      switch_setting("enable_hashjoin", &Values::enable_hashjoin, "Allows hash joins."),
      switch_setting("enable_mergejoin", &Values::enable_mergejoin, "Allows merge joins."),
      switch_setting("enable_nestloop", &Values::enable_nestloop, "Allows nested-loop joins."),
  };
}

SettingTable client_settings() {
  return {
      reported(string_setting("application_name", &Values::application_name, printable_name,
                              "The name under which the session is listed.")),
      string_setting("search_path", &Values::search_path, any_text,
                     "The schemas in which unqualified names are looked up."),
      string_setting("default_text_search_config", &Values::default_text_search_config, any_text,
                     "The configuration that text search uses when it is given none."),
      for_superusers(
          choice_setting("session_replication_role", &Values::session_replication_role,
                         {"origin", "replica", "local"},
                         "Decides which triggers fire. A replica enforces no foreign key.")),
      reported(string_setting("TimeZone", &Values::time_zone, known_time_zone,
                              "The time zone in which timestamps are read and shown.")),
      reported(date_style_setting()),
      reported(choice_setting("IntervalStyle", &Values::interval_style,
                              {"postgres", "postgres_verbose", "sql_standard", "iso_8601"},
                              "How intervals are shown.")),
      quantity_setting("extra_float_digits", &Values::extra_float_digits,
                       {SettingUnit::kNone, -15, 3},
                       "Above 0, floats are shown exactly; otherwise with fewer digits."),
      reported(client_encoding_setting()),
      message_level_setting(),
  };
}

// What drivers and dumps set, though Sapwood has only one way to behave.
SettingTable compatibility_settings() {
  return {
      reported(single_valued_setting("standard_conforming_strings", "on", {"true", "yes", "1"},
                                     "Backslashes in plain string literals are ordinary.")),
      single_valued_setting("bytea_output", "hex", {}, "How bytea values are shown."),
      single_valued_setting("lc_monetary", "C", {"POSIX", "C.UTF-8", "C.utf8"},
                            "How money is read and shown."),
      single_valued_setting("xmloption", "content", {}, "How XML would be read."),
      single_valued_setting("default_tablespace", "", {"pg_default"}, "Where relations go."),
      single_valued_setting("default_table_access_method", "heap", {}, "How tables are stored."),
      single_valued_setting("default_with_oids", "off", {"false"}, "Rows have no OIDs."),
      idle_switch("row_security", "Has no effect, as there are no row policies."),
      switch_setting("check_function_bodies", &Values::check_function_bodies,
                     "Checks the body of a routine when it is created."),
      idle_switch("synchronize_seqscans", "Has no effect, as scans always start at the front."),
      idle_switch("escape_string_warning", "Has no effect, as strings conform to the standard."),
  };
}

SettingTable fixed_settings() {
  return {
      reported(constant_setting("server_version", "15.0", "The PostgreSQL dialect spoken.")),
      constant_setting("server_version_num", "150000", "The dialect's version, as a number."),
      reported(constant_setting("server_encoding", "UTF8", "The character set of all text.")),
      reported(constant_setting("integer_datetimes", "on", "Times count microseconds.")),
      reported(constant_setting("in_hot_standby", "off", "Whether this is a replica.")),
      constant_setting("lc_collate", "C", "Text sorts by code point."),
      constant_setting("lc_ctype", "C.UTF-8", "Case follows Unicode."),
      constant_setting("block_size", "8192", "The size of a page."),
      constant_setting("max_identifier_length", "63", "The most bytes in a name."),
      constant_setting("max_index_keys", "32", "The most columns in an index."),
      constant_setting("data_checksums", "on", "Every page has a checksum."),
      constant_setting("fsync", "on", "Writes are always synced."),
  };
}

}  // namespace

std::vector<Setting> make_setting_table() {
  SettingTable table;
  for (const auto group : {server_settings, identity_settings, work_settings, transaction_settings,
                           timeout_settings, planner_settings, tuning_settings, client_settings,
                           compatibility_settings, fixed_settings}) {
    std::ranges::move(group(), std::back_inserter(table));
  }
  return table;
}

}  // namespace sw
