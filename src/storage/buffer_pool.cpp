#include "storage/buffer_pool.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>

#include "base/check.h"
#include "base/injection.h"
#include "base/scope_exit.h"
#include "base/sql_error.h"
#include "storage/evictor.h"
#include "storage/frame_table.h"

namespace sw {
namespace {

constexpr std::size_t kMaxReadAheadPages = 32;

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

  // False if the page has a frame already.
  bool add(Frame& claimed, DataFile& file, PageNo page) {
    if (!table_.assign(claimed, file, page)) {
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
  while (frame == nullptr) [[unlikely]] {
    frame = load(file, page, access);
    if (frame != nullptr && Mode == LatchMode::kExclusive) break;
    if (frame != nullptr) frame->latch.unlock();
    frame = frames_.latch<Mode>(file, page);
  }
  if (access == Access::kRandom || !evictor_.is_too_large_to_cache(file)) frame->touch();
  return frame;
}

ReadGuard BufferPool::read(DataFile& file, PageNo page, Access access) {
  return ReadGuard(acquire<LatchMode::kShared>(file, page, access));
}

WriteGuard BufferPool::write(DataFile& file, PageNo page, Access access) {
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

WriteGuard BufferPool::extend(DataFile& file) {
  Frame& frame = evictor_.claim();
  ScopeExit give_back([&] { frames_.free(frame); });
  std::memset(frame.data, 0, kPageBytes);

  const std::scoped_lock lock(file.growth_latch_);
  const PageNo page = file.page_count();
  file.reserve_page(page);
  file.pages_.slot(page);
  const bool assigned = frames_.assign(frame, file, page);
  SW_CHECK(assigned);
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
  if (page >= page_count) {
    throw corrupted(fmt::format("block {} is past the end of relation \"{}\"", page, file.label()));
  }
  std::size_t wanted = 1;
  if (access == Access::kScan) {
    wanted = std::min({kMaxReadAheadPages, frames_.size() / 32, std::size_t{page_count - page}});
  }
  const bool use_ring = access == Access::kScan && evictor_.is_too_large_to_cache(file);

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
  const auto is_intact = [&](PageNo index) {
    return index < present && is_page_intact(run.buffers()[index], {file.id(), page + index});
  };
  // Damage further on is reported to whoever asks for that page.
  for (PageNo index = 1; index < run.size(); ++index) {
    if (is_intact(index)) run.take(index)->latch.unlock();
  }
  if (!is_intact(0)) {
    throw corrupted(fmt::format("invalid page in block {} of relation \"{}\"", page, file.label()))
        .detail(present == 0 ? "The file is too short." : "Its checksum does not match.");
  }
  return run.take(0);
}

}  // namespace sw
