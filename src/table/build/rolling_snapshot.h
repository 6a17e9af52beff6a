// A snapshot that is replaced as it ages, so that a long build does not hold back cleanup.
// Not thread-safe.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "base/clock.h"
#include "txn/transaction.h"

namespace sw {

// The snapshots that all of a build's threads have let go.
struct SnapshotTally {
  std::mutex mutex;
  std::uint64_t count = 0;
  std::int64_t longest_ms = 0;
};

class RollingSnapshot {
 public:
  RollingSnapshot(Transaction& txn, SnapshotTally& tally)
      : txn_(txn), tally_(tally), interval_ms_(txn.settings().index_build_snapshot_interval_ms) {}
  RollingSnapshot(const RollingSnapshot&) = delete;
  RollingSnapshot& operator=(const RollingSnapshot&) = delete;
  ~RollingSnapshot() { release(); }

  // Call it only between pages: rows read under the previous snapshot may be gone afterwards.
  const Snapshot& current() {
    const std::int64_t now_ms = monotonic_ms();
    if (interval_ms_ != 0 && now_ms - taken_ms_ >= interval_ms_) release();
    if (!snapshot_) {
      snapshot_.emplace(txn_, Snapshot::Age::kLatest);
      taken_ms_ = now_ms;
    }
    return *snapshot_;
  }

  // Before slow work that needs no snapshot. Call it only between pages.
  void pause() {
    if (interval_ms_ != 0) release();
  }

  void release() {
    if (!snapshot_) return;
    snapshot_.reset();
    const std::scoped_lock lock(tally_.mutex);
    ++tally_.count;
    tally_.longest_ms = std::max(tally_.longest_ms, monotonic_ms() - taken_ms_);
  }

 private:
  Transaction& txn_;
  SnapshotTally& tally_;
  const std::int64_t interval_ms_;
  std::optional<Snapshot> snapshot_;
  std::int64_t taken_ms_ = 0;
};

}  // namespace sw
