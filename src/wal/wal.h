// The writing end of the log. Thread-safe.
//
// Records gather in memory. The first thread to need them durable leads a flush of all that have
// gathered; those who come meanwhile sleep, and one of them leads the next. Each sleeper is woken
// once: when its records are durable, or to lead.
//
// Invariant: a record is accepted only once the disk has room for it, so a flush that fails has met
// a real fault. That stops the process.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "base/latch.h"
#include "wal/log_batch.h"
#include "wal/log_throttle.h"
#include "wal/segment_store.h"
#include "wal/segment_writer.h"

namespace sw {

class Wal {
 public:
  // Continues a log that is durable up to the start of `epoch`. `on_growth` is called, with no
  // latch of the log's held, each time the log has grown by about a megabyte.
  Wal(SegmentStore& segments, Epoch epoch, std::function<void()> on_growth);

  // Returns the LSN of the record's end. If it throws (53100), nothing was appended.
  Lsn append(RecordKind kind, TxnId txn, Bytes payload);
  // Returns once the log is durable through `lsn`, or through its end if that comes first.
  void flush(Lsn lsn);

  Lsn end() const { return end_.load(std::memory_order_acquire); }
  Lsn durable() const { return durable_.load(std::memory_order_acquire); }

  // Creates the next segment before an append has to.
  void reserve_ahead();
  // Only a later flush shows that the last one was complete, and so tells damage to it from a torn
  // write. This adds one if records have come before the previous call, and none since.
  // For one thread.
  void vouch_if_idle();

  LogThrottle& throttle() { return throttle_; }

 private:
  enum Verdict : std::uint32_t { kWaiting, kDurable, kLead };
  struct Waiter {
    Lsn lsn;
    std::atomic<std::uint32_t> verdict{kWaiting};
    Waiter* next = nullptr;
  };

  // A record's place in the log, and in the batch that will take it there.
  struct Claim {
    LogBatch& batch;
    std::span<char> room;
    Lsn start;

    Lsn end() const { return Lsn{raw(start) + room.size()}; }
  };

  Claim wait_for_room(std::size_t bytes);
  // Requires the append latch.
  Claim claim(std::size_t bytes);
  void fill(const Claim& claim, const LogRecord& record) const;
  void reserve(std::uint64_t position);
  bool wait_for_turn(Lsn lsn);
  void write_pending();
  void wake_waiters();

  SegmentStore& segments_;
  const std::uint64_t epoch_;
  const std::function<void()> on_growth_;
  const int growth_step_bits_;

  LogThrottle throttle_;
  // Where the log ended at the last call of vouch_if_idle(), and after the last that added to it.
  Lsn last_seen_end_;
  Lsn vouched_end_;

  // One gathers records while the other is written.
  std::array<LogBatch, 2> batches_;

  alignas(64) Latch append_latch_;
  std::size_t gathering_ = 0;
  std::atomic<Lsn> end_;
  // Segments exist up to this position.
  std::uint64_t reserved_end_;

  alignas(64) Latch flush_latch_;
  bool has_leader_ = false;
  Waiter* waiters_ = nullptr;
  std::atomic<Lsn> durable_;

  // The leader's alone.
  SegmentWriter writer_;
};

}  // namespace sw
