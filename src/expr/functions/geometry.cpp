// The operators and functions of point and box.
#include "types/geometry/geometry.h"

#include <cmath>

#include "expr/function_family.h"
#include "expr/functions/float_checks.h"
#include "types/conversion.h"

namespace sw {
namespace {

using CoordinateTest = bool (*)(double, double);

Point point_at(const Call& call, std::size_t index) { return Point::from_value(call[index]); }
Box box_at(const Call& call, std::size_t index) { return Box::from_value(call[index]); }

double checked_width(const Box& box) { return checked_difference(box.high.x, box.low.x); }
double checked_height(const Box& box) { return checked_difference(box.high.y, box.low.y); }
double checked_area(const Box& box) {
  return checked_product(checked_width(box), checked_height(box));
}

Point checked_center(const Box& box) {
  return {checked_quotient(checked_sum(box.high.x, box.low.x), 2.0),
          checked_quotient(checked_sum(box.high.y, box.low.y), 2.0)};
}

bool is_finite_shape(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }
bool is_finite_shape(const Box& box) {
  return is_finite_shape(box.high) && is_finite_shape(box.low);
}

// Compares a coordinate of the argument `kFirst` with the other argument's.
template <std::size_t kFirst, double Point::* kAxis, CoordinateTest kTest>
Value test_points(const Call& call) {
  return Value::from_bool(kTest(point_at(call, kFirst).*kAxis, point_at(call, 1 - kFirst).*kAxis));
}

// Compares an edge of the argument `kFirst` with an edge of the other.
template <std::size_t kFirst, double Point::* kAxis, Point Box::* kEdge, CoordinateTest kTest,
          Point Box::* kOtherEdge>
Value test_edges(const Call& call) {
  return Value::from_bool(
      kTest(box_at(call, kFirst).*kEdge.*kAxis, box_at(call, 1 - kFirst).*kOtherEdge.*kAxis));
}

template <std::size_t kFirst, CoordinateTest kTest>
Value test_areas(const Call& call) {
  return Value::from_bool(
      kTest(checked_area(box_at(call, kFirst)), checked_area(box_at(call, 1 - kFirst))));
}

template <std::size_t kOuter, typename Inner>
Value box_contains(const Call& call) {
  return Value::from_bool(box_at(call, kOuter).contains(Inner::from_value(call[1 - kOuter])));
}

Value boxes_overlap(const Call& call) {
  return Value::from_bool(box_at(call, 0).overlaps(box_at(call, 1)));
}

template <typename Shape, bool kSame = true>
Value shapes_are_same(const Call& call) {
  return Value::from_bool(Shape::from_value(call[0]).is_same_as(Shape::from_value(call[1])) ==
                          kSame);
}

template <typename From, typename To, std::size_t kFrom = 0>
Value shape_distance(const Call& call) {
  const From from = From::from_value(call[kFrom]);
  const To to = To::from_value(call[1 - kFrom]);
  return checked_float(distance_between(from, to), !is_finite_shape(from) || !is_finite_shape(to));
}

Value box_intersection(const Call& call) {
  const Box a = box_at(call, 0);
  const Box b = box_at(call, 1);
  if (!a.overlaps(b)) return {};
  const Box common{.high = Box::spanning(a.high, b.high).low,
                   .low = Box::spanning(a.low, b.low).high};
  return common.to_value(call.arena());
}

// Points add, multiply and divide as complex numbers.
Point add_points(Point a, Point b) { return {checked_sum(a.x, b.x), checked_sum(a.y, b.y)}; }

Point subtract_points(Point a, Point b) {
  return {checked_difference(a.x, b.x), checked_difference(a.y, b.y)};
}

Point multiply_points(Point a, Point b) {
  return {checked_difference(checked_product(a.x, b.x), checked_product(a.y, b.y)),
          checked_sum(checked_product(a.x, b.y), checked_product(a.y, b.x))};
}

Point divide_points(Point a, Point b) {
  const double norm = checked_sum(checked_product(b.x, b.x), checked_product(b.y, b.y));
  const Point scaled = multiply_points(a, {b.x, -b.y});
  return {checked_quotient(scaled.x, norm), checked_quotient(scaled.y, norm)};
}

template <Point (*kTransform)(Point, Point)>
void add_transformation(FunctionRegistry& registry, char symbol) {
  registry.add(fmt::format("{}(point, point) -> point", symbol), [](const Call& call) {
    return kTransform(point_at(call, 0), point_at(call, 1)).to_value(call.arena());
  });
  registry.add(fmt::format("{}(box, point) -> box", symbol), [](const Call& call) {
    const Point high = kTransform(box_at(call, 0).high, point_at(call, 1));
    const Point low = kTransform(box_at(call, 0).low, point_at(call, 1));
    return Box::spanning(low, high).to_value(call.arena());
  });
}

struct Position {
  std::string_view name;
  SearchStrategy strategy;
};

// The operators that say how two shapes lie along one axis.
template <double Point::* kAxis>
void add_positions(FunctionRegistry& registry, Position before, Position after, Position not_after,
                   Position not_before) {
  const auto add = [&](Position position, std::string_view type, ScalarFunction test) {
    registry.add(fmt::format("{0}({1}, {1}) -> bool", position.name, type), test)
        .asks(position.strategy);
  };
  add(before, "point", test_points<0, kAxis, fuzzy_less>);
  add(after, "point", test_points<1, kAxis, fuzzy_less>);
  add(before, "box", test_edges<0, kAxis, &Box::high, fuzzy_less, &Box::low>);
  add(after, "box", test_edges<1, kAxis, &Box::high, fuzzy_less, &Box::low>);
  add(not_after, "box", test_edges<0, kAxis, &Box::high, fuzzy_at_most, &Box::high>);
  add(not_before, "box", test_edges<1, kAxis, &Box::low, fuzzy_at_most, &Box::low>);
}

template <double (*kMeasure)(const Box&)>
Value measure_box(const Call& call) {
  return Value::from_double(kMeasure(box_at(call, 0)));
}

Value box_center(const Call& call) {
  return checked_center(box_at(call, 0)).to_value(call.arena());
}

// Of one point, or of two.
Value box_of_points(const Call& call) {
  return Box::spanning(point_at(call, call.args.size() - 1), point_at(call, 0))
      .to_value(call.arena());
}

void add_geometric_predicates(FunctionRegistry& registry) {
  using enum SearchStrategy;
  add_positions<&Point::x>(registry, {"<<", kLeft}, {">>", kRight}, {"&<", kEndsNoFurtherRight},
                           {"&>", kStartsNoFurtherLeft});
  add_positions<&Point::y>(registry, {"<<|", kBelow}, {"|>>", kAbove}, {"&<|", kEndsNoHigher},
                           {"|&>", kStartsNoLower});
  registry.add("<^(point, point) -> bool", test_points<0, &Point::y, fuzzy_less>).asks(kBelow);
  registry.add(">^(point, point) -> bool", test_points<1, &Point::y, fuzzy_less>).asks(kAbove);
  registry.add("?|(point, point) -> bool", test_points<0, &Point::x, fuzzy_equal>);
  registry.add("?-(point, point) -> bool", test_points<0, &Point::y, fuzzy_equal>);
  registry.add("~=(point, point) -> bool", shapes_are_same<Point>).asks(kSame);
  registry.add("<>(point, point) -> bool", shapes_are_same<Point, false>).negation();
  registry.add("~=(box, box) -> bool", shapes_are_same<Box>).asks(kSame);
  registry.add("&&(box, box) -> bool", boxes_overlap).asks(kOverlaps);
  registry.add("?#(box, box) -> bool", boxes_overlap);
  registry.add("@>(box, box) -> bool", box_contains<0, Box>).asks(kContains);
  registry.add("<@(box, box) -> bool", box_contains<1, Box>).asks(kContainedBy);
  registry.add("@>(box, point) -> bool", box_contains<0, Point>).asks(kContains);
  registry.add("<@(point, box) -> bool", box_contains<1, Point>).asks(kContainedBy);
  registry.add("=(box, box) -> bool", test_areas<0, fuzzy_equal>);
  registry.add("<(box, box) -> bool", test_areas<0, fuzzy_less>);
  registry.add(">(box, box) -> bool", test_areas<1, fuzzy_less>);
  registry.add("<=(box, box) -> bool", test_areas<0, fuzzy_at_most>);
  registry.add(">=(box, box) -> bool", test_areas<1, fuzzy_at_most>);
}

}  // namespace

void add_geometric_functions(FunctionRegistry& registry) {
  add_geometric_predicates(registry);
  add_transformation<add_points>(registry, '+');
  add_transformation<subtract_points>(registry, '-');
  add_transformation<multiply_points>(registry, '*');
  add_transformation<divide_points>(registry, '/');

  registry.add("<->(point, point) -> float8", shape_distance<Point, Point>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(point, box) -> float8", shape_distance<Point, Box>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(box, point) -> float8", shape_distance<Point, Box, 1>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(box, box) -> float8", shape_distance<Box, Box>).asks(SearchStrategy::kDistance);
  registry.add("area(box) -> float8", measure_box<checked_area>);
  registry.add("width(box) -> float8", measure_box<checked_width>);
  registry.add("height(box) -> float8", measure_box<checked_height>);
  registry.add("center(box) -> point", box_center);
  registry.add("@@(box) -> point", box_center);
  registry.add("point(box) -> point", box_center);
  registry.add("#(box, box) -> box", box_intersection);
  registry.add("box(point) -> box", box_of_points);
  registry.add("box(point, point) -> box", box_of_points);
  registry.add("bound_box(box, box) -> box", [](const Call& call) {
    return box_at(call, 0).united_with(box_at(call, 1)).to_value(call.arena());
  });
  registry.add("point(float8, float8) -> point", [](const Call& call) {
    return Point{call.real(0), call.real(1)}.to_value(call.arena());
  });

  // What the subscripts in p[0] and b[1] call.
  registry.add("point_coordinate(point, int4) -> float8", [](const Call& call) {
    if (call.integer(1) != 0 && call.integer(1) != 1) return Value();
    return Value::from_double(call.integer(1) == 0 ? point_at(call, 0).x : point_at(call, 0).y);
  });
  registry.add("box_corner(box, int4) -> point", [](const Call& call) {
    if (call.integer(1) != 0 && call.integer(1) != 1) return Value();
    const Box box = box_at(call, 0);
    return (call.integer(1) == 0 ? box.high : box.low).to_value(call.arena());
  });
}

}  // namespace sw
