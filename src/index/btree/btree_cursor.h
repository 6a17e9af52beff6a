// Turns scan keys into ranges of the tree. The leading columns that are held to lists of values,
// and the bounds of the column after them, give the ranges; conditions on later columns are then
// checked entry by entry, so a match never needs a recheck.
#pragma once

#include <string>
#include <vector>

#include "index/btree/key_codec.h"
#include "index/column_condition.h"
#include "index/tree/cursor.h"

namespace sw::btree {

class BTreeCursor final : public IndexCursor {
 public:
  BTreeCursor(const tree::Pages& pages, const KeyCodec& codec, const CursorOptions& options);

  void seek(std::span<const ScanKey> keys) override;
  bool next(IndexMatch& match) override;
  void read_values(std::span<Value> values, Arena& arena) override;
  void mark_dead() override { cursor_.remove_last(); }
  bool is_small() const override { return is_small_; }

 private:
  bool try_seek_point(std::span<const ScanKey> keys);
  void plan_ranges();
  void start_range(std::size_t number);
  bool passes_filters(Bytes key);

  const KeyCodec& codec_;
  bool backward_;
  tree::Cursor cursor_;
  std::vector<ColumnCondition> conditions_;

  // There is a range for each combination of the points of the first `listed_columns_`.
  std::size_t listed_columns_ = 0;
  std::size_t range_count_ = 0;
  std::size_t ranges_started_ = 0;
  // How many leading columns to check in each entry; zero if the ranges say it all.
  std::size_t filtered_columns_ = 0;

  bool is_small_ = true;

  std::string low_;
  std::string high_;
  Arena arena_;
};

}  // namespace sw::btree
