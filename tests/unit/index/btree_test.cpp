#include <algorithm>
#include <mutex>
#include <random>

#include "index/btree/btree_method.h"
#include "index/method_fixture.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

using Op = ScanKey::Op;

class BTreeTest : public MethodFixture {
 protected:
  BTreeTest() : MethodFixture(btree_method()) {}

  bool insert_unique(const Values& values, Tid tid) {
    FakeJudge judge(tid);
    judge.verdict = [&](Tid rival) {
      return heap_.is_dead(rival) ? UniqueJudge::Verdict::kDead : UniqueJudge::Verdict::kConflict;
    };
    return index_->insert_unique(values, judge, heap_);
  }

  double bytes_per_row() {
    const IndexStatistics statistics = check();
    return static_cast<double>(statistics.pages * kPageBytes) /
           static_cast<double>(statistics.entries);
  }
};

bool satisfies(Value value, const ScanKey& key) {
  if (key.op == Op::kIsNull || key.op == Op::kIsNotNull) {
    return value.is_null() == (key.op == Op::kIsNull);
  }
  if (value.is_null()) return false;
  if (key.op == Op::kIn) {
    return std::ranges::any_of(key.list, [&](Value item) { return item.is_identical_to(value); });
  }
  if (key.argument.is_null()) return false;
  const std::int64_t difference = value.as_int() - key.argument.as_int();
  if (difference < 0) return key.op == Op::kLess || key.op == Op::kLessOrEqual;
  if (difference > 0) return key.op == Op::kGreater || key.op == Op::kGreaterOrEqual;
  return key.op != Op::kLess && key.op != Op::kGreater;
}

// A number that orders as the column orders its values.
std::int64_t rank_in(const KeyColumn& column, Value value) {
  if (value.is_null()) return column.nulls_first ? INT64_MIN : INT64_MAX;
  return column.descending ? -value.as_int() : value.as_int();
}

TEST_F(BTreeTest, ScansAgreeWithFilteringAndSorting) {
  std::mt19937 random(3);
  // 255 and -256 have keys that end in 0xFF and 0x00.
  const auto draw = [&] {
    constexpr std::int64_t kNumbers[] = {-70'000, -256, -1, 0, 255, 256, 65'535};
    return random() % 8 == 0 ? Value() : integer(kNumbers[random() % std::size(kNumbers)]);
  };
  const IndexShape shape = shape_of(
      {{int4_type(), true, true}, {int8_type(), false, false}, {int4_type(), true, false}});
  std::vector<std::pair<Values, Tid>> rows;
  load(shape, 600, [&](std::uint32_t i) {
    return rows.emplace_back(Values{draw(), draw(), draw()}, row_tid(i)).first;
  });
  std::ranges::stable_sort(rows, {}, [&](const auto& row) {
    const auto rank = [&](std::size_t i) { return rank_in(shape.keys[i].key, row.first[i]); };
    return std::array{rank(0), rank(1), rank(2)};
  });

  const auto forward = index_->open_cursor({});
  const auto backward = index_->open_cursor({.backward = true});
  for (int round = 0; round < 600; ++round) {
    std::vector<ScanKey> keys(random() % 5);
    for (ScanKey& key : keys) {
      const std::span<Value> list = arena_.allocate_array<Value>(random() % 7);
      std::ranges::generate(list, draw);
      const Op op = random() % 3 == 0 ? Op::kIn : static_cast<Op>(random() % 8);
      key = {.column = random() % 3, .op = op, .argument = draw(), .list = list};
    }
    Tids expected;
    for (const auto& row : rows) {
      const auto holds = [&](const ScanKey& key) { return satisfies(row.first[key.column], key); };
      if (std::ranges::all_of(keys, holds)) expected.push_back(row.second);
    }
    ASSERT_TRUE(find(*forward, keys) == expected) << "round " << round;
    std::ranges::reverse(expected);
    ASSERT_TRUE(find(*backward, keys) == expected) << "round " << round;
  }
}

TEST_F(BTreeTest, FiltersRatherThanCombineLongLists) {
  load(shape_of({{int4_type()}, {int4_type()}}), 1000,
       [](std::uint32_t i) { return Values{integer(i / 10), integer(i % 10)}; });
  Values evens;
  for (int i = 0; i < 400; i += 2) evens.push_back(integer(i));
  EXPECT_EQ(find({{0, Op::kIn, {}, evens}, {1, Op::kIn, {}, evens}}).size(), 250);
}

TEST_F(BTreeTest, ReturnsKeysAndIncludedValuesAsTheyWereSpelled) {
  IndexShape shape = shape_of({{text_type(), true}});
  shape.included = {numeric_type(), float8_type(), text_type()};
  create(shape);
  const std::vector<Values> rows = {
      {Value::from_bytes("k"), parse(numeric_type(), "1.0"), Value::from_double(0.0), {}},
      {Value::from_bytes("k"), parse(numeric_type(), "1.00"), Value::from_double(-0.0), {}},
      {{}, {}, {}, Value::from_bytes("")},
  };
  for (std::size_t i = 0; i < rows.size(); ++i) index_->insert(rows[i], row_tid(i), heap_);

  const auto cursor = index_->open_cursor({});
  cursor->seek({});
  std::size_t count = 0;
  for (IndexMatch match; cursor->next(match); ++count) {
    Values values(4);
    cursor->read_values(values, arena_);
    EXPECT_TRUE(std::ranges::equal(values, rows[match.root.slot], &Value::is_identical_to));
  }
  EXPECT_EQ(count, rows.size());
}

