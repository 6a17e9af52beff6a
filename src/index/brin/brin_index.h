// Summaries only ever widen, so writers need no lock on a range: each adds the bounds that its row
// needs, and removes only those that it has itself made redundant.
#pragma once

#include <mutex>

#include "index/brin/summary.h"
#include "index/tree/tree_index.h"

namespace sw::brin {

class BrinIndex final : public tree::TreeIndex {
 public:
  BrinIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
            const IndexShape& shape)
      : TreeIndex(pool, std::move(file), std::move(name), {}), shape_(shape) {}

  void insert(Row values, Tid root, InsertHints& hints) override;
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& options) override;
  bool contains(Row values, Tid root) override;
  // No entry stands for a row.
  void remove(const DeadTids& /*dead*/, const Interrupt& /*interrupt*/) override {}
  IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) override;

 private:
  // As the index was built, whatever its options have become since.
  PageNo pages_per_range();
  Summary read_summary(RangeNo range, FunctionRef<void(Bytes key)> on_key);
  void insert_key(Bytes key);

  IndexShape shape_;
  std::mutex range_size_mutex_;
  std::atomic<PageNo> pages_per_range_ = 0;
};

}  // namespace sw::brin
