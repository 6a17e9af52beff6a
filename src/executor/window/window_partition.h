// One partition of a window, in its order, and what a window function sees of it.
#pragma once

#include <cstddef>
#include <vector>

#include "binder/bound_query.h"

namespace sw {

// Rows from `begin` up to `end`, by their positions in the partition.
struct RowSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool contains(std::size_t row) const { return row >= begin && row < end; }
};

struct WindowPartition {
  std::size_t size() const { return group_of.size(); }
  RowSpan peers_of(std::size_t row) const { return groups[group_of[row]]; }

  // Runs of peers: rows that the window's ORDER BY does not tell apart.
  std::vector<RowSpan> groups;
  // By row.
  std::vector<std::size_t> group_of;
};

struct WindowPosition {
  // Whether EXCLUDE takes this row out of the frame.
  bool excludes(std::size_t other) const {
    using enum WindowFrame::Exclusion;
    if (exclusion == kNone) return false;
    if (other == row) return exclusion != kTies;
    return exclusion != kCurrentRow && partition.peers_of(row).contains(other);
  }

  const WindowPartition& partition;
  std::size_t row = 0;
  RowSpan frame;
  WindowFrame::Exclusion exclusion = WindowFrame::Exclusion::kNone;
};

}  // namespace sw
