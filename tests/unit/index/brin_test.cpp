#include "index/brin/brin_method.h"
#include "index/method_fixture.h"
#include "support/paused_thread.h"

namespace sw::test {
namespace {

class BrinTest : public MethodFixture {
 protected:
  using Op = ScanKey::Op;
  using FirstPages = std::vector<PageNo>;

  BrinTest() : MethodFixture(brin_method()) {}

  static IndexShape ranges_of(int pages, std::initializer_list<KeyColumn> keys) {
    IndexShape shape = shape_of(keys);
    shape.options.pages_per_range = pages;
    return shape;
  }

  FirstPages ranges(const std::vector<ScanKey>& keys) {
    FirstPages pages;
    for (const Tid tid : find(keys)) pages.push_back(tid.page);
    return pages;
  }
  void insert(Value value, PageNo page) { index_->insert(Values{value}, {page, 0}, heap_); }
};

TEST_F(BrinTest, ReturnsOnlyTheRangesThatMayMatch) {
  // A range has 400 rows, and workers change in the middle of some.
  load(ranges_of(2, {{int4_type()}, {int4_type()}}), 2000,
       [](std::uint32_t i) { return Values{integer(i), i == 900 ? Value() : integer(7)}; });
  const Values list{integer(-5), integer(399), integer(1100), integer(5000)};
  EXPECT_EQ(ranges({{0, Op::kIn, {}, list}}), (FirstPages{0, 4}));
  EXPECT_EQ(ranges({{0, Op::kGreater, integer(1599)}}), (FirstPages{8}));
  EXPECT_EQ(ranges({{0, Op::kGreaterOrEqual, integer(1599)}}), (FirstPages{6, 8}));
  EXPECT_EQ(ranges({{0, Op::kLess, integer(400)}}), (FirstPages{0}));
  EXPECT_EQ(ranges({{0, Op::kLessOrEqual, integer(400)}}), (FirstPages{0, 2}));
  EXPECT_EQ(ranges({{1, Op::kIsNull}}), (FirstPages{4}));
  EXPECT_EQ(ranges({{0, Op::kLess, integer(500)}, {1, Op::kIsNull}}), FirstPages{});
  EXPECT_EQ(ranges({{1, Op::kGreater, integer(7)}}), FirstPages{});
}

TEST_F(BrinTest, InsertsMakeAndWidenSummariesWithoutGrowingThem) {
  create(ranges_of(10, {{int4_type()}}));
  for (int i = 0; i < 2000; ++i) insert(integer(i % 2 == 0 ? i : -i), 35);
  EXPECT_EQ(ranges({{0, Op::kEqual, integer(-1999)}}), FirstPages{30});
  EXPECT_EQ(ranges({{0, Op::kEqual, integer(1999)}}), FirstPages{});
  EXPECT_TRUE(index_->contains(Values{integer(1998)}, {39, 0}));
  EXPECT_FALSE(index_->contains(Values{integer(1998)}, {40, 0}));
  EXPECT_EQ(check().entries, 3);

  heap_.dead.insert(row_tid(0));
  index_->remove(heap_, interrupt_);
  EXPECT_EQ(check().entries, 3);
}

TEST_F(BrinTest, FindsValuesLongerThanItsBounds) {
  create(ranges_of(1, {{text_type()}}));
  const std::string start(5000, 'm');
  const std::string stored = start + "b";
  insert(Value::from_bytes(stored), 0);
  insert(Value::from_bytes("z"), 1);
  EXPECT_EQ(ranges({{0, Op::kEqual, Value::from_bytes(stored)}}), FirstPages{0});
  EXPECT_EQ(ranges({{0, Op::kLess, Value::from_bytes(start + "c")}}), FirstPages{0});
  EXPECT_EQ(ranges({{0, Op::kGreater, Value::from_bytes(start + "a")}}), (FirstPages{0, 1}));
}

TEST_F(BrinTest, RacingWritersBothWiden) {
  create(ranges_of(1, {{int4_type()}}));
  insert(integer(5), 0);
  PausedThread slow("brin.insert.before_widening", [&] { insert(integer(10), 0); });
  insert(integer(900), 0);
  insert(integer(1), 0);
  slow.run_until("brin.insert.before_removing_old_bounds");
  EXPECT_EQ(ranges({{0, Op::kEqual, integer(900)}}), FirstPages{0});
  slow.finish();
  for (const int value : {1, 10, 900}) {
    EXPECT_EQ(ranges({{0, Op::kEqual, integer(value)}}), FirstPages{0});
  }
}

TEST_F(BrinTest, AScanKeepsUpWithBoundsThatMove) {
  constexpr PageNo kPages = 100;
  create(ranges_of(1, {{int4_type()}}));
  for (PageNo page = 0; page < kPages; ++page) insert(integer(0), page);
  const auto cursor = index_->open_cursor({});
  const ScanKey key{.argument = integer(0)};
  cursor->seek({&key, 1});
  int found = 0;
  for (IndexMatch match; cursor->next(match);) {
    ++found;
    const PageNo last = std::min(match.root.page + 10, kPages);
    for (PageNo page = match.root.page; page < last; ++page) {
      insert(integer(found), page);
      insert(integer(-found), page);
    }
  }
  EXPECT_EQ(found, kPages);
}

TEST_F(BrinTest, KeepsTheRangeSizeThatItWasBuiltWith) {
  const std::shared_ptr<DataFile> file = storage_->create_file(Persistence::kLogged);
  index_ = method_.open(*storage_, file, "i", ranges_of(4, {{int4_type()}}));
  insert(integer(1), 9);
  index_ = method_.open(*storage_, file, "i", ranges_of(128, {{int4_type()}}));
  EXPECT_EQ(ranges({{0, Op::kEqual, integer(1)}}), FirstPages{8});
}

}  // namespace
}  // namespace sw::test
