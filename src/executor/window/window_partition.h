// One partition of a window, in its order, and what a window function sees of it. Whatever grows
// with the partition is in a store, which spills.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "executor/runtime/row_store.h"

namespace sw {

// Rows from `begin` up to `end`, by their positions in the partition.
struct RowSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool contains(std::size_t row) const { return row >= begin && row < end; }
};

// Equally many values for each row of a partition.
class PartitionValues {
 public:
  PartitionValues(std::size_t width, const Runtime& runtime)
      : positions_(width), row_(width), rows_(runtime) {
    std::iota(positions_.begin(), positions_.end(), 0);
  }

  void clear() {
    rows_.clear();
    cursor_.restart();
  }
  void add(Row values) { rows_.add(positions_, values); }
  // It lasts until the next call.
  Row of(std::size_t row) {
    cursor_.read(rows_, row, positions_, row_);
    return row_;
  }

 private:
  std::vector<ColumnId> positions_;
  std::vector<Value> row_;
  RowStore rows_;
  RowCursor cursor_;
};

// Its groups are the runs of peers: rows that the window's ORDER BY does not tell apart.
class WindowPartition {
 public:
  explicit WindowPartition(const Runtime& runtime)
      : groups_(runtime.context().temp_space, runtime.work_mem_bytes()) {}

  std::size_t size() const { return size_; }
  std::size_t group_count() const { return groups_.size(); }
  RowSpan group(std::size_t number) { return load<RowSpan>(reader_.at(groups_, number).data()); }

  void clear() {
    groups_.clear();
    reader_.forget();
    size_ = 0;
  }
  // The rows since the last group's end, up to `end`, are the next group.
  void end_group(std::size_t end) {
    store(groups_.append(sizeof(RowSpan)), RowSpan{size_, end});
    size_ = end;
  }

 private:
  RecordStore groups_;
  RecordStore::Reader reader_;
  std::size_t size_ = 0;
};

struct WindowPosition {
  // Whether EXCLUDE takes this row out of the frame.
  bool excludes(std::size_t other) const {
    using enum WindowFrame::Exclusion;
    if (exclusion == kNone) return false;
    if (other == row) return exclusion != kTies;
    return exclusion != kCurrentRow && peers.contains(other);
  }

  std::size_t partition_size = 0;
  std::size_t row = 0;
  // The number of the row's group, and its rows.
  std::size_t group = 0;
  RowSpan peers;
  RowSpan frame;
  WindowFrame::Exclusion exclusion = WindowFrame::Exclusion::kNone;
};

}  // namespace sw
