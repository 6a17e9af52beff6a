#include "index/column_condition.h"

#include <algorithm>

namespace sw {
namespace {

// The two spellings of NULL, between which every other value lies.
constexpr Bytes kNullFirst("\x00", 1);
constexpr Bytes kNullLast("\xFF", 1);

}  // namespace

void ColumnCondition::clear() {
  for (Bound* bound : {&low_, &high_}) {
    bound->bytes.clear();
    bound->inclusive = true;
  }
  has_points_ = false;
  point_count_ = 0;
}

void ColumnCondition::restrict_to(const KeyColumn& column, const ScanKey& key) {
  using Op = ScanKey::Op;
  if (key.op == Op::kEqual) return keep_only(column, {&key.argument, 1}, false);
  if (key.op == Op::kIn) return keep_only(column, key.list, false);
  if (key.op == Op::kIsNull) {
    const Value null;
    return keep_only(column, {&null, 1}, true);
  }

  raise_low(kNullFirst, false);
  lower_high(kNullLast, false);
  if (key.op == Op::kIsNotNull) return;
  if (key.argument.is_null()) return keep_only(column, {}, false);

  scratch_.clear();
  append_key_column(column, key.argument, scratch_);
  const bool inclusive = key.op == Op::kLessOrEqual || key.op == Op::kGreaterOrEqual;
  const bool wants_less = key.op == Op::kLess || key.op == Op::kLessOrEqual;
  if (wants_less != column.descending) {
    lower_high(scratch_, inclusive);
  } else {
    raise_low(scratch_, inclusive);
  }
}

void ColumnCondition::keep_only(const KeyColumn& column, Row values, bool keeps_nulls) {
  // The new points go after the old ones, and then take their place.
  const std::size_t old_count = point_count_;
  if (points_.size() < old_count + values.size()) points_.resize(old_count + values.size());
  const auto first = points_.begin() + static_cast<std::ptrdiff_t>(old_count);
  auto last = first;
  for (const Value value : values) {
    if (value.is_null() && !keeps_nulls) continue;
    last->clear();
    append_key_column(column, value, *last);
    if (!has_points_ || std::binary_search(points_.begin(), first, *last)) ++last;
  }
  if (last - first > 1) {
    std::sort(first, last);
    last = std::unique(first, last);
  }
  point_count_ = static_cast<std::size_t>(last - first);
  std::rotate(points_.begin(), first, last);
  has_points_ = true;
}

void ColumnCondition::raise_low(Bytes bytes, bool inclusive) {
  if (bytes < low_.bytes || (bytes == low_.bytes && inclusive)) return;
  low_.bytes = bytes;
  low_.inclusive = inclusive;
}

void ColumnCondition::lower_high(Bytes bytes, bool inclusive) {
  if (!high_.bytes.empty() && (bytes > high_.bytes || (bytes == high_.bytes && inclusive))) return;
  high_.bytes = bytes;
  high_.inclusive = inclusive;
}

void ColumnCondition::finish() {
  if (!has_points_ || low_.bytes.empty()) return;
  const auto end =
      std::remove_if(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(point_count_),
                     [&](const std::string& point) { return !meets_bounds(point, point); });
  point_count_ = static_cast<std::size_t>(end - points_.begin());
}

bool ColumnCondition::meets_bounds(Bytes low, Bytes high) const {
  if (low_.inclusive ? high < low_.bytes : high <= low_.bytes) return false;
  return high_.bytes.empty() || (high_.inclusive ? low <= high_.bytes : low < high_.bytes);
}

bool ColumnCondition::accepts_any_between(Bytes low, Bytes high) const {
  if (!has_points_) return meets_bounds(low, high);
  const auto point = std::lower_bound(points().begin(), points().end(), low);
  return point != points().end() && *point <= high;
}

bool ColumnCondition::accepts(Bytes column) const {
  if (!has_points_) return meets_bounds(column, column);
  return std::binary_search(points().begin(), points().end(), column);
}

}  // namespace sw
