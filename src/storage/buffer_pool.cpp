#include "storage/buffer_pool.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>
#include <optional>
#include <thread>

#include "base/injection.h"
#include "base/scope_exit.h"
#include "base/sql_error.h"
#include "storage/evictor.h"
#include "storage/frame_table.h"
#include "storage/page_counts.h"
#include "wal/wal.h"

namespace sw {
namespace {

constexpr std::size_t kMaxReadAheadPages = 32;
// Every kind of page has had one layout so far.
constexpr std::uint8_t kNewestPageVersion = 1;

// Why the bytes that `file` has for a page must not be used, if so. Null stands for none at all.
std::optional<SqlError> find_defect(const char* data, const DataFile& file, PageNo page,
                                    Lsn log_end) {
  const auto invalid = [&](const char* reason) {
    return corrupted(fmt::format("invalid page in block {} of relation \"{}\"", page, file.label()))
        .detail(reason);
  };
  if (data == nullptr) return invalid("The file is too short.");
  if (!is_page_intact(data, {file.id(), page})) return invalid("Its checksum does not match.");
  if (file.persistence() == Persistence::kLogged && page_lsn(data) > log_end) {
    return invalid("It is newer than the end of the WAL.");
  }
  if (const auto version = load<std::uint8_t>(data + kPageVersionOffset);
      version > kNewestPageVersion) {
    return unsupported(fmt::format("format version {} of block {} of relation \"{}\"", version,
                                   page, file.label()));
  }
  return std::nullopt;
}

Frame* require_present(Frame* frame, const DataFile& file, PageNo page) {
  if (frame != nullptr) [[likely]] {
    return frame;
  }
  throw corrupted(fmt::format("block {} is past the end of relation \"{}\"", page, file.label()));
}

Frame* share_frame_of_zeros() {
  static std::array<char, kPageBytes> zeros{};
  static Frame frame{.data = zeros.data(), .page = kNoPage};
  frame.latch.lock_shared();
  return &frame;
}

// Frames that have been assigned consecutive pages, and wait for their bytes. Those that are still
// here at the end did not get them, and are freed.
class LoadingRun {
 public:
  explicit LoadingRun(FrameTable& table) : table_(table) {}
  LoadingRun(const LoadingRun&) = delete;
  LoadingRun& operator=(const LoadingRun&) = delete;
  ~LoadingRun() {
    for (std::size_t i = 0; i < size_; ++i) {
      if (frames_[i] != nullptr) table_.free(*take(i));
    }
  }

  // False if the page has a frame already, or has just been cut off.
  bool add(Frame& claimed, DataFile& file, PageNo page) {
    if (!table_.assign(claimed, file, page)) {
      table_.free(claimed);
      return false;
    }
    // A truncation lowers the count and then looks for frames. This goes in the opposite order, so
    // one of the two sees the other.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if (page >= file.page_count()) {
      claimed.end_change();
      table_.free(claimed);
      return false;
    }
    frames_[size_] = &claimed;
    buffers_[size_++] = claimed.data;
    return true;
  }

  std::size_t size() const { return size_; }
  std::span<char* const> buffers() const { return {buffers_.data(), size_}; }

  Frame* take(std::size_t index) {
    frames_[index]->end_change();
    return std::exchange(frames_[index], nullptr);
  }

 private:
  FrameTable& table_;
  std::array<Frame*, kMaxReadAheadPages> frames_;
  std::array<char*, kMaxReadAheadPages> buffers_;
  std::size_t size_ = 0;
};

}  // namespace

BufferPool::BufferPool(FrameTable& frames, Evictor& evictor, Wal& wal)
    : frames_(frames), evictor_(evictor), wal_(wal) {}

std::size_t BufferPool::frame_count() const { return frames_.size(); }

template <LatchMode Mode>
Frame* BufferPool::acquire(DataFile& file, PageNo page, Access access) {
  Frame* frame = frames_.latch<Mode>(file, page);
  if (frame != nullptr) ++this_thread_page_counts.hits;
  while (frame == nullptr) [[unlikely]] {
    if (page >= file.page_count()) return nullptr;
    frame = load(file, page, access);
    if (frame != nullptr && Mode == LatchMode::kExclusive) break;
    if (frame != nullptr) frame->latch.unlock();
    frame = frames_.latch<Mode>(file, page);
  }
  if (access == Access::kRandom || !evictor_.is_too_large_to_cache(file)) frame->touch();
  return frame;
}

