// Ranges over an ordered type. Those over integers and dates are kept in the form [a,b).
//
// Stored form: a byte of flags, with the bits of PostgreSQL's binary form, then the finite bounds
// as append_element() writes them.
#pragma once

#include <cstdint>
#include <string>

#include "base/function_ref.h"
#include "types/type.h"

namespace sw {

struct RangeBound {
  // NULL if there is no bound on this side.
  Value value;
  bool is_inclusive = false;
  bool is_lower = false;
};

// Orders the points at which ranges begin and end: (1 follows both [1 and 1].
int compare_bounds(const Type& element, const RangeBound& left, const RangeBound& right);

struct Range {
  RangeBound lower{.is_lower = true};
  RangeBound upper;
  bool is_empty = false;

  // The bounds borrow from `value`.
  static Range from_value(Value value);
  // Normalizes the range. Throws 22000 if its bounds are the wrong way round.
  Value to_value(const Type& element, Arena& arena) const;

  // Requires: it is normalized.
  std::string stored_form() const;

  std::uint8_t flags() const;
  // Calls read_bound() for each finite bound, the lower first.
  static Range from_flags(std::uint8_t flags, FunctionRef<Value()> read_bound);

  bool contains(const Type& element, const Range& other) const;
  bool overlaps(const Type& element, const Range& other) const;
  // Whether it ends before `other` begins.
  bool precedes(const Type& element, const Range& other) const;
  bool is_adjacent_to(const Type& element, const Range& other) const;
};

}  // namespace sw
