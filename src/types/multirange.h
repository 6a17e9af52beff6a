// A set of values of an ordered type, as ranges that ascend, are not empty, and neither overlap nor
// touch.
//
// Stored form: each range's stored form, after its size.
#pragma once

#include <vector>

#include "types/range.h"
#include "types/search_strategy.h"

namespace sw {

class Multirange {
 public:
  // Given any ranges in any order. `element` is the type of their bounds.
  Multirange(const Type& element, std::vector<Range> ranges);
  // Of a multirange, a range, or one value of `element`, as `type` says. It borrows from `value`.
  Multirange(const Type& element, const Type& type, Value value);

  Value to_value(Arena& arena) const;

  const std::vector<Range>& ranges() const { return ranges_; }
  // The least range that contains it.
  Range hull() const;

  // Whether the operator that asks `strategy` holds of this and `other`.
  bool relates(SearchStrategy strategy, const Multirange& other) const;

  Multirange operator+(const Multirange& other) const;
  Multirange operator*(const Multirange& other) const;
  Multirange operator-(const Multirange& other) const { return *this * other.complement(); }

 private:
  bool contains(const Multirange& other) const;
  Multirange complement() const;

  const Type* element_;
  std::vector<Range> ranges_;
};

}  // namespace sw
