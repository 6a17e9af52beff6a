// The settings that a transaction carries into the storage engine, for its waits, its commit and
// the work on tables that is done in its name.
#pragma once

#include "base/byte_units.h"

namespace sw {

enum class Isolation { kReadCommitted, kRepeatableRead };
enum class UpsertMethod { kAuto, kLeafLock, kPromise };

struct TransactionSettings {
  bool synchronous_commit = true;
  // Zero means no limit.
  std::int64_t lock_timeout_ms = 0;
  std::int64_t deadlock_timeout_ms = 1000;

  // Fixed while the folder is open.
  bool autovacuum = true;
  std::int64_t maintenance_work_mem_bytes = 64 * kMiB;
  // Threads of an index build, beside the session's own.
  std::int64_t max_parallel_maintenance_workers = 2;
  // Zero keeps one snapshot for the whole scan, and a negative value changes it at every page.
  std::int64_t index_build_snapshot_interval_ms = 20;
  UpsertMethod upsert_method = UpsertMethod::kAuto;
};

}  // namespace sw
