// What the catalog's views and commands need to know of the sessions. The engine implements it.
// Thread-safe.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/ids.h"

namespace sw {

// A row of pg_stat_activity. Times are wall_clock_us(), or zero for none.
struct SessionActivity {
  std::int32_t pid = 0;
  Oid database = 0;
  std::string user;
  std::string application_name;
  // Empty, and -1, unless the client came over TCP.
  std::string client_address;
  std::int32_t client_port = -1;
  // "active", "idle", "idle in transaction" or "idle in transaction (aborted)".
  std::string state;
  std::string query;
  TxnId txn = TxnId::kNone;
  std::int64_t session_start_us = 0;
  std::int64_t transaction_start_us = 0;
  std::int64_t query_start_us = 0;
  std::int64_t state_change_us = 0;
};

// A row of pg_settings.
struct SettingDescription {
  std::string name;
  // In `unit`, which may be empty.
  std::string value;
  std::string unit;
  std::string description;
  // "bool", "integer", "real", "string" or "enum".
  std::string type;
  // "user", "postmaster" or "internal".
  std::string context;
  // What RESET gives.
  std::string default_value;
  // What it is if nothing sets it.
  std::string built_in_value;
  // "default", "command line", "client" or "session".
  std::string source;
  // Of a number, in `unit`.
  std::string min_value;
  std::string max_value;
  // Of an enum.
  std::vector<std::string> choices;
};

// A row of pg_cursors.
struct CursorDescription {
  std::string name;
  std::string text;
  bool is_held = false;
  bool is_binary = false;
  bool scrolls = false;
};

// A row of pg_prepared_statements.
struct StatementDescription {
  std::string name;
  std::string text;
  std::vector<Oid> parameter_types;
};

// What the sessions of one database have done since the server started.
struct DatabaseActivity {
  std::uint64_t sessions = 0;
  std::uint64_t commits = 0;
  std::uint64_t rollbacks = 0;
  std::uint64_t deadlocks = 0;
  // Pages that were found in the buffer pool, and that had to be read.
  std::uint64_t page_hits = 0;
  std::uint64_t page_reads = 0;
};

class ServerActivity {
 public:
  virtual ~ServerActivity() = default;

  virtual std::vector<SessionActivity> sessions() const = 0;
  // These three are as session `pid`, which is the caller, has them.
  virtual std::vector<SettingDescription> settings_of(std::int32_t pid) const = 0;
  virtual std::vector<CursorDescription> cursors_of(std::int32_t pid) const = 0;
  virtual std::vector<StatementDescription> prepared_statements_of(std::int32_t pid) const = 0;
  virtual DatabaseActivity activity_of(Oid database) const = 0;
  // wall_clock_us()
  virtual std::int64_t start_us() const = 0;
};

}  // namespace sw
