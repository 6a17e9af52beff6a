#include "wal/segment_writer.h"

#include <algorithm>
#include <cstring>

#include "base/check.h"
#include "base/shortage.h"
#include "io/durability.h"

namespace sw {
namespace {

constexpr std::size_t kWriteBufferBytes = std::size_t{1} << 20;
constexpr std::size_t kZeroFillBytes = std::size_t{256} << 10;

constexpr std::uint64_t round_down_to_block(std::uint64_t position) {
  return position - position % kBlockBytes;
}

}  // namespace

SegmentWriter::SegmentWriter(SegmentStore& segments, Lsn end)
    : segments_(segments), buffer_(kWriteBufferBytes), end_(raw(end)) {
  if (const std::unique_ptr<File> file = segments_.open(segments_.segment_of(end_))) {
    file->read(segments_.offset_in_file(round_down_to_block(end_)),
               {buffer_.data(), end_ % kBlockBytes});
  }
}

void SegmentWriter::append(Bytes bytes) {
  while (!bytes.empty()) {
    if (!file_) despite_shortage([this] { enter_segment(); });
    const std::uint64_t start = round_down_to_block(end_);
    const std::size_t kept = end_ - start;
    const std::uint64_t segment_room = segments_.bytes_left_in_segment(end_);
    const std::size_t taken = std::min({bytes.size(), buffer_.size() - kept, segment_room});
    const std::size_t filled = kept + taken;
    const std::size_t padded = padded_size(start, filled);

    std::memcpy(buffer_.data() + kept, bytes.data(), taken);
    std::memset(buffer_.data() + filled, 0, padded - filled);
    despite_shortage(
        [&] { file_->write(segments_.offset_in_file(start), {buffer_.data(), padded}); });
    initialized_end_ = std::max(initialized_end_, start + padded);
    std::memmove(buffer_.data(), buffer_.data() + round_down_to_block(filled),
                 filled % kBlockBytes);
    end_ += taken;
    bytes.remove_prefix(taken);

    if (bytes.empty() || taken == segment_room) sync_or_panic(*file_);
    if (taken == segment_room) file_.reset();
  }
}

void SegmentWriter::enter_segment() {
  const std::uint64_t segment = segments_.segment_of(end_);
  file_ = segments_.open(segment);
  SW_CHECK(file_ != nullptr);
  file_->bypass_cache();
  initialized_end_ = end_;
  if (segments_.is_recycled(segment)) initialized_end_ += segments_.bytes_left_in_segment(end_);
}

// The first write to a block changes the file's metadata, which makes a sync much slower. A small
// write into new space therefore takes zeros along, for the sake of the commits that will follow.
std::size_t SegmentWriter::padded_size(std::uint64_t start, std::size_t size) const {
  const std::size_t blocks = round_down_to_block(size + kBlockBytes - 1);
  if (start + blocks <= initialized_end_) return blocks;
  return std::max(blocks, std::min(kZeroFillBytes, segments_.bytes_left_in_segment(start)));
}

}  // namespace sw
