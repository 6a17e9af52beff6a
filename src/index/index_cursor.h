// A search of one index. It holds no latch and no page between calls, so it may be left open for
// as long as its snapshot is. Not thread-safe.
#pragma once

#include <span>

#include "base/ids.h"
#include "types/search_strategy.h"
#include "types/value.h"

namespace sw {

class Type;

// A condition on one key column. A NULL argument matches nothing.
struct ScanKey {
  enum class Op : std::uint8_t {
    kEqual,
    kLess,
    kLessOrEqual,
    kGreater,
    kGreaterOrEqual,
    // Equal to one of `list`.
    kIn,
    kIsNull,
    kIsNotNull,
    // The column stands to `argument` as `strategy` says.
    kOperator,
  };

  std::size_t column = 0;
  Op op = Op::kEqual;
  // Of the column's key family, or else of `argument_type`.
  Value argument;
  Row list;
  SearchStrategy strategy = SearchStrategy::kNone;
  // For kOperator, whose meaning may depend on it. Null stands for the column's type.
  const Type* argument_type = nullptr;
  // For a strategy that asks for similarity: the least that will do.
  double threshold = 0;

  bool is_equality() const { return op == Op::kEqual || op == Op::kIn; }
};

// Ascending order of `column <-> argument`, with NULL distances last.
struct DistanceOrder {
  std::size_t column = 0;
  Value argument;
  // Null stands for the column's type.
  const Type* argument_type = nullptr;
};

class VisibilityMap {
 public:
  virtual ~VisibilityMap() = default;
  virtual bool is_all_visible(PageNo page) const = 0;
};

struct CursorOptions {
  bool backward = false;
  // Set for an index-only scan. It is asked while the entry's leaf is latched: asked later, it
  // could vouch for a row that cleanup has removed meanwhile.
  const VisibilityMap* visibility = nullptr;
};

struct IndexMatch {
  Tid root;
  // The row may not satisfy the conditions after all.
  bool needs_recheck = false;
  // Every snapshot sees the row, so the heap need not be read.
  bool all_visible = false;
  // Set by a summarizing index: the match is every row of this many pages from `root.page` on, in
  // the index or not. They may reach past the end of the table.
  PageNo page_count = 0;
};

class IndexCursor {
 public:
  virtual ~IndexCursor() = default;

  // Starts, or starts again, a search for the entries that satisfy every key.
  virtual void seek(std::span<const ScanKey> keys) = 0;
  // As seek(), but the matches come nearest first, in exact order, and there need be no key.
  // Requires AccessMethod::can_order_by_distance().
  virtual void seek_nearest(std::span<const ScanKey> keys, const DistanceOrder& order);
  // Returns false at the end. No root is returned twice.
  virtual bool next(IndexMatch& match) = 0;

  // The keys and included columns of the last match, for an index-only scan. They last until the
  // cursor moves.
  virtual void read_values(std::span<Value> values, Arena& arena);
  // A hint that no snapshot can see the last match's row.
  virtual void mark_dead() {}
  // Whether it holds so little memory that it may be kept for a later statement to seek() with.
  virtual bool is_small() const { return false; }
};

}  // namespace sw