// The planner relies on this to read such columns from the heap.
TEST_F(BTreeTest, EqualKeysWithDifferentSpellingsAreOneKeyAndAreKnownToBeLossy) {
  create(shape_of({{numeric_type()}, {float8_type()}}));
  EXPECT_TRUE(insert_unique({parse(numeric_type(), "1.0"), Value::from_double(0.0)}, row_tid(1)));
  EXPECT_FALSE(
      insert_unique({parse(numeric_type(), "1.00"), Value::from_double(-0.0)}, row_tid(2)));
  EXPECT_FALSE(numeric_type()->key_is_lossless());
  EXPECT_FALSE(float8_type()->key_is_lossless());
}

TEST_F(BTreeTest, UniquenessIgnoresIncludedColumnsAndDeadRows) {
  IndexShape shape = shape_of({{int4_type()}});
  shape.included = {int4_type()};
  create(shape);
  EXPECT_TRUE(insert_unique({integer(7), integer(1)}, row_tid(1)));
  EXPECT_FALSE(insert_unique({integer(7), integer(2)}, row_tid(2)));
  heap_.dead.insert(row_tid(1));
  EXPECT_TRUE(insert_unique({integer(7), integer(2)}, row_tid(2)));
  EXPECT_TRUE(insert_unique({integer(8), integer(2)}, Tid{}));
  EXPECT_TRUE(find({}) == Tids{row_tid(2)});
}

TEST_F(BTreeTest, NullsAreDistinctUnlessDeclaredNotToBe) {
  for (const bool not_distinct : {false, true}) {
    IndexShape shape = shape_of({{int4_type()}, {int4_type()}});
    shape.nulls_not_distinct = not_distinct;
    create(shape);
    EXPECT_TRUE(insert_unique({integer(1), {}}, row_tid(1)));
    EXPECT_EQ(insert_unique({integer(1), {}}, row_tid(2)), !not_distinct);
  }
}

TEST_F(BTreeTest, RefusesAKeyThatIsTooLong) {
  const IndexShape shape = shape_of({{text_type()}});
  const std::string text(3000, 'x');
  const Values longest{Value::from_bytes(Bytes(text).substr(0, 2704))};
  const Values too_long{Value::from_bytes(text)};
  create(shape);
  index_->insert(longest, row_tid(1), heap_);
  EXPECT_TRUE(index_->contains(longest, row_tid(1)));
  EXPECT_EQ(find({{0, Op::kLess, too_long[0]}}).size(), 1);
  EXPECT_EQ(sql_state_of([&] { index_->insert(too_long, row_tid(2), heap_); }), "54000");
  EXPECT_EQ(sql_state_of([&] { load(shape, 1, [&](std::uint32_t) { return too_long; }); }),
            "54000");
}

TEST_F(BTreeTest, AUniqueLoadShowsEachGroupWhole) {
  constexpr std::uint32_t kRows = 40'000;
  IndexShape shape = shape_of({{int4_type()}});
  shape.unique = true;
  shape.included = {int4_type()};
  std::mutex mutex;
  std::multiset<std::pair<std::int64_t, std::size_t>> groups;
  load(
      shape, kRows,
      [](std::uint32_t i) {
        const Value key = i < 100 ? integer(100 + i) : i < 200 ? Value() : integer(i % 4);
        return Values{key, integer(i)};
      },
      [&](Row key, std::span<const Tid> roots) {
        const std::scoped_lock lock(mutex);
        groups.emplace(key[0].as_int(), roots.size());
      });
  EXPECT_EQ(groups, (decltype(groups){{0, 9950}, {1, 9950}, {2, 9950}, {3, 9950}}));
  EXPECT_EQ(check().entries, kRows);
}

TEST_F(BTreeTest, ASmallLoadTakesTwoPages) {
  for (const std::uint32_t rows : {0, 1, 100}) {
    load(shape_of({{int4_type()}}), rows, [](std::uint32_t i) { return Values{integer(i)}; });
    EXPECT_EQ(check().pages, 2);
    EXPECT_EQ(find({}).size(), rows);
  }
}

TEST_F(BTreeTest, LoadsCompactly) {
  const IndexShape shape = shape_of({{int4_type()}});
  load(shape, 100'000, [](std::uint32_t i) { return Values{integer(i)}; });
  EXPECT_LE(bytes_per_row(), 10);
  load(shape, 100'000, [](std::uint32_t i) { return Values{integer(i % 5)}; });
  EXPECT_LE(bytes_per_row(), 1.5);
}

TEST_F(BTreeTest, ValidatesOperatorClassesAndOptions) {
  const auto state = [&](const Type* type, const char* operator_class, int fillfactor = 90) {
    const IndexShape shape{.keys = {{{type}, operator_class}}, .options = {fillfactor}};
    return sql_state_of([&] { method_.validate(shape); });
  };
  EXPECT_EQ(state(int4_type(), "int4_ops"), "no error");
  EXPECT_EQ(state(varchar_type(), "text_pattern_ops"), "no error");
  EXPECT_EQ(state(int4_type(), "text_ops"), "42804");
  EXPECT_EQ(state(int4_type(), "int4_pattern_ops"), "42704");
  EXPECT_EQ(state(void_type(), ""), "42704");
  EXPECT_EQ(state(int4_type(), "", 5), "22023");
}

}  // namespace
}  // namespace sw::test