ReadGuard BufferPool::read(DataFile& file, PageNo page, Access access) {
  return ReadGuard(require_present(acquire<LatchMode::kShared>(file, page, access), file, page));
}

WriteGuard BufferPool::write(DataFile& file, PageNo page, Access access) {
  return WriteGuard(
      require_present(acquire<LatchMode::kExclusive>(file, page, access), file, page));
}

ReadGuard BufferPool::read_or_zeros(DataFile& file, PageNo page, Access access) {
  Frame* frame = acquire<LatchMode::kShared>(file, page, access);
  return ReadGuard(frame != nullptr ? frame : share_frame_of_zeros());
}

WriteGuard BufferPool::write_if_present(DataFile& file, PageNo page, Access access) {
  return WriteGuard(acquire<LatchMode::kExclusive>(file, page, access));
}

WriteGuard BufferPool::try_write(DataFile& file, PageNo page) {
  const FrameNo number = file.pages_.frame_of(page);
  if (number == kNoFrame) return WriteGuard(load(file, page, Access::kRandom));
  Frame& frame = frames_[number];
  if (!frame.latch.try_lock()) return {};
  WriteGuard guard(&frame);
  if (!frame.holds(file, page)) return {};
  frame.touch();
  return guard;
}

std::optional<OptimisticRead> BufferPool::peek(DataFile& file, PageNo page) {
  const FrameNo number = file.pages_.frame_of(page);
  if (number == kNoFrame) return std::nullopt;
  Frame& frame = frames_[number];
  const std::uint32_t version = frame.version.load(std::memory_order_acquire);
  if (version % 2 != 0 || !frame.holds(file, page)) return std::nullopt;
  frame.touch();
  return OptimisticRead(frame, version);
}

const char* BufferPool::address_of(const DataFile& file, PageNo page) const {
  const FrameNo number = file.pages_.frame_of(page);
  if (number == kNoFrame) return nullptr;
  __builtin_prefetch(&frames_[number]);
  return frames_.memory_of(number);
}

WriteGuard BufferPool::extend(DataFile& file) {
  Frame& frame = evictor_.claim();
  ScopeExit give_back([&] { frames_.free(frame); });
  std::memset(frame.data, 0, kPageBytes);

  const std::scoped_lock lock(file.growth_latch_);
  const PageNo page = file.page_count();
  file.reserve_page(page);
  file.pages_.slot(page);
  // A reader whom a truncation has overtaken may have the place for a moment.
  while (!frames_.assign(frame, file, page)) std::this_thread::yield();
  frame.end_change();
  frame.touch();
  // Dirty before it is counted, so that a checkpoint writes every page that it counts.
  frame.mark_dirty();
  file.page_count_.store(page + 1, std::memory_order_release);
  give_back.dismiss();
  return WriteGuard(&frame);
}

Frame* BufferPool::load(DataFile& file, PageNo page, Access access) {
  const PageNo page_count = file.page_count();
  if (page >= page_count) return nullptr;
  std::size_t wanted = 1;
  if (access == Access::kScan) {
    wanted = std::min({kMaxReadAheadPages, frames_.size() / 32, std::size_t{page_count - page}});
  }
  const bool use_ring = access == Access::kScan && evictor_.is_too_large_to_cache(file);

  injection_point("pool.load.before_claim");
  LoadingRun run(frames_);
  PageNo next = page;
  do {
    // Whatever can throw comes before the claim.
    if (file.pages_.slot(next).frame.load() != kNoFrame) break;
    if (!run.add(use_ring ? evictor_.claim_for_scan() : evictor_.claim(), file, next++)) break;
  } while (run.size() < wanted);
  if (run.size() == 0) return nullptr;

  injection_point("pool.load.before_read");
  const std::size_t present = file.read_pages(page, run.buffers());
  this_thread_page_counts.reads += present;
  const auto defect_at = [&](PageNo index) {
    const char* data = index < present ? run.buffers()[index] : nullptr;
    return find_defect(data, file, page + index, wal_.end());
  };
  // Damage further on is reported to whoever asks for that page.
  for (PageNo index = 1; index < run.size(); ++index) {
    if (!defect_at(index)) run.take(index)->latch.unlock();
  }
  if (const std::optional<SqlError> defect = defect_at(0)) throw SqlError(*defect);
  return run.take(0);
}

}  // namespace sw
