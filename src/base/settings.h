// The current value of every setting. Each session has its own copy; the engine parses, shows and
// rolls back changes to it. Names are PostgreSQL's, with the unit added.
#pragma once

#include <cstdint>
#include <string>

#include "base/sql_error.h"

namespace sw {

inline constexpr std::int64_t kKiB = 1024;
inline constexpr std::int64_t kMiB = 1024 * kKiB;
inline constexpr std::int64_t kGiB = 1024 * kMiB;

enum class Isolation { kReadCommitted, kRepeatableRead };
enum class UpsertMethod { kAuto, kLeafLock, kPromise };

struct Settings {
  // Fixed while the database is open.
  std::int64_t shared_buffers_bytes = 128 * kMiB;
  std::int64_t max_wal_size_bytes = kGiB;
  std::int64_t checkpoint_timeout_ms = 300'000;
  std::int64_t max_connections = 100;
  bool autovacuum = true;

  std::int64_t work_mem_bytes = 4 * kMiB;
  std::int64_t maintenance_work_mem_bytes = 64 * kMiB;
  // Threads of an index build, beside the session's own.
  std::int64_t max_parallel_maintenance_workers = 2;
  // Zero keeps one snapshot for the whole scan, and a negative value changes it at every page.
  std::int64_t index_build_snapshot_interval_ms = 20;
  UpsertMethod upsert_method = UpsertMethod::kAuto;

  bool synchronous_commit = true;
  Isolation default_transaction_isolation = Isolation::kReadCommitted;
  bool default_transaction_read_only = false;

  // Zero means no limit.
  std::int64_t statement_timeout_ms = 0;
  std::int64_t lock_timeout_ms = 0;
  std::int64_t idle_in_transaction_session_timeout_ms = 0;
  std::int64_t deadlock_timeout_ms = 1000;

  bool enable_seqscan = true;
  bool enable_indexscan = true;
  bool enable_indexonlyscan = true;
  bool enable_bitmapscan = true;
  bool enable_tidscan = true;
  bool enable_sort = true;
  bool enable_hashagg = true;
  bool enable_hashjoin = true;
  bool enable_mergejoin = true;
  bool enable_nestloop = true;

  std::string search_path = "\"$user\", public";
  std::string time_zone = "UTC";
  std::string application_name;
  std::int64_t extra_float_digits = 1;
  Severity client_min_messages = Severity::kNotice;
  // Negative logs nothing.
  std::int64_t log_min_duration_statement_ms = -1;
};

}  // namespace sw
