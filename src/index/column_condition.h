// Everything that a scan asks of one key column, as a condition on that column's bytes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "index/index_cursor.h"
#include "types/key_encoding.h"

namespace sw {

class ColumnCondition {
 public:
  // An empty inclusive bound is no bound.
  struct Bound {
    std::string bytes;
    bool inclusive = true;
  };

  // Makes it accept anything. Keeps its memory.
  void clear();
  void restrict_to(const KeyColumn& column, const ScanKey& key);
  // Call it after the last restrict_to().
  void finish();

  bool accepts_anything() const {
    return !has_points_ && low_.bytes.empty() && high_.bytes.empty();
  }
  bool accepts(Bytes column) const;
  // Whether it could accept anything from `low` up to and including `high`.
  bool accepts_any_between(Bytes low, Bytes high) const;

  // Whether only a list of values is accepted; if so, those, in the index's order.
  bool has_points() const { return has_points_; }
  std::span<const std::string> points() const { return std::span(points_).first(point_count_); }

  const Bound& low() const { return low_; }
  const Bound& high() const { return high_; }

 private:
  void keep_only(const KeyColumn& column, Row values, bool keeps_nulls);
  void raise_low(Bytes bytes, bool inclusive);
  void lower_high(Bytes bytes, bool inclusive);
  bool meets_bounds(Bytes low, Bytes high) const;

  Bound low_;
  Bound high_;
  bool has_points_ = false;
  // Those beyond the count are kept for their memory.
  std::vector<std::string> points_;
  std::size_t point_count_ = 0;
  std::string scratch_;
};

}  // namespace sw
