// The classes of point and box, which make an R-tree. A key is the value as a row stores it. A
// cover is a Box without NaNs: a key that has one reaches to infinity on that side.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "index/gist/hilbert_curve.h"
#include "index/gist/operator_class.h"
#include "types/builtin_types.h"
#include "types/key_parts.h"

namespace sw::gist {
namespace {

// A point is a box with no size.
Box read_box(Bytes bytes) {
  if (bytes.size() == sizeof(Box)) return load<Box>(bytes.data());
  const auto point = load<Point>(bytes.data());
  return {point, point};
}

Box without_nans(Box box) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  for (double Point::* axis : {&Point::x, &Point::y}) {
    if (std::isnan(box.low.*axis)) box.low.*axis = -kInfinity;
    if (std::isnan(box.high.*axis)) box.high.*axis = kInfinity;
  }
  return box;
}

Box around_both(const Box& a, const Box& b) {
  return {.high = {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)},
          .low = {std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)}};
}

// Small enough that sizes and centers are numbers.
Box clamped(Box box) {
  constexpr double kLimit = 1e150;
  for (double* coordinate : {&box.low.x, &box.low.y, &box.high.x, &box.high.y}) {
    *coordinate = std::clamp(*coordinate, -kLimit, kLimit);
  }
  return box;
}

// The area, and something for the sides, so that a flat box does not grow for free.
double search_cost(const Box& cover) {
  const Box box = clamped(cover);
  const double sides = box.width() + box.height();
  return box.area() + sides * sides / 16;
}

using BoxTest = bool (*)(const Box& value, const Box& argument);

template <double Point::* kAxis>
bool is_before(const Box& value, const Box& argument) {
  return fuzzy_less(value.high.*kAxis, argument.low.*kAxis);
}
template <double Point::* kAxis>
bool is_after(const Box& value, const Box& argument) {
  return fuzzy_less(argument.high.*kAxis, value.low.*kAxis);
}
template <double Point::* kAxis>
bool ends_no_later(const Box& value, const Box& argument) {
  return fuzzy_at_most(value.high.*kAxis, argument.high.*kAxis);
}
template <double Point::* kAxis>
bool starts_no_sooner(const Box& value, const Box& argument) {
  return fuzzy_at_most(argument.low.*kAxis, value.low.*kAxis);
}
bool overlaps(const Box& value, const Box& argument) { return value.overlaps(argument); }
bool contains_box(const Box& value, const Box& argument) { return value.contains(argument); }
bool contains_point(const Box& value, const Box& argument) { return value.contains(argument.low); }
bool box_is_within(const Box& value, const Box& argument) { return argument.contains(value); }
bool point_is_within(const Box& value, const Box& argument) { return argument.contains(value.low); }
bool is_same(const Box& value, const Box& argument) { return value.is_same_as(argument); }

// Generous, since ~= rounds otherwise than && does, and holds between NaNs.
bool may_hold_same(const Box& cover, const Box& argument) {
  const Box wanted = without_nans(argument);
  constexpr double kSlack = 2 * kGeometricEpsilon;
  return cover.overlaps({.high = {wanted.high.x + kSlack, wanted.high.y + kSlack},
                         .low = {wanted.low.x - kSlack, wanted.low.y - kSlack}});
}

// For tests that a lower upper edge and a higher lower edge make easier to pass: no key in a cover
// does better than the cover with its corners swapped.
template <BoxTest kTest>
bool at_best(const Box& cover, const Box& argument) {
  return kTest({.high = cover.low, .low = cover.high}, argument);
}

struct GeometricOperator {
  Oid column;
  SearchStrategy strategy;
  Oid argument;
  BoxTest test_key;
  BoxTest test_cover;
};

template <BoxTest kTest>
constexpr GeometricOperator positional(Oid type, SearchStrategy strategy) {
  return {type, strategy, type, kTest, at_best<kTest>};
}

using type_oid::kBox;
using type_oid::kPoint;
using enum SearchStrategy;

constexpr std::array kGeometricOperators = {
    positional<is_before<&Point::x>>(kPoint, kLeft),
    positional<is_after<&Point::x>>(kPoint, kRight),
    positional<is_before<&Point::y>>(kPoint, kBelow),
    positional<is_after<&Point::y>>(kPoint, kAbove),
    GeometricOperator{kPoint, kSame, kPoint, is_same, may_hold_same},
    GeometricOperator{kPoint, kContainedBy, kBox, point_is_within, overlaps},
    positional<is_before<&Point::x>>(kBox, kLeft),
    positional<is_after<&Point::x>>(kBox, kRight),
    positional<ends_no_later<&Point::x>>(kBox, kEndsNoFurtherRight),
    positional<starts_no_sooner<&Point::x>>(kBox, kStartsNoFurtherLeft),
    positional<is_before<&Point::y>>(kBox, kBelow),
    positional<is_after<&Point::y>>(kBox, kAbove),
    positional<ends_no_later<&Point::y>>(kBox, kEndsNoHigher),
    positional<starts_no_sooner<&Point::y>>(kBox, kStartsNoLower),
    positional<box_is_within>(kBox, kContainedBy),
    GeometricOperator{kBox, kOverlaps, kBox, overlaps, overlaps},
    GeometricOperator{kBox, kContains, kBox, contains_box, contains_box},
    GeometricOperator{kBox, kContains, kPoint, contains_point, contains_point},
    GeometricOperator{kBox, kSame, kBox, is_same, may_hold_same},
};

