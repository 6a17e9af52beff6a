// The values of the types point and box, which are stored as the bytes of these structs.
//
// Most comparisons of coordinates are fuzzy, as PostgreSQL's are: those within kGeometricEpsilon
// of each other count as equal. Whether a box contains a point is decided exactly.
#pragma once

#include "types/value.h"

namespace sw {

inline constexpr double kGeometricEpsilon = 1e-6;

// All three are false of a NaN.
inline bool fuzzy_less(double left, double right) { return left + kGeometricEpsilon < right; }
inline bool fuzzy_at_most(double left, double right) { return left <= right + kGeometricEpsilon; }
bool fuzzy_equal(double left, double right);

struct Point {
  double x = 0;
  double y = 0;

  static Point from_value(Value value) { return load<Point>(value.as_bytes().data()); }
  Value to_value(Arena& arena) const;

  // The operator ~=.
  bool is_same_as(Point other) const;
};

// No coordinate of `low` is above that of `high`, where NaN is above every number.
struct Box {
  Point high;
  Point low;

  // From any two opposite corners.
  static Box spanning(Point corner, Point opposite);
  static Box from_value(Value value) { return load<Box>(value.as_bytes().data()); }
  Value to_value(Arena& arena) const;

  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
  double area() const { return width() * height(); }
  Point center() const { return {(high.x + low.x) / 2, (high.y + low.y) / 2}; }
  // The smallest box around both.
  Box united_with(const Box& other) const;

  // The operators @>, && and ~=.
  bool contains(Point point) const;
  bool contains(const Box& other) const;
  bool overlaps(const Box& other) const;
  bool is_same_as(const Box& other) const;
};

// The operator <->. A box is at no distance from the points in it, but two boxes are as far apart
// as their centers.
double distance_between(Point from, Point to);
double distance_between(Point from, const Box& to);
double distance_between(const Box& from, const Box& to);

}  // namespace sw
