#include <algorithm>

#include "index/hash/hash_method.h"
#include "index/method_fixture.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

class HashTest : public MethodFixture {
 protected:
  HashTest() : MethodFixture(hash_method()) {}
};

TEST_F(HashTest, FindsValuesOfAnyLengthAndAsksForARecheck) {
  create(shape_of({{text_type()}}));
  const std::string long_text(100'000, 'x');
  const Value value = Value::from_bytes(long_text);
  index_->insert(Values{value}, row_tid(1), heap_);
  index_->insert(Values{Value::from_bytes("x")}, row_tid(2), heap_);

  const auto cursor = index_->open_cursor({});
  const ScanKey key{.argument = value};
  cursor->seek({&key, 1});
  IndexMatch match;
  ASSERT_TRUE(cursor->next(match));
  EXPECT_TRUE(match.root == row_tid(1));
  EXPECT_TRUE(match.needs_recheck);
  EXPECT_FALSE(cursor->next(match));
}

TEST_F(HashTest, PacksDuplicatesAndLeavesOutNulls) {
  load(shape_of({{int4_type()}}), 51'000,
       [](std::uint32_t i) { return Values{i % 51 == 50 ? Value() : integer(i % 51)}; });
  const IndexStatistics statistics = check();
  EXPECT_EQ(statistics.entries, 50'000);
  EXPECT_LE(statistics.pages, 12);

  const Values list{integer(3), {}, integer(3), integer(7), integer(999)};
  Tids found = find({{0, ScanKey::Op::kIn, {}, list}});
  std::ranges::sort(found);
  Tids expected;
  for (std::uint32_t i = 0; i < 51'000; ++i) {
    if (i % 51 == 3 || i % 51 == 7) expected.push_back(row_tid(i));
  }
  EXPECT_TRUE(found == expected);
  EXPECT_TRUE(find({{0, ScanKey::Op::kEqual, Value()}}).empty());
}

TEST_F(HashTest, RefusesWhatNeedsOrder) {
  IndexShape unique = shape_of({{int4_type()}});
  unique.unique = true;
  for (const IndexShape& shape :
       {unique, shape_of({{int4_type(), true}}), shape_of({{int4_type()}, {int4_type()}})}) {
    EXPECT_EQ(sql_state_of([&] { method_.validate(shape); }), "0A000");
  }
}

}  // namespace
}  // namespace sw::test
