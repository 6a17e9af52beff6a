// Counts of what has been done to a table, for statistics views and for deciding when to clean it.
#pragma once

#include <cstdint>

#include "base/latch.h"

namespace sw {

// Since the database was opened, rolled-back work included.
struct TableActivity {
  std::uint64_t inserted = 0;
  std::uint64_t updated = 0;
  std::uint64_t hot_updated = 0;
  std::uint64_t deleted = 0;
  // An estimate of the versions that cleanup has yet to remove.
  std::uint64_t garbage = 0;
  // Changes since the last cleanup, each of which may have cost a page its all-visible mark.
  std::uint64_t changes = 0;
  std::uint64_t cleanups = 0;

  std::uint64_t upserts_inserted = 0;
  std::uint64_t upserts_conflicted = 0;
  std::uint64_t prechecks_skipped = 0;
  std::uint64_t promises_retracted = 0;
  std::uint64_t upsert_retries = 0;
};

// Thread-safe. A statement counts on its own, and adds its totals once.
class ActivityCounters {
 public:
  void add(const TableActivity& more);
  TableActivity read() const;
  // Counts a cleanup, which has dealt with what `at_start` showed.
  void note_cleanup(const TableActivity& at_start);

 private:
  mutable Latch latch_;
  TableActivity totals_;
};

}  // namespace sw
