#include <algorithm>
#include <random>

#include "index/gin/gin_method.h"
#include "index/method_fixture.h"
#include "support/sql_state_of.h"
#include "types/array.h"

namespace sw::test {
namespace {

class GinTest : public MethodFixture {
 protected:
  using Op = ScanKey::Op;
  using Members = std::set<std::int64_t>;

  GinTest() : MethodFixture(gin_method()) {}

  static ScanKey where(SearchStrategy strategy, Value argument, std::size_t column = 0) {
    return {.column = column, .op = Op::kOperator, .argument = argument, .strategy = strategy};
  }

  Value array_of(const Members& members) {
    Values values;
    for (const std::int64_t member : members) values.push_back(integer(member));
    return make_array(values, arena_);
  }

  void index_texts(const std::vector<std::string>& texts) {
    create({.keys = {{{text_type()}, "gin_trgm_ops"}}});
    for (std::size_t i = 0; i < texts.size(); ++i) {
      index_->insert(Values{Value::from_bytes(texts[i])}, row_tid(i), heap_);
    }
  }

  std::vector<int> candidates(SearchStrategy strategy, std::string_view pattern) {
    std::vector<int> rows;
    for (const Tid tid : find({where(strategy, Value::from_bytes(pattern))})) {
      rows.push_back(tid.slot);
    }
    return rows;
  }
};

TEST_F(GinTest, ArrayOperatorsAgreeWithSets) {
  std::mt19937 random(5);
  // Low members are common and high ones rare, so that intersections skip.
  const auto draw = [&] {
    Members members;
    for (auto count = random() % 4; count > 0; --count)
      members.insert(random() % (1 + random() % 40));
    return members;
  };
  std::vector<Members> rows;
  load(shape_of({{int4_type()->array_type()}}), 3000,
       [&](std::uint32_t) { return Values{array_of(rows.emplace_back(draw()))}; });
  while (rows.size() < 4000) {
    const Tid tid = row_tid(rows.size());
    index_->insert(Values{array_of(rows.emplace_back(draw()))}, tid, heap_);
  }
  index_->insert(Values{Value()}, row_tid(4000), heap_);

  for (int round = 0; round < 40; ++round) {
    const Members wanted = draw();
    Tids containing;
    Tids overlapping;
    Tids contained;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto shared =
          std::ranges::count_if(rows[i], [&](auto m) { return wanted.contains(m); });
      if (shared == std::ssize(wanted)) containing.push_back(row_tid(i));
      if (shared > 0) overlapping.push_back(row_tid(i));
      if (shared == std::ssize(rows[i])) contained.push_back(row_tid(i));
    }
    EXPECT_TRUE(find({where(SearchStrategy::kContains, array_of(wanted))}) == containing);
    EXPECT_TRUE(find({where(SearchStrategy::kOverlaps, array_of(wanted))}) == overlapping);
    EXPECT_TRUE(std::ranges::includes(find({where(SearchStrategy::kContainedBy, array_of(wanted))}),
                                      contained));
  }
  EXPECT_TRUE(find({where(SearchStrategy::kContains, Value())}).empty());
}

TEST_F(GinTest, CleanupRemovesEveryElementOfARow) {
  create(shape_of({{int4_type()->array_type()}}));
  const Values row{array_of({1, 2, 3})};
  index_->insert(row, row_tid(1), heap_);
  EXPECT_TRUE(index_->contains(row, row_tid(1)));
  heap_.dead.insert(row_tid(1));
  index_->remove(heap_, interrupt_);
  EXPECT_FALSE(index_->contains(row, row_tid(1)));
  EXPECT_EQ(check().entries, 0);
}

TEST_F(GinTest, CombinesScalarColumns) {
  load(shape_of({{int4_type()}, {int4_type()}}), 7000,
       [](std::uint32_t i) { return Values{integer(i % 7), i < 7 ? Value() : integer(i / 7)}; });
  const Values list{integer(2), integer(5)};
  EXPECT_TRUE(find({{0, Op::kIn, {}, list}, {1, Op::kEqual, integer(900)}}) ==
              (Tids{row_tid(6302), row_tid(6305)}));
  EXPECT_EQ(find({{1, Op::kGreater, integer(10)}, {1, Op::kLessOrEqual, integer(20)}}).size(), 70);
  EXPECT_EQ(find({{1, Op::kLess, integer(3)}}).size(), 14);
  EXPECT_EQ(find({{0, Op::kGreaterOrEqual, integer(6)}}).size(), 1000);
  EXPECT_EQ(find({{1, Op::kIsNotNull}}).size(), 6993);
}

TEST_F(GinTest, TrigramsNarrowPatterns) {
  index_texts({"Sapwood", "heartwood", "sap", "", "100% oak", "ÉRABLE", "\xE2\x84\xAAoa"});
  using Rows = std::vector<int>;
  EXPECT_EQ(candidates(SearchStrategy::kLike, "%wood"), (Rows{0, 1}));
  EXPECT_EQ(candidates(SearchStrategy::kLikeIgnoringCase, "SAP%"), (Rows{0, 2}));
  EXPECT_EQ(candidates(SearchStrategy::kLike, "sap"), (Rows{2}));
  EXPECT_EQ(candidates(SearchStrategy::kLike, "h%"), (Rows{1}));
  EXPECT_EQ(candidates(SearchStrategy::kLike, ""), (Rows{3}));
  EXPECT_EQ(candidates(SearchStrategy::kLike, "%0\\% _ak"), (Rows{4}));
  EXPECT_EQ(candidates(SearchStrategy::kLikeIgnoringCase, "érable"), (Rows{5}));
  EXPECT_EQ(candidates(SearchStrategy::kLikeIgnoringCase, "koa"), (Rows{6}));
  EXPECT_EQ(candidates(SearchStrategy::kLike, "%a%").size(), 7);
}

TEST_F(GinTest, RefusesWhatItCannotIndex) {
  const auto state = [&](const Type* type, const char* operator_class) {
    return sql_state_of([&] { method_.validate({.keys = {{{type}, operator_class}}}); });
  };
  EXPECT_EQ(state(int4_type(), "gin_trgm_ops"), "42804");
  EXPECT_EQ(state(text_type(), "no_such_ops"), "42704");
  create(shape_of({{text_type()}}));
  const std::string text(3000, 'x');
  const Values row{Value::from_bytes(text)};
  EXPECT_EQ(sql_state_of([&] { index_->insert(row, row_tid(1), heap_); }), "54000");
}

}  // namespace
}  // namespace sw::test
