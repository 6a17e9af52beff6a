#include "types/geometry/geometry.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "types/ordering.h"

namespace sw {
namespace {

template <typename Shape>
Value shape_to_value(const Shape& shape, Arena& arena) {
  return Value::from_bytes(arena.copy({reinterpret_cast<const char*>(&shape), sizeof shape}));
}

double gap_to_interval(double coordinate, double low, double high) {
  if (coordinate >= low && coordinate <= high) return 0;
  return coordinate < low ? low - coordinate : coordinate - high;
}

}  // namespace

bool fuzzy_equal(double left, double right) {
  return left == right || std::abs(left - right) <= kGeometricEpsilon;
}

Value Point::to_value(Arena& arena) const { return shape_to_value(*this, arena); }

bool Point::is_same_as(Point other) const {
  if (std::isunordered(x, y) || std::isunordered(other.x, other.y)) {
    return compare_floats(x, other.x) == 0 && compare_floats(y, other.y) == 0;
  }
  return fuzzy_equal(x, other.x) && fuzzy_equal(y, other.y);
}

Box Box::spanning(Point corner, Point opposite) {
  Box box{.high = corner, .low = opposite};
  if (compare_floats(box.high.x, box.low.x) < 0) std::swap(box.high.x, box.low.x);
  if (compare_floats(box.high.y, box.low.y) < 0) std::swap(box.high.y, box.low.y);
  return box;
}

Value Box::to_value(Arena& arena) const { return shape_to_value(*this, arena); }

Box Box::united_with(const Box& other) const {
  return {.high = spanning(high, other.high).high, .low = spanning(low, other.low).low};
}

bool Box::contains(Point point) const {
  return low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y;
}

bool Box::contains(const Box& other) const {
  return fuzzy_at_most(low.x, other.low.x) && fuzzy_at_most(other.high.x, high.x) &&
         fuzzy_at_most(low.y, other.low.y) && fuzzy_at_most(other.high.y, high.y);
}

bool Box::overlaps(const Box& other) const {
  return fuzzy_at_most(low.x, other.high.x) && fuzzy_at_most(other.low.x, high.x) &&
         fuzzy_at_most(low.y, other.high.y) && fuzzy_at_most(other.low.y, high.y);
}

bool Box::is_same_as(const Box& other) const {
  return high.is_same_as(other.high) && low.is_same_as(other.low);
}

// Not std::hypot, whose last digit may differ from PostgreSQL's.
double distance_between(Point from, Point to) {
  const double across = std::abs(from.x - to.x);
  const double up = std::abs(from.y - to.y);
  if (!std::isfinite(across) || !std::isfinite(up)) return std::hypot(across, up);
  const auto [shorter, longer] = std::minmax(across, up);
  if (shorter == 0) return longer;
  const double slope = shorter / longer;
  return longer * std::sqrt(1 + slope * slope);
}

double distance_between(Point from, const Box& to) {
  const Point gap{gap_to_interval(from.x, to.low.x, to.high.x),
                  gap_to_interval(from.y, to.low.y, to.high.y)};
  return distance_between(gap, Point());
}

double distance_between(const Box& from, const Box& to) {
  return distance_between(from.center(), to.center());
}

}  // namespace sw
