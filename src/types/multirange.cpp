#include "types/multirange.h"

#include <algorithm>

#include "base/check.h"
#include "types/conversion.h"

namespace sw {
namespace {

// The bound of the other kind that touches this finite one.
RangeBound touching_bound(const RangeBound& bound) {
  return {bound.value, !bound.is_inclusive, !bound.is_lower};
}

}  // namespace

Multirange::Multirange(const Type& element, std::vector<Range> ranges) : element_(&element) {
  std::erase_if(ranges, [](const Range& range) { return range.is_empty; });
  std::ranges::stable_sort(ranges, [&](const Range& left, const Range& right) {
    return compare_bounds(element, left.lower, right.lower) < 0;
  });
  for (const Range& range : ranges) {
    if (ranges_.empty() || (ranges_.back().precedes(element, range) &&
                            !ranges_.back().is_adjacent_to(element, range))) {
      ranges_.push_back(range);
    } else if (compare_bounds(element, range.upper, ranges_.back().upper) >= 0) {
      ranges_.back().upper = range.upper;
    }
  }
}

Multirange::Multirange(const Type& element, const Type& type, Value value) : element_(&element) {
  if (type.element_type() != &element || type.is_array()) {
    ranges_.push_back({{value, true, true}, {value, true, false}});
  } else if (type.is_multirange()) {
    for (ByteReader in(value.as_bytes()); !in.at_end();) {
      ranges_.push_back(Range::from_value(Value::from_bytes(in.sized())));
    }
  } else if (const Range range = Range::from_value(value); !range.is_empty) {
    ranges_.push_back(range);
  }
}

Value Multirange::to_value(Arena& arena) const {
  std::string stored;
  for (const Range& range : ranges_) ByteWriter(stored).sized(range.stored_form());
  check_value_size(stored.size());
  return Value::from_bytes(arena.copy(stored));
}

Range Multirange::hull() const {
  if (ranges_.empty()) return {.is_empty = true};
  return {ranges_.front().lower, ranges_.back().upper};
}

bool Multirange::relates(SearchStrategy strategy, const Multirange& other) const {
  using enum SearchStrategy;
  if (strategy == kContains) return contains(other);
  if (strategy == kContainedBy) return other.contains(*this);
  if (strategy == kSame) return contains(other) && other.contains(*this);
  if (strategy == kOverlaps) return !(*this * other).ranges_.empty();

  // The others look only at the ends.
  const Range left = hull();
  const Range right = other.hull();
  if (left.is_empty || right.is_empty) return false;
  if (strategy == kLeft) return left.precedes(*element_, right);
  if (strategy == kRight) return right.precedes(*element_, left);
  if (strategy == kAdjacent) return left.is_adjacent_to(*element_, right);
  if (strategy == kEndsNoFurtherRight) {
    return compare_bounds(*element_, left.upper, right.upper) <= 0;
  }
  SW_CHECK(strategy == kStartsNoFurtherLeft);
  return compare_bounds(*element_, left.lower, right.lower) >= 0;
}

bool Multirange::contains(const Multirange& other) const {
  auto outer = ranges_.begin();
  return std::ranges::all_of(other.ranges_, [&](const Range& inner) {
    while (outer != ranges_.end() && outer->precedes(*element_, inner)) ++outer;
    return outer != ranges_.end() && outer->contains(*element_, inner);
  });
}

Multirange Multirange::operator+(const Multirange& other) const {
  std::vector<Range> all = ranges_;
  all.insert(all.end(), other.ranges_.begin(), other.ranges_.end());
  return {*element_, std::move(all)};
}

Multirange Multirange::operator*(const Multirange& other) const {
  Multirange shared(*element_, {});
  auto left = ranges_.begin();
  auto right = other.ranges_.begin();
  while (left != ranges_.end() && right != other.ranges_.end()) {
    const bool left_ends_first = compare_bounds(*element_, left->upper, right->upper) <= 0;
    if (left->overlaps(*element_, *right)) {
      const bool left_starts_last = compare_bounds(*element_, left->lower, right->lower) >= 0;
      shared.ranges_.push_back(
          {(left_starts_last ? left : right)->lower, (left_ends_first ? left : right)->upper});
    }
    ++(left_ends_first ? left : right);
  }
  return shared;
}

Multirange Multirange::complement() const {
  Multirange gaps(*element_, {});
  Range gap;
  for (const Range& range : ranges_) {
    if (!range.lower.value.is_null()) {
      gaps.ranges_.push_back({gap.lower, touching_bound(range.lower)});
    }
    if (range.upper.value.is_null()) return gaps;
    gap.lower = touching_bound(range.upper);
  }
  gaps.ranges_.push_back(gap);
  return gaps;
}

}  // namespace sw
