// A snapshot that is replaced as it ages, so that a long build does not hold back cleanup.
// Not thread-safe.
#pragma once

#include <optional>

#include "base/clock.h"
#include "txn/transaction.h"

namespace sw {

class RollingSnapshot {
 public:
  explicit RollingSnapshot(Transaction& txn)
      : txn_(txn), interval_ms_(txn.settings().index_build_snapshot_interval_ms) {}

  // Call it only between pages: rows read under the previous snapshot may be gone afterwards.
  const Snapshot& current() {
    const std::int64_t now_ms = monotonic_ms();
    if (!snapshot_ || (interval_ms_ != 0 && now_ms - taken_ms_ >= interval_ms_)) {
      snapshot_.emplace(txn_, Snapshot::Age::kLatest);
      taken_ms_ = now_ms;
      ++taken_count_;
    }
    return *snapshot_;
  }

  void release() { snapshot_.reset(); }
  std::uint64_t taken_count() const { return taken_count_; }

 private:
  Transaction& txn_;
  const std::int64_t interval_ms_;
  std::optional<Snapshot> snapshot_;
  std::int64_t taken_ms_ = 0;
  std::uint64_t taken_count_ = 0;
};

}  // namespace sw
