#include "types/range.h"

#include "types/array.h"
#include "types/builtin_types.h"
#include "types/datetime/calendar.h"
#include "types/ordering.h"

namespace sw {
namespace {

constexpr int kEmptyRangeFlag = 0x01;
constexpr int kLowerInclusiveFlag = 0x02;
constexpr int kUpperInclusiveFlag = 0x04;
constexpr int kLowerAbsentFlag = 0x08;
constexpr int kUpperAbsentFlag = 0x10;

// -1 before every value, 1 after every value, otherwise 0.
int infinite_side(const RangeBound& bound) {
  if (!bound.value.is_null()) return 0;
  return bound.is_lower ? -1 : 1;
}

// Makes a lower bound inclusive and an upper bound exclusive, if the type has a next value.
void make_half_open(const Type& element, RangeBound& bound) {
  if (bound.value.is_null() || bound.is_inclusive == bound.is_lower) return;
  const Int128 next = Int128{bound.value.as_int()} + 1;
  if (&element == int4_type()) {
    bound.value = Value::from_int(narrow_integer<std::int32_t>(next));
  } else if (&element == int8_type()) {
    bound.value = Value::from_int(narrow_integer<std::int64_t>(next));
  } else if (&element == date_type() && is_finite_date(bound.value.as_int())) {
    bound.value = Value::from_int(checked_date(next));
  } else {
    return;
  }
  bound.is_inclusive = bound.is_lower;
}

bool bounds_touch(const Type& element, const RangeBound& upper, const RangeBound& lower) {
  return !upper.value.is_null() && !lower.value.is_null() &&
         upper.is_inclusive != lower.is_inclusive && element.compare(upper.value, lower.value) == 0;
}

}  // namespace

int compare_bounds(const Type& element, const RangeBound& left, const RangeBound& right) {
  if (left.value.is_null() || right.value.is_null()) {
    return three_way(infinite_side(left), infinite_side(right));
  }
  if (const int order = element.compare(left.value, right.value)) return order;
  const auto nudge = [](const RangeBound& bound) {
    if (bound.is_inclusive) return 0;
    return bound.is_lower ? 1 : -1;
  };
  return three_way(nudge(left), nudge(right));
}

std::uint8_t Range::flags() const {
  if (is_empty) return kEmptyRangeFlag;
  const int lower_flag = lower.is_inclusive ? kLowerInclusiveFlag : 0;
  const int upper_flag = upper.is_inclusive ? kUpperInclusiveFlag : 0;
  return static_cast<std::uint8_t>((lower.value.is_null() ? kLowerAbsentFlag : lower_flag) |
                                   (upper.value.is_null() ? kUpperAbsentFlag : upper_flag));
}

Range Range::from_flags(std::uint8_t flags, FunctionRef<Value()> read_bound) {
  Range range{.is_empty = (flags & kEmptyRangeFlag) != 0};
  if (range.is_empty) return range;
  if ((flags & kLowerAbsentFlag) == 0)
    range.lower = {read_bound(), (flags & kLowerInclusiveFlag) != 0, true};
  if ((flags & kUpperAbsentFlag) == 0)
    range.upper = {read_bound(), (flags & kUpperInclusiveFlag) != 0, false};
  return range;
}

Range Range::from_value(Value value) {
  ByteReader in(value.as_bytes());
  return from_flags(in.fixed<std::uint8_t>(), [&] { return read_element(in); });
}

Value Range::to_value(const Type& element, Arena& arena) const {
  Range range = *this;
  if (!is_empty && !lower.value.is_null() && !upper.value.is_null() &&
      element.compare(lower.value, upper.value) > 0) {
    throw SqlError(SqlState::kDataException,
                   "range lower bound must be less than or equal to range upper bound");
  }
  if (!is_empty && compare_bounds(element, lower, upper) <= 0) {
    make_half_open(element, range.lower);
    make_half_open(element, range.upper);
  }
  range.is_empty |= compare_bounds(element, range.lower, range.upper) > 0;
  return Value::from_bytes(arena.copy(range.stored_form()));
}

std::string Range::stored_form() const {
  std::string bytes(1, static_cast<char>(flags()));
  for (const Value bound : {lower.value, upper.value}) {
    if (!is_empty && !bound.is_null()) append_element(bound, bytes);
  }
  return bytes;
}

bool Range::contains(const Type& element, const Range& other) const {
  if (other.is_empty) return true;
  return !is_empty && compare_bounds(element, lower, other.lower) <= 0 &&
         compare_bounds(element, upper, other.upper) >= 0;
}

bool Range::overlaps(const Type& element, const Range& other) const {
  return !is_empty && !other.is_empty && !precedes(element, other) &&
         !other.precedes(element, *this);
}

bool Range::precedes(const Type& element, const Range& other) const {
  return !is_empty && !other.is_empty && compare_bounds(element, upper, other.lower) < 0;
}

bool Range::is_adjacent_to(const Type& element, const Range& other) const {
  return bounds_touch(element, upper, other.lower) || bounds_touch(element, other.upper, lower);
}

}  // namespace sw
