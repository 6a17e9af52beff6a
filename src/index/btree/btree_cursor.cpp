#include "index/btree/btree_cursor.h"

#include <algorithm>

namespace sw::btree {
namespace {

// Beyond this many combinations of several lists, filtering costs less than descending for each.
constexpr std::size_t kMaxCombinedRanges = 10'000;

bool is_short(const ScanKey& key) {
  return key.list.empty() &&
         (!key.argument.has_bytes() || key.argument.as_bytes().size() <= tree::kMaxKeyBytes);
}

}  // namespace

BTreeCursor::BTreeCursor(const tree::Pages& pages, const KeyCodec& codec,
                         const CursorOptions& options)
    : codec_(codec),
      backward_(options.backward),
      cursor_(pages, options),
      conditions_(codec.key_columns().size()) {}

void BTreeCursor::seek(std::span<const ScanKey> keys) {
  cursor_.stop();
  range_count_ = 0;
  ranges_started_ = 0;
  filtered_columns_ = 0;
  is_small_ = is_small_ && std::ranges::all_of(keys, is_short);
  if (try_seek_point(keys)) return;

  for (ColumnCondition& condition : conditions_) condition.clear();
  for (const ScanKey& key : keys) {
    conditions_[key.column].restrict_to(codec_.key_columns()[key.column], key);
  }
  for (ColumnCondition& condition : conditions_) {
    condition.finish();
    if (condition.has_points() && condition.points().empty()) return;
  }
  plan_ranges();
}

// The commonest search gives one value for each of the first columns, and needs no planning.
bool BTreeCursor::try_seek_point(std::span<const ScanKey> keys) {
  low_.clear();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const ScanKey& key = keys[i];
    if (key.column != i || key.op != ScanKey::Op::kEqual || key.argument.is_null()) return false;
    append_key_column(codec_.key_columns()[i], key.argument, low_);
  }
  cursor_.seek_prefix(low_);
  return true;
}

void BTreeCursor::plan_ranges() {
  range_count_ = 1;
  for (listed_columns_ = 0; listed_columns_ < conditions_.size(); ++listed_columns_) {
    const ColumnCondition& condition = conditions_[listed_columns_];
    if (!condition.has_points()) break;
    const std::size_t points = condition.points().size();
    if (range_count_ > 1 && points > 1 && range_count_ * points > kMaxCombinedRanges) break;
    range_count_ *= points;
  }

  for (std::size_t i = listed_columns_; i < conditions_.size(); ++i) {
    const bool is_in_range = i == listed_columns_ && !conditions_[i].has_points();
    if (!is_in_range && !conditions_[i].accepts_anything()) filtered_columns_ = i + 1;
  }
}

void BTreeCursor::start_range(std::size_t number) {
  low_.clear();
  std::size_t combinations = range_count_;
  for (std::size_t i = 0; i < listed_columns_; ++i) {
    const std::span<const std::string> points = conditions_[i].points();
    combinations /= points.size();
    low_ += points[number / combinations];
    number %= combinations;
  }
  high_ = low_;

  bool includes_high = true;
  if (listed_columns_ < conditions_.size()) {
    const ColumnCondition& condition = conditions_[listed_columns_];
    low_ += condition.low().bytes;
    if (!condition.low().inclusive) tree::move_past_prefix(low_);
    high_ += condition.high().bytes;
    includes_high = condition.high().inclusive;
  }
  if (includes_high) tree::move_past_prefix(high_);
  cursor_.seek(low_, high_);
}

bool BTreeCursor::next(IndexMatch& match) {
  for (;;) {
    while (cursor_.next(match)) {
      if (filtered_columns_ == 0 || passes_filters(cursor_.key())) return true;
    }
    if (ranges_started_ == range_count_) return false;
    ++ranges_started_;
    start_range(backward_ ? range_count_ - ranges_started_ : ranges_started_ - 1);
  }
}

bool BTreeCursor::passes_filters(Bytes key) {
  arena_.reset();
  for (std::size_t i = 0; i < filtered_columns_; ++i) {
    const Bytes from_column = key;
    read_key_column(codec_.key_columns()[i], key, arena_);
    const Bytes column = from_column.substr(0, from_column.size() - key.size());
    if (i >= listed_columns_ && !conditions_[i].accepts(column)) return false;
  }
  return true;
}

void BTreeCursor::read_values(std::span<Value> values, Arena& arena) {
  codec_.decode(cursor_.key(), values, arena);
}

}  // namespace sw::btree
