// Each operator class, against the functions by which SQL evaluates the same operators.
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "index/gist_fixture.h"
#include "support/sql_state_of.h"
#include "types/geometry/geometry.h"
#include "types/ordering.h"
#include "types/range.h"

namespace sw::test {
namespace {

class GistModelTest : public GistFixture {
 protected:
  // A key on column 0, and whether a value that is not NULL satisfies it.
  struct Probe {
    ScanKey key;
    std::function<bool(Value)> holds;
  };

  static Probe probe(SearchStrategy strategy, Value argument, const Type* type,
                     std::function<bool(Value)> holds) {
    return {{0, Op::kOperator, argument, {}, strategy, type}, std::move(holds)};
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  // Checks the index after a load, inserts, cleanup, more inserts and recovery. The padding makes
  // leaves small, and so the tree deep.
  void run_life(const Type* type, FunctionRef<Value()> draw, FunctionRef<void()> verify) {
    const Value padding = Value::from_bytes(arena_.copy(std::string(1900, 'p')));
    const auto draw_row = [&] {
      return Values{below(25) == 0 ? Value() : draw(), below(3) == 0 ? Value() : padding};
    };
    const auto verify_all = [&] {
      expect_every_row();
      EXPECT_TRUE(sorted(find({{0, Op::kIsNull}})) ==
                  rows_where([](const Values& row) { return row[0].is_null(); }));
      for (int round = 0; round < 3; ++round) verify();
    };

    start({.keys = {{{type}}}, .included = {text_type()}}, 1500, draw_row);
    verify_all();
    for (int i = 0; i < 2500; ++i) insert(draw_row());
    EXPECT_GE(check().levels, 3);
    verify_all();
    remove_if([&](Tid, const Values&) { return below(10) != 0; });
    EXPECT_GT(check().free_pages, 0);
    verify_all();
    for (int i = 0; i < 500; ++i) insert(draw_row());
    recover();
    verify_all();
    for (const auto& [tid, values] : model_) ASSERT_TRUE(index_->contains(values, tid));
    EXPECT_FALSE(index_->contains(model_.begin()->second, row_tid(next_row_)));
  }

  void expect_agreement(const std::vector<Probe>& probes) {
    for (const Probe& each : probes) {
      const Tids expected =
          rows_where([&](const Values& row) { return !row[0].is_null() && each.holds(row[0]); });
      EXPECT_TRUE(sorted(find({each.key})) == expected)
          << "strategy " << static_cast<int>(each.key.strategy) << ", op "
          << static_cast<int>(each.key.op);
    }
  }

  void expect_nearest_first(Value origin, const Type* type, FunctionRef<double(Value)> distance) {
    const std::unique_ptr<IndexCursor> cursor = index_->open_cursor({});
    cursor->seek_nearest({}, {0, origin, type});
    Tids found;
    drain(*cursor, found);
    EXPECT_TRUE(std::ranges::is_sorted(found, [&](Tid a, Tid b) {
      const Value left = model_[a][0];
      const Value right = model_[b][0];
      if (left.is_null() || right.is_null()) return !left.is_null();
      return compare_floats(distance(left), distance(right)) < 0;
    }));
    EXPECT_TRUE(sorted(found) == all_rows());
  }

  void expect_comparisons(const Type* type, Value argument, Value other) {
    const auto order = [=](Value value) { return type->compare(value, argument); };
    const Values list{argument, Value(), other};
    expect_agreement({
        {{0, Op::kEqual, argument}, [&](Value v) { return order(v) == 0; }},
        {{0, Op::kLess, argument}, [&](Value v) { return order(v) < 0; }},
        {{0, Op::kLessOrEqual, argument}, [&](Value v) { return order(v) <= 0; }},
        {{0, Op::kGreater, argument}, [&](Value v) { return order(v) > 0; }},
        {{0, Op::kGreaterOrEqual, argument}, [&](Value v) { return order(v) >= 0; }},
        {{0, Op::kIn, {}, list},
         [&](Value v) { return order(v) == 0 || type->compare(v, other) == 0; }},
        {{0, Op::kIsNotNull}, [](Value) { return true; }},
        {{0, Op::kEqual, Value()}, [](Value) { return false; }},
        probe(SearchStrategy::kNotEqual, argument, type, [&](Value v) { return order(v) != 0; }),
    });
  }

  // Whole numbers, some of them off by less than the fuzz, and a few that are not finite.
  double draw_coordinate() {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (below(150) == 0) return std::array{kInfinity, -kInfinity, std::nan("")}[below(3)];
    return below(60) - 30 + (below(4) == 0 ? 0.9e-6 : 0);
  }
  Point draw_point() { return {draw_coordinate(), draw_coordinate()}; }
  Box draw_box(int size) {
    const Point corner = draw_point();
    return Box::spanning(corner, {corner.x + below(size), corner.y + below(size)});
  }

  std::mt19937 random_{11};
  const Type* point_type_ = find_builtin_type(type_oid::kPoint);
  const Type* box_type_ = find_builtin_type(type_oid::kBox);
};

TEST_F(GistModelTest, Integers) {
  const auto draw = [&] { return integer(below(2) == 0 ? below(5) : below(200'000) - 100'000); };
  run_life(int8_type(), draw, [&] {
    const Value origin = draw();
    expect_comparisons(int8_type(), origin, draw());
    expect_nearest_first(origin, int8_type(), [&](Value v) {
      return static_cast<double>(std::abs(v.as_int() - origin.as_int()));
    });
  });
}

TEST_F(GistModelTest, Floats) {
  const auto draw = [&] { return Value::from_double(draw_coordinate() * (1 + below(9))); };
  run_life(float8_type(), draw, [&] {
    const Value origin = draw();
    expect_comparisons(float8_type(), origin, draw());
    expect_nearest_first(origin, float8_type(),
                         [&](Value v) { return std::abs(v.as_double() - origin.as_double()); });
  });
}

TEST_F(GistModelTest, TextsLongerThanACoverKeeps) {
  const auto draw = [&] {
    const std::string start = std::to_string(below(40)) + std::string(250 + below(12), 'x');
    return parse(text_type(), start + std::to_string(below(9)));
  };
  run_life(text_type(), draw, [&] { expect_comparisons(text_type(), draw(), draw()); });
}

TEST_F(GistModelTest, Ranges) {
  const Type* type = find_builtin_type("numrange");
  const Type& element = *numeric_type();
  const auto number = [&](int value) { return parse(&element, std::to_string(value)); };
  const auto draw = [&] {
    const int low = below(150);
    const Range range{{below(40) == 0 ? Value() : number(low), below(2) == 0, true},
                      {below(40) == 0 ? Value() : number(low + below(8)), below(2) == 0, false}};
    return range.to_value(element, arena_);
  };
  const auto verify_against = [&](Value argument) {
    const Range b = Range::from_value(argument);
    const auto on = [&](SearchStrategy strategy, const std::function<bool(const Range&)>& test) {
      return probe(strategy, argument, type, [=](Value v) { return test(Range::from_value(v)); });
    };
    const auto both_have_bounds = [&](const Range& a) { return !a.is_empty && !b.is_empty; };
    expect_agreement({
        on(SearchStrategy::kOverlaps, [&](const Range& a) { return a.overlaps(element, b); }),
        on(SearchStrategy::kContains, [&](const Range& a) { return a.contains(element, b); }),
        on(SearchStrategy::kContainedBy, [&](const Range& a) { return b.contains(element, a); }),
        on(SearchStrategy::kLeft, [&](const Range& a) { return a.precedes(element, b); }),
        on(SearchStrategy::kRight, [&](const Range& a) { return b.precedes(element, a); }),
        on(SearchStrategy::kAdjacent, [&](const Range& a) { return a.is_adjacent_to(element, b); }),
        on(SearchStrategy::kEndsNoFurtherRight,
           [&](const Range& a) {
             return both_have_bounds(a) && compare_bounds(element, a.upper, b.upper) <= 0;
           }),
        on(SearchStrategy::kStartsNoFurtherLeft,
           [&](const Range& a) {
             return both_have_bounds(a) && compare_bounds(element, a.lower, b.lower) >= 0;
           }),
        {{0, Op::kEqual, argument}, [&](Value v) { return type->compare(v, argument) == 0; }},
    });
  };
  run_life(type, draw, [&] {
    verify_against(draw());
    const Value member = number(below(150));
    expect_agreement({probe(SearchStrategy::kContains, member, &element, [&](Value v) {
      return Range::from_value(v).contains(element, {{member, true, true}, {member, true}});
    })});
  });
  for (const char* edge : {"empty", "(,)", "(,5]", "(140,)"}) verify_against(parse(type, edge));
}

TEST_F(GistModelTest, Points) {
  run_life(
      point_type_, [&] { return draw_point().to_value(arena_); },
      [&] {
        const Point b = draw_point();
        const Box area = draw_box(20);
        const auto on = [&](SearchStrategy strategy, const std::function<bool(Point)>& test) {
          return probe(strategy, b.to_value(arena_), point_type_,
                       [=](Value v) { return test(Point::from_value(v)); });
        };
        expect_agreement({
            on(SearchStrategy::kLeft, [&](Point a) { return fuzzy_less(a.x, b.x); }),
            on(SearchStrategy::kRight, [&](Point a) { return fuzzy_less(b.x, a.x); }),
            on(SearchStrategy::kBelow, [&](Point a) { return fuzzy_less(a.y, b.y); }),
            on(SearchStrategy::kAbove, [&](Point a) { return fuzzy_less(b.y, a.y); }),
            on(SearchStrategy::kSame, [&](Point a) { return a.is_same_as(b); }),
            probe(SearchStrategy::kContainedBy, area.to_value(arena_), box_type_,
                  [&](Value v) { return area.contains(Point::from_value(v)); }),
        });
        expect_nearest_first(b.to_value(arena_), point_type_,
                             [&](Value v) { return distance_between(Point::from_value(v), b); });
      });
}

TEST_F(GistModelTest, Boxes) {
  run_life(
      box_type_, [&] { return draw_box(6).to_value(arena_); },
      [&] {
        const Box b = draw_box(below(2) == 0 ? 2 : 20);
        const auto on = [&](SearchStrategy strategy, const std::function<bool(const Box&)>& test) {
          return probe(strategy, b.to_value(arena_), box_type_,
                       [=](Value v) { return test(Box::from_value(v)); });
        };
        expect_agreement({
            on(SearchStrategy::kOverlaps, [&](const Box& a) { return a.overlaps(b); }),
            on(SearchStrategy::kContains, [&](const Box& a) { return a.contains(b); }),
            on(SearchStrategy::kContainedBy, [&](const Box& a) { return b.contains(a); }),
            on(SearchStrategy::kSame, [&](const Box& a) { return a.is_same_as(b); }),
            on(SearchStrategy::kLeft, [&](const Box& a) { return fuzzy_less(a.high.x, b.low.x); }),
            on(SearchStrategy::kAbove, [&](const Box& a) { return fuzzy_less(b.high.y, a.low.y); }),
            on(SearchStrategy::kEndsNoFurtherRight,
               [&](const Box& a) { return fuzzy_at_most(a.high.x, b.high.x); }),
            on(SearchStrategy::kStartsNoLower,
               [&](const Box& a) { return fuzzy_at_most(b.low.y, a.low.y); }),
            probe(SearchStrategy::kContains, b.low.to_value(arena_), point_type_,
                  [&](Value v) { return Box::from_value(v).contains(b.low); }),
        });
        expect_nearest_first(b.low.to_value(arena_), point_type_,
                             [&](Value v) { return distance_between(b.low, Box::from_value(v)); });
      });
}

TEST_F(GistModelTest, TellsApartDistancesThatADoubleCannot) {
  start(shape_of({{int8_type()}}));
  const Tids nearest_first{row_tid(2), row_tid(0), row_tid(1)};
  for (const std::int64_t short_of_most : {1, 0, 2}) insert({integer(INT64_MAX - short_of_most)});
  const std::unique_ptr<IndexCursor> cursor = index_->open_cursor({});
  cursor->seek_nearest({}, {0, integer(0)});
  Tids found;
  drain(*cursor, found);
  EXPECT_TRUE(found == nearest_first);
}

TEST_F(GistModelTest, TheWidestIndexSplitsAndSearchesAnyColumn) {
  const IndexShape shape{.keys = std::vector<IndexColumn>(32, {{text_type()}})};
  const auto draw_row = [&] {
    Values row;
    for (int column = 0; column < 32; ++column) {
      const std::string text(below(70), static_cast<char>('a' + below(3)));
      row.push_back(below(9) == 0 ? Value() : parse(text_type(), text));
    }
    return row;
  };
  start(shape, 100, draw_row);
  for (int i = 0; i < 300; ++i) insert(draw_row());
  expect_every_row();
  const Value limit = Value::from_bytes("b");
  EXPECT_TRUE(sorted(find({{31, Op::kLess, limit}, {7, Op::kIsNull}})) ==
              rows_where([](const Values& row) {
                return !row[31].is_null() && row[31].as_bytes() < "b" && row[7].is_null();
              }));
}

TEST_F(GistModelTest, RepeatedKeysTakeFewBytes) {
  const auto draw_row = [&] { return Values{integer(below(5))}; };
  start(shape_of({{int4_type()}}), 50'000, draw_row);
  for (int i = 0; i < 50'000; ++i) insert(draw_row());
  expect_every_row();
  EXPECT_LT(check().pages * kPageBytes, 3 * model_.size());
}

TEST_F(GistModelTest, AQueueReusesItsPages) {
  start(shape_of({{int8_type()}}));
  std::uint64_t pages_early_on = 0;
  for (int round = 0; round < 8; ++round) {
    const Tid first = row_tid(next_row_);
    for (int i = 0; i < 4000; ++i) insert({integer(next_row_)});
    remove_if([&](Tid tid, const Values&) { return tid < first; });
    if (round == 2) pages_early_on = check().pages;
  }
  expect_every_row();
  EXPECT_LE(check().pages, pages_early_on + 2);
}

TEST_F(GistModelTest, RefusesWhatItCannotIndex) {
  const auto state = [&](const Type* type, const char* operator_class) {
    return sql_state_of([&] { method_.validate({.keys = {{{type}, operator_class}}}); });
  };
  EXPECT_EQ(state(int4_type(), "point_ops"), "42804");
  EXPECT_EQ(state(int4_type(), "gist_text_ops"), "42804");
  EXPECT_EQ(state(int4_type(), "int4_ops"), "42704");
  EXPECT_EQ(state(int4_type()->array_type(), ""), "42704");
  start(shape_of({{text_type()}}));
  const std::string text(3000, 'x');
  EXPECT_EQ(sql_state_of([&] { insert({Value::from_bytes(text)}); }), "54000");
}

}  // namespace
}  // namespace sw::test
