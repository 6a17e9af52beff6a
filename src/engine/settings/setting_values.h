// Every setting's value. Each session has its own copy. A lower layer declares the settings that it
// reads in a base of this, so that a new one rebuilds no layer beneath. Names are PostgreSQL's,
// with the unit added.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "base/sql_error.h"
#include "planner/planner_settings.h"
#include "storage/storage_settings.h"
#include "types/encoding.h"

namespace sw {

// As it was asked for. READ UNCOMMITTED behaves as READ COMMITTED does.
enum class IsolationLevel { kReadUncommitted, kReadCommitted, kRepeatableRead };

inline Isolation behaviour_of(IsolationLevel level) {
  return level == IsolationLevel::kRepeatableRead ? Isolation::kRepeatableRead
                                                  : Isolation::kReadCommitted;
}

// Starts afresh with each transaction.
struct TransactionMode {
  IsolationLevel transaction_isolation = IsolationLevel::kReadCommitted;
  bool transaction_read_only = false;
  bool transaction_deferrable = false;
};

// The value of the setting "role" until SET ROLE.
inline constexpr std::string_view kNoRoleName = "none";

// Whom the session acts as. The names and the flag are as they were when it was chosen.
struct Identity {
  Oid session_role = 0;
  Oid current_role = 0;
  std::string session_authorization;
  std::string role{kNoRoleName};
  bool is_superuser = false;
  // Set while one role's code runs in another's session, whose own roles it must not take up.
  bool is_confined = false;
};

struct SettingValues : StorageSettings, PlannerSettings, TransactionMode, Identity {
  std::int64_t max_connections = 100;
  std::int64_t superuser_reserved_connections = 3;
  std::int64_t authentication_timeout_ms = 60'000;
  std::int64_t max_notify_queue_size_bytes = 256 * kMiB;
  std::int64_t shared_plan_cache_size_bytes = 64 * kMiB;

  bool check_function_bodies = true;

  Encoding client_encoding = Encoding::kUtf8;
  std::string application_name;
  Severity client_min_messages = Severity::kNotice;
  // Negative logs nothing.
  std::int64_t log_min_duration_statement_ms = -1;

  IsolationLevel default_transaction_isolation = IsolationLevel::kReadCommitted;
  bool default_transaction_read_only = false;
  bool default_transaction_deferrable = false;

  // Those of pg_trgm.
  double similarity_threshold = 0.3;
  double word_similarity_threshold = 0.6;
  double strict_word_similarity_threshold = 0.5;

  // Zero means no limit.
  std::int64_t statement_timeout_ms = 0;
  std::int64_t transaction_timeout_ms = 0;
  std::int64_t idle_in_transaction_session_timeout_ms = 0;
  std::int64_t idle_session_timeout_ms = 0;

  // Settings that are kept as text and differ from their default, by name. Among them are those
  // that applications invent, whose names have a dot.
  std::map<std::string, std::string, std::less<>> text_values;
};

}  // namespace sw
