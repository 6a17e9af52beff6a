#include "executor/window/window_functions.h"

#include <utility>

#include "base/check.h"

namespace sw {

namespace {

constexpr SqlState kInvalidArgumentForNtile = sql_state("22014");
constexpr SqlState kInvalidArgumentForNthValue = sql_state("22016");

namespace over_window {

Value ordinal(std::size_t position) {
  return Value::from_int(static_cast<std::int64_t>(position) + 1);
}

Value ratio(std::size_t part, std::size_t whole) {
  return Value::from_double(whole == 0 ? 0
                                       : static_cast<double>(part) / static_cast<double>(whole));
}

Value row_number(const WindowPosition& at, PartitionValues&) { return ordinal(at.row); }

Value rank(const WindowPosition& at, PartitionValues&) { return ordinal(at.peers.begin); }

Value dense_rank(const WindowPosition& at, PartitionValues&) { return ordinal(at.group); }

Value percent_rank(const WindowPosition& at, PartitionValues&) {
  return ratio(at.peers.begin, at.partition_size - 1);
}

Value cume_dist(const WindowPosition& at, PartitionValues&) {
  return ratio(at.peers.end, at.partition_size);
}

Value ntile(const WindowPosition& at, PartitionValues& args) {
  const Value count = args.of(0)[0];
  if (count.is_null()) return {};
  if (count.as_int() <= 0) {
    throw SqlError(kInvalidArgumentForNtile, "argument of ntile must be greater than zero");
  }
  // The first buckets take one more row each, until the remainder is used up.
  const std::size_t small = at.partition_size / count.as_int();
  const std::size_t large_buckets = at.partition_size % count.as_int();
  if (at.row < large_buckets * (small + 1)) return ordinal(at.row / (small + 1));
  return ordinal((at.row - large_buckets) / small);
}

template <int Direction>
Value neighbour(const WindowPosition& at, PartitionValues& args) {
  const Row own = args.of(at.row);
  if (own.size() > 1 && own[1].is_null()) return {};
  const std::int64_t distance = own.size() > 1 ? own[1].as_int() : 1;
  const std::int64_t other = static_cast<std::int64_t>(at.row) + Direction * distance;
  if (other >= 0 && std::cmp_less(other, at.partition_size)) return args.of(other)[0];
  return own.size() > 2 ? own[2] : Value();
}

Value nth_in_frame(const WindowPosition& at, PartitionValues& args, std::int64_t nth) {
  for (std::size_t row = at.frame.begin; row < at.frame.end; ++row) {
    if (!at.excludes(row) && --nth == 0) return args.of(row)[0];
  }
  return {};
}

Value first_value(const WindowPosition& at, PartitionValues& args) {
  return nth_in_frame(at, args, 1);
}

Value last_value(const WindowPosition& at, PartitionValues& args) {
  for (std::size_t end = at.frame.end; end > at.frame.begin; --end) {
    if (!at.excludes(end - 1)) return args.of(end - 1)[0];
  }
  return {};
}

Value nth_value(const WindowPosition& at, PartitionValues& args) {
  const Value nth = args.of(at.row)[1];
  if (nth.is_null()) return {};
  if (nth.as_int() <= 0) {
    throw SqlError(kInvalidArgumentForNthValue, "argument of nth_value must be greater than zero");
  }
  return nth_in_frame(at, args, nth.as_int());
}

}  // namespace over_window

}  // namespace

WindowFunction window_function_of(WindowKind kind) {
  switch (kind) {
    case WindowKind::kRowNumber:
      return over_window::row_number;
    case WindowKind::kRank:
      return over_window::rank;
    case WindowKind::kDenseRank:
      return over_window::dense_rank;
    case WindowKind::kPercentRank:
      return over_window::percent_rank;
    case WindowKind::kCumeDist:
      return over_window::cume_dist;
    case WindowKind::kNtile:
      return over_window::ntile;
    case WindowKind::kLag:
      return over_window::neighbour<-1>;
    case WindowKind::kLead:
      return over_window::neighbour<1>;
    case WindowKind::kFirstValue:
      return over_window::first_value;
    case WindowKind::kLastValue:
      return over_window::last_value;
    case WindowKind::kNthValue:
      return over_window::nth_value;
    case WindowKind::kNone:
      break;
  }
  panic("a window function has no kind");
}

}  // namespace sw