class GeometricCondition final : public Condition {
 public:
  GeometricCondition(const GeometricOperator& op, Value argument)
      : op_(op), argument_(read_box(argument.as_bytes())) {}

  bool holds_for(Bytes key) const override { return op_.test_key(read_box(key), argument_); }
  bool may_hold_within(Bytes cover) const override {
    return op_.test_cover(read_box(cover), argument_);
  }

 private:
  const GeometricOperator& op_;
  Box argument_;
};

class PlaneMetric final : public Metric {
 public:
  explicit PlaneMetric(Point origin) : origin_(origin) {}

  Distance distance_to(Bytes key) const override {
    const Box box = read_box(key);
    return ranked_distance(key.size() == sizeof(Point) ? distance_between(origin_, box.low)
                                                       : distance_between(origin_, box));
  }
  Distance least_distance_within(Bytes cover) const override {
    // Rounding can put a farther point a last digit nearer.
    constexpr double kShortfall = 1 - 1e-12;
    const double distance = distance_between(origin_, read_box(cover));
    return std::isfinite(distance) ? distance * kShortfall : 0;
  }

 private:
  Point origin_;
};

class GeometricClass final : public OperatorClass {
 public:
  explicit GeometricClass(const Type& type) : type_(type) {}

  void append_key(Value value, std::string& out) const override { out.append(value.as_bytes()); }
  Value read_key(Bytes key, Arena& arena) const override {
    return Value::from_bytes(arena.copy(key));
  }

  void append_cover(std::span<const Bytes> keys, std::string& out) const override {
    Box cover = without_nans(read_box(keys.front()));
    for (const Bytes key : keys.subspan(1)) cover = around_both(cover, without_nans(read_box(key)));
    out.append(reinterpret_cast<const char*>(&cover), sizeof cover);
  }
  void append_union(std::span<const Bytes> covers, std::string& out) const override {
    append_cover(covers, out);
  }
  bool includes(Bytes cover, Bytes other) const override {
    const Box outer = read_box(cover);
    const Box inner = read_box(other);
    return outer.contains(inner.low) && outer.contains(inner.high);
  }
  double penalty(Bytes cover, Bytes other) const override {
    const Box before = read_box(cover);
    return search_cost(around_both(before, read_box(other))) - search_cost(before);
  }

  void append_load_position(Bytes key, std::string& out) const override {
    append_hilbert_position(clamped(without_nans(read_box(key))).center(), out);
  }
  // Along the longer side, which keeps covers near square.
  void append_split_position(Bytes cover, Bytes whole, std::string& out) const override {
    const Point center = clamped(read_box(cover)).center();
    const Box all = clamped(read_box(whole));
    const bool is_wide = all.width() >= all.height();
    append_float_key(is_wide ? center.x : center.y, out);
    append_float_key(is_wide ? center.y : center.x, out);
  }

  bool can_compare(ScanKey::Op /*op*/) const override { return false; }
  bool can_apply(SearchStrategy strategy, const Type& argument) const override {
    return find_operator(strategy, argument) != nullptr;
  }
  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override {
    const Type& argument = key.argument_type != nullptr ? *key.argument_type : type_;
    return std::make_unique<GeometricCondition>(*find_operator(key.strategy, argument),
                                                key.argument);
  }

  bool can_measure_from(const Type& argument) const override { return argument.oid() == kPoint; }
  std::unique_ptr<Metric> make_metric(Value argument) const override {
    return std::make_unique<PlaneMetric>(Point::from_value(argument));
  }

 private:
  const GeometricOperator* find_operator(SearchStrategy strategy, const Type& argument) const {
    for (const GeometricOperator& op : kGeometricOperators) {
      if (op.column == type_.oid() && op.strategy == strategy && op.argument == argument.oid())
        return &op;
    }
    return nullptr;
  }

  const Type& type_;
};

}  // namespace

std::unique_ptr<OperatorClass> make_geometric_class(const Type& type, std::size_t /*bound_bytes*/) {
  return std::make_unique<GeometricClass>(type);
}

}  // namespace sw::gist
