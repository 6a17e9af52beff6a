// Every setting's value: those that lower layers read, and those that only sessions know of.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/settings.h"

namespace sw {

// Starts afresh with each transaction.
struct TransactionMode {
  Isolation transaction_isolation = Isolation::kReadCommitted;
  bool transaction_read_only = false;
  bool transaction_deferrable = false;
};

struct SettingValues : Settings, TransactionMode {
  bool default_transaction_deferrable = false;
  std::int64_t idle_session_timeout_ms = 0;
  std::string session_authorization;

  // Settings that are kept as text and differ from their default, by name. Among them are those
  // that applications invent, whose names have a dot.
  std::map<std::string, std::string, std::less<>> text_values;
};

}  // namespace sw
