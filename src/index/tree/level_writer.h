// Writes consecutive nodes of one level of a new tree, in long sequential batches. Not thread-safe,
// but several may share a BulkWriter.
#pragma once

#include <memory>
#include <vector>

#include "index/tree/node.h"
#include "index/tree/position.h"
#include "storage/bulk_writer.h"

namespace sw::tree {

// A node, and the position at which its range begins.
struct Downlink {
  OwnedPosition start;
  PageNo page = kNoPage;
};

class LevelWriter {
 public:
  explicit LevelWriter(BulkWriter& file)
      : file_(file), batch_(std::make_unique_for_overwrite<char[]>(kBatchPages * kPageBytes)) {}

  // The page to build the next node in. The one before must be complete.
  char* start_node(Position start) {
    if (batched_ == kBatchPages) flush();
    downlinks_.emplace_back().start.assign(start);
    return batch_.get() + kPageBytes * batched_++;
  }

  std::size_t node_count() const { return downlinks_.size(); }

  std::vector<Downlink> finish() {
    flush();
    return std::move(downlinks_);
  }
  // Instead of finish(), for a level with one node.
  void finish_as_root() { file_.write(kRootPage, {batch_.get(), kPageBytes}); }

 private:
  static constexpr std::size_t kBatchPages = 32;

  void flush() {
    if (batched_ == 0) return;
    PageNo page = file_.allocate(static_cast<PageNo>(batched_));
    file_.write(page, {batch_.get(), kPageBytes * batched_});
    for (; batched_ > 0; --batched_) downlinks_[downlinks_.size() - batched_].page = page++;
  }

  BulkWriter& file_;
  std::unique_ptr<char[]> batch_;
  std::size_t batched_ = 0;
  std::vector<Downlink> downlinks_;
};

}  // namespace sw::tree
