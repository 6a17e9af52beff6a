// A replica enforces no foreign key, and fires only the triggers that were enabled for it.
enum class ReplicationRole : std::uint8_t { kOrigin, kReplica, kLocal };

// The settings that any work on SQL objects needs, whether a session's or the server's own.
#pragma once

#include <string>

#include "txn/transaction_settings.h"
#include "types/format_settings.h"

namespace sw {

struct QuerySettings : TransactionSettings, FormatSettings {
  std::string search_path = "\"$user\", public";
  std::int64_t work_mem_bytes = 4 * kMiB;
  ReplicationRole session_replication_role = ReplicationRole::kOrigin;
};

}  // namespace sw
