// Reads every summary, and returns the ranges of pages that may hold a match.
#pragma once

#include <vector>

#include "index/brin/summary.h"
#include "index/tree/cursor.h"

namespace sw::brin {

class BrinCursor final : public IndexCursor {
 public:
  BrinCursor(const tree::Pages& pages, const IndexShape& shape, PageNo pages_per_range)
      : shape_(shape),
        pages_per_range_(pages_per_range),
        cursor_(pages, {}),
        conditions_(shape.keys.size()),
        summary_(shape) {}

  void seek(std::span<const ScanKey> keys) override;
  bool next(IndexMatch& match) override;

 private:
  void step();

  const IndexShape& shape_;
  PageNo pages_per_range_;
  tree::Cursor cursor_;
  // The cursor is on the first key of the next range.
  bool has_key_ = false;
  std::vector<ColumnCondition> conditions_;
  Summary summary_;
};

}  // namespace sw::brin
