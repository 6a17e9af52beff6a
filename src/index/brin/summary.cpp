#include "index/brin/summary.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"

namespace sw::brin {
namespace {

// Stored: never renumber.
enum class Fact : std::uint8_t { kHasNull = 0, kMin = 1, kMax = 2 };

constexpr Bytes kEncodedNull = "\xFF";

// Cutting keeps the order of keys, though it makes some equal.
Bytes cut_to_bound(Bytes key) { return key.substr(0, kMaxBoundBytes); }

void append_inverted(Bytes bytes, std::string& out) {
  for (const char byte : bytes) out.push_back(static_cast<char>(~byte));
}

bool is_strict(const ColumnCondition::Bound& bound) {
  return !bound.inclusive && bound.bytes.size() < kMaxBoundBytes;
}

}  // namespace

std::string range_prefix(RangeNo range) {
  std::string prefix;
  ByteWriter(prefix).fixed(__builtin_bswap32(range + 1));
  return prefix;
}

RangeNo range_of_key(Bytes key) { return __builtin_bswap32(ByteReader(key).fixed<RangeNo>()) - 1; }

std::string range_size_key(PageNo pages_per_range) {
  std::string key(kRangeSizePrefix);
  ByteWriter(key).fixed(pages_per_range);
  return key;
}

PageNo range_size_of_key(Bytes key) {
  const auto pages = ByteReader(key.substr(kRangeSizePrefix.size())).fixed<PageNo>();
  if (pages == 0) throw corrupted("a BRIN index has ranges of no pages");
  return pages;
}

Summary::Summary(const IndexShape& shape) {
  for (const IndexColumn& column : shape.keys) columns_.push_back({column.key});
}

void Summary::clear() {
  for (Column& column : columns_) column = {column.key};
}

bool Summary::Column::lower_min(Bytes bound) {
  if (!min.empty() && min <= bound) return false;
  min = bound;
  return true;
}

bool Summary::Column::raise_max(Bytes bound) {
  if (max >= bound) return false;
  max = bound;
  return true;
}

bool Summary::add_row(Row values) {
  bool widened = false;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    if (values[i].is_null()) {
      widened |= !std::exchange(column.has_null, true);
      continue;
    }
    if (column.key.type->orders_as_integer()) {
      const std::int64_t number = values[i].as_int();
      if (number >= column.min_integer && number <= column.max_integer) continue;
      column.min_integer = std::min(column.min_integer, number);
      column.max_integer = std::max(column.max_integer, number);
    }
    scratch_.clear();
    append_key_column(column.key, values[i], scratch_);
    widened |= column.lower_min(cut_to_bound(scratch_));
    widened |= column.raise_max(cut_to_bound(scratch_));
  }
  return widened;
}

void Summary::add_key(Bytes key) {
  ByteReader in(key);
  in.fixed<RangeNo>();
  const std::size_t code = in.fixed<std::uint8_t>();
  if (code / 4 >= columns_.size()) throw corrupted("a BRIN summary names an unknown column");
  Column& column = columns_[code / 4];
  switch (static_cast<Fact>(code % 4)) {
    case Fact::kHasNull:
      column.has_null = true;
      return;
    case Fact::kMin:
      scratch_.clear();
      append_inverted(in.rest(), scratch_);
      column.lower_min(scratch_);
      return;
    case Fact::kMax:
      column.raise_max(in.rest());
      return;
  }
  throw corrupted("a BRIN summary is of an unknown kind");
}

void Summary::for_each_key(RangeNo range, FunctionRef<void(Bytes key)> visit) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto start = [&](Fact fact) {
      return range_prefix(range) + static_cast<char>(4 * i + static_cast<std::size_t>(fact));
    };
    const Column& column = columns_[i];
    if (column.has_null) visit(start(Fact::kHasNull));
    if (!column.min.empty()) {
      std::string key = start(Fact::kMin);
      append_inverted(column.min, key);
      visit(key);
    }
    if (!column.max.empty()) visit(start(Fact::kMax) + column.max);
  }
}

bool Summary::may_match(std::span<const ColumnCondition> conditions) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!conditions[i].accepts_anything() && !columns_[i].may_match(conditions[i])) return false;
  }
  return true;
}

bool Summary::Column::may_match(const ColumnCondition& condition) const {
  if (has_null && condition.accepts(kEncodedNull)) return true;
  if (min.empty() || max.empty()) return false;
  if (condition.has_points()) {
    const auto point = std::ranges::lower_bound(condition.points(), min);
    return point != condition.points().end() && cut_to_bound(*point) <= max;
  }
  const Bytes low = cut_to_bound(condition.low().bytes);
  const Bytes high = cut_to_bound(condition.high().bytes);
  return (is_strict(condition.low()) ? low < max : low <= max) &&
         (is_strict(condition.high()) ? min < high : min <= high);
}

}  // namespace sw::brin
