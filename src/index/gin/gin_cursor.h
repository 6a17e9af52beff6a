// Intersects unions of inverted lists as it goes, skipping ahead in each to the furthest, so that
// memory does not grow with the matches and a rare element makes the common ones cheap. A match
// needs a recheck unless the operator classes say otherwise.
//
// A range of a scalar column is not in TID order. It is scanned only if there is nothing else to go
// by, and is otherwise left to the recheck.
#pragma once

#include <vector>

#include "index/column_condition.h"
#include "index/gin/gin_keys.h"
#include "index/gin/list_union.h"

namespace sw::gin {

class GinCursor final : public IndexCursor {
 public:
  GinCursor(const tree::Pages& pages, const GinKeys& keys)
      : pages_(pages), keys_(keys), range_(pages, {}) {}

  void seek(std::span<const ScanKey> keys) override;
  bool next(IndexMatch& match) override;

 private:
  void require_elements(const ScanKey& key);
  void require_scalar(std::size_t column, std::span<const ScanKey> keys);
  void add_union(std::size_t column, std::span<const std::string> elements, bool or_empty,
                 std::size_t at_least = 1);
  void add_elements_starting_with(std::size_t column, Bytes prefix,
                                  std::vector<std::string>& elements) const;

  const tree::Pages& pages_;
  const GinKeys& keys_;
  ColumnCondition condition_;
  std::vector<ListUnion> unions_;
  tree::Cursor range_;
  // The lowest TID that may still be returned.
  Tid target_;
  bool needs_recheck_ = true;
};

}  // namespace sw::gin
