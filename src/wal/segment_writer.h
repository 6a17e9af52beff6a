// Adds bytes to the end of the log's files, in whole blocks and past the kernel's cache. The last,
// partial block is written again with the next bytes. Not thread-safe.
#pragma once

#include <memory>

#include "io/mapped_memory.h"
#include "wal/segment_store.h"

namespace sw {

class SegmentWriter {
 public:
  SegmentWriter(SegmentStore& segments, Lsn end);

  // Returns once the bytes are durable. Requires: their segments exist.
  void append(Bytes bytes);

 private:
  void enter_segment();
  std::size_t padded_size(std::uint64_t start, std::size_t size) const;

  SegmentStore& segments_;
  // Begins with the partial block that ends at `end_`.
  MappedMemory buffer_;
  std::uint64_t end_;
  // Null at the start of a segment.
  std::unique_ptr<File> file_;
  // The file's blocks have been written at least once up to this position in the log.
  std::uint64_t initialized_end_ = 0;
};

}  // namespace sw
