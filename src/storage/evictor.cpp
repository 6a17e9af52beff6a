#include "storage/evictor.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <thread>

#include "base/sql_error.h"

namespace sw {
namespace {

constexpr std::size_t kMaxLookaheadFrames = 2048;
constexpr std::size_t kMaxRingFrames = 512;
// With a millisecond's pause after each.
constexpr int kSweepsBeforeGivingUp = 5000;

}  // namespace

Evictor::Evictor(FrameTable& frames, PageWriter& writer, std::function<void()> request_cleaning)
    : frames_(frames),
      writer_(writer),
      request_cleaning_(std::move(request_cleaning)),
      lookahead_(std::min(frames.size() / 4, kMaxLookaheadFrames)),
      ring_(std::min(frames.size() / 8, kMaxRingFrames)) {}

Frame& Evictor::claim() {
  for (int attempt = 0; attempt < kSweepsBeforeGivingUp; ++attempt) {
    if (Frame* frame = claim_free()) return *frame;
    if (Frame* frame = sweep()) return *frame;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  throw SqlError(SqlState::kInsufficientResources, "no unpinned buffers available")
      .hint("Increase shared_buffers.");
}

Frame& Evictor::claim_for_scan() {
  if (Frame* frame = claim_free()) return *frame;
  std::atomic<FrameNo>& place = ring_[ring_position_.fetch_add(1) % ring_.size()];
  if (const FrameNo number = place.load(); number != kNoFrame) {
    Frame& frame = frames_[number];
    if (frame.usage.load(std::memory_order_relaxed) == 0 && frames_.try_claim(frame)) return frame;
  }
  Frame& frame = claim();
  place.store(frames_.number_of(frame));
  return frame;
}

Frame* Evictor::claim_free() {
  Frame* frame = frames_.claim_free();
  if (frame == nullptr) return nullptr;
  const FrameNo number = frames_.number_of(*frame);
  if (number % FrameTable::kFramesPerStep == 0 && number == frames_.high_water())
    request_cleaning_();
  return frame;
}

Frame& Evictor::frame_at(std::uint64_t position) const {
  return frames_[static_cast<FrameNo>(position % frames_.size() + 1)];
}

// Goes round often enough to bring every usage to zero. Null if every frame was busy.
Frame* Evictor::sweep() {
  std::exception_ptr write_failure;
  std::uint64_t failed_up_to = 0;
  for (std::size_t step = 0; step < frames_.size() * (Frame::kMaxUsage + 2); ++step) {
    const std::uint64_t position = hand_.fetch_add(1, std::memory_order_relaxed);
    if (position % (lookahead_ / 2) == 0) request_cleaning_();
    Frame& frame = frame_at(position);
    if (const std::uint8_t usage = frame.usage.load(std::memory_order_relaxed); usage > 0) {
      frame.usage.store(static_cast<std::uint8_t>(usage - 1), std::memory_order_relaxed);
      continue;
    }
    if (frame.flags.load() == Frame::kDirty && position >= failed_up_to) {
      try {
        clean_from(position, position + lookahead_);
      } catch (const SqlError&) {
        // On a full disk a clean page may still make room, or one that needs no copy.
        write_failure = std::current_exception();
        failed_up_to = position + lookahead_ / 2;
      }
    }
    if (frames_.try_claim(frame)) return &frame;
  }
  if (write_failure) std::rethrow_exception(write_failure);
  return nullptr;
}

void Evictor::clean_ahead() {
  frames_.populate_ahead();
  std::uint64_t position = hand_.load();
  if (position == 0) return;
  const std::uint64_t end = position + lookahead_;
  while (position < end) position = clean_from(position, end);
}

std::uint64_t Evictor::clean_from(std::uint64_t position, std::uint64_t end) {
  PageWriter::Batch batch(writer_);
  for (; position < end && !batch.is_full(); ++position) {
    Frame& frame = frame_at(position);
    if (frame.usage.load(std::memory_order_relaxed) == 0) batch.try_add(frame);
  }
  batch.write();
  return position;
}

}  // namespace sw
