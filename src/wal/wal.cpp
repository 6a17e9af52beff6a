#include "wal/wal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <utility>

#include "base/check.h"
#include "base/futex.h"
#include "base/injection.h"
#include "base/sql_error.h"
#include "base/varint.h"

namespace sw {
namespace {

// Past this, an appender waits for the disk.
constexpr std::size_t kMaxPendingBytes = std::size_t{4} << 20;
constexpr std::uint64_t kGrowthStepBytes = std::uint64_t{1} << 20;
// The largest record and a flush mark may come on top. Only what is used takes memory.
constexpr std::size_t kBatchCapacityBytes = kMaxPendingBytes + kMaxRecordPayloadBytes + kBlockBytes;

std::size_t stored_bytes(const LogRecord& record) {
  return kRecordHeaderBytes + 1 + varint_bytes(raw(record.txn)) + record.payload.size();
}

}  // namespace

Wal::Wal(SegmentStore& segments, Epoch epoch, std::function<void()> on_growth)
    : segments_(segments),
      epoch_(epoch.number),
      on_growth_(std::move(on_growth)),
      growth_step_bits_(
          std::countr_zero(std::min(kGrowthStepBytes, segments.identity().segment_bytes))),
      last_seen_end_(epoch.start),
      vouched_end_(epoch.start),
      batches_{LogBatch(kBatchCapacityBytes), LogBatch(kBatchCapacityBytes)},
      end_(epoch.start),
      reserved_end_(raw(epoch.start)),
      durable_(epoch.start),
      writer_(segments, epoch.start) {}

Lsn Wal::append(RecordKind kind, TxnId txn, Bytes payload) {
  if (payload.size() > kMaxRecordPayloadBytes) {
    throw SqlError(SqlState::kProgramLimitExceeded, "oversized WAL record")
        .detail(fmt::format("It takes {} bytes; the limit is {}.", payload.size(),
                            kMaxRecordPayloadBytes));
  }
  const LogRecord record{kind, txn, payload};
  // Other records are small, and may be logged under a mutex that a checkpoint takes.
  if (kind == RecordKind::kPageChanges) throttle_.admit(end());

  const Claim place = wait_for_room(stored_bytes(record));
  injection_point("wal.append.claimed");
  fill(place, record);
  if ((raw(place.start) ^ raw(place.end())) >> growth_step_bits_ != 0) on_growth_();
  return place.end();
}

Wal::Claim Wal::wait_for_room(std::size_t bytes) {
  while (true) {
    std::unique_lock lock(append_latch_);
    const Lsn start = end();
    const std::uint64_t needed_end = raw(start) + bytes + kFlushMarkBytes;
    if (needed_end > reserved_end_) {
      lock.unlock();
      reserve(needed_end);
    } else if (batches_[gathering_].size() > kMaxPendingBytes) {
      lock.unlock();
      flush(start);
    } else {
      return claim(bytes);
    }
  }
}

Wal::Claim Wal::claim(std::size_t bytes) {
  LogBatch& batch = batches_[gathering_];
  const Claim place{batch, batch.claim(bytes), end()};
  end_.store(place.end(), std::memory_order_release);
  return place;
}

void Wal::fill(const Claim& claim, const LogRecord& record) const {
  char* const out = claim.room.data();
  store(out, static_cast<std::uint32_t>(claim.room.size() - kRecordHeaderBytes));
  store(out + 4, record_checksum(record, claim.start, epoch_, segments_.identity().system_id));
  store(out + kRecordHeaderBytes, record.kind);
  record.payload.copy(put_varint(out + kRecordHeaderBytes + 1, raw(record.txn)),
                      record.payload.size());
  claim.batch.note_filled();
}

void Wal::reserve_ahead() { reserve(raw(end()) + segments_.identity().segment_bytes / 2); }

void Wal::vouch_if_idle() {
  const Lsn now = end();
  if (std::exchange(last_seen_end_, now) != now || now == vouched_end_ || now != durable()) return;
  std::array<char, sizeof(Lsn)> payload;
  store(payload.data(), now);
  const Lsn mark_end = append(RecordKind::kFlushMark, TxnId::kNone, {payload.data(), sizeof(Lsn)});
  flush(mark_end);
  // If the log ends anywhere else, others have added records meanwhile.
  vouched_end_ = Lsn{raw(mark_end) + kFlushMarkBytes};
}

void Wal::reserve(std::uint64_t position) {
  std::unique_lock lock(append_latch_);
  while (reserved_end_ < position) {
    const std::uint64_t from = reserved_end_;
    lock.unlock();
    segments_.ensure(segments_.segment_of(from));
    lock.lock();
    reserved_end_ = std::max(reserved_end_, from + segments_.bytes_left_in_segment(from));
  }
}

void Wal::flush(Lsn lsn) {
  if (lsn <= durable() || !wait_for_turn(std::min(lsn, end()))) return;
  try {
    write_pending();
  } catch (const std::exception& error) {
    panic(error.what());
  }
  wake_waiters();
}

// Returns true to the new leader, and false if another's flush has covered `lsn`.
bool Wal::wait_for_turn(Lsn lsn) {
  Waiter self{lsn};
  {
    const std::scoped_lock lock(flush_latch_);
    if (lsn <= durable()) return false;
    if (!has_leader_) {
      has_leader_ = true;
      return true;
    }
    self.next = waiters_;
    waiters_ = &self;
  }
  injection_point("wal.flush.queued");
  while (self.verdict.load(std::memory_order_acquire) == kWaiting) {
    futex_wait(self.verdict, kWaiting);
  }
  return self.verdict.load() == kLead;
}

void Wal::write_pending() {
  std::array<char, sizeof(Lsn)> already_durable;
  store(already_durable.data(), durable());
  const LogRecord mark{RecordKind::kFlushMark, TxnId::kNone, {already_durable.data(), sizeof(Lsn)}};

  std::unique_lock lock(append_latch_);
  // There is room for the mark: a record precedes it, and reserved that too.
  const Claim place = claim(stored_bytes(mark));
  gathering_ = 1 - gathering_;
  lock.unlock();
  fill(place, mark);

  injection_point("wal.flush.before_write");
  writer_.append(place.batch.take());
  durable_.store(place.end(), std::memory_order_release);
}

void Wal::wake_waiters() {
  Waiter* satisfied = nullptr;
  Waiter* leader = nullptr;
  {
    const std::scoped_lock lock(flush_latch_);
    // The list runs from the newest to the oldest, and so `satisfied` from the oldest.
    for (Waiter** link = &waiters_; *link != nullptr;) {
      Waiter* waiter = *link;
      if (waiter->lsn <= durable()) {
        *link = waiter->next;
        waiter->next = satisfied;
        satisfied = waiter;
      } else {
        link = &waiter->next;
      }
    }
    leader = waiters_;
    if (leader != nullptr) waiters_ = leader->next;
    has_leader_ = leader != nullptr;
  }

  // A waiter may be gone as soon as it has its verdict. Waking its address then does no harm.
  const auto wake = [](Waiter& waiter, Verdict verdict) {
    waiter.verdict.store(verdict, std::memory_order_release);
    futex_wake_one(waiter.verdict);
  };
  if (leader != nullptr) wake(*leader, kLead);
  while (satisfied != nullptr) wake(*std::exchange(satisfied, satisfied->next), kDurable);
}

}  // namespace sw
