// Every setting's value: those that lower layers read, and those that only sessions know of.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "base/settings.h"
#include "types/encoding.h"

namespace sw {

// Starts afresh with each transaction.
struct TransactionMode {
  Isolation transaction_isolation = Isolation::kReadCommitted;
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
};

struct SettingValues : Settings, TransactionMode, Identity {
  std::int64_t superuser_reserved_connections = 3;
  std::int64_t authentication_timeout_ms = 60'000;
  std::int64_t max_notify_queue_size_bytes = 256 * kMiB;
  std::int64_t shared_plan_cache_size_bytes = 64 * kMiB;

  Encoding client_encoding = Encoding::kUtf8;
  bool default_transaction_deferrable = false;
  std::int64_t transaction_timeout_ms = 0;
  std::int64_t idle_session_timeout_ms = 0;

  // Settings that are kept as text and differ from their default, by name. Among them are those
  // that applications invent, whose names have a dot.
  std::map<std::string, std::string, std::less<>> text_values;
};

}  // namespace sw
