// The races of an exclusion constraint. Its operator here is equality, over a hash index.
#include "expr/function_registry.h"
#include "table/table_fixture.h"
#include "types/builtin_types.h"

namespace sw::test {
namespace {

IndexDefinition excluding_equal(ColumnNo column) {
  IndexDefinition definition = index_on(column);
  definition.method = find_access_method("hash");
  const Type* type = definition.shape.keys.front().key.type;
  definition.exclusion = {.operators = {"="},
                          .conflict = make_call(*find_comparison(Comparison::kEqual, *type, *type),
                                                {make_column({type}, 0), make_column({type}, 1)})};
  return definition;
}

class ExclusionRace : public testing::Test {
 protected:
  std::string build() {
    return sql_state_of([&] { Client(db).build(excluding_equal(kValue)); });
  }

  TableFixture db;
  Client ana{db};
  Client ben{db};
};

TEST_F(ExclusionRace, OfTwoSimultaneousRivalsOneWaitsAndNeitherDeadlocks) {
  build();
  ana.begin();
  PausedThread first("exclusion.checked", [&] { ana.insert(1, 7); });
  PausedThread second("table.writer.read_index_list",
                      [&] { EXPECT_EQ(sql_state_of([&] { ben.insert(2, 7); }), "23P01"); });
  first.finish();
  second.run_until("txn.wait");
  ana.commit();
  second.finish();
  EXPECT_EQ(ana.scan(), (Pairs{{1, 7}}));
}

TEST_F(ExclusionRace, ARivalThatRollsBackOrLeavesIsNone) {
  build();
  ana.insert(1, 7);
  ana.begin();
  ana.update(1, kValue, 8);
  PausedThread waiter("txn.wait", [&] { ben.insert(2, 8); });
  ana.rollback();
  waiter.finish();

  ana.begin();
  ana.remove(1);
  PausedThread heir("txn.wait", [&] { ben.insert(3, 7); });
  ana.commit();
  heir.finish();
  EXPECT_EQ(ana.scan(), (Pairs{{2, 8}, {3, 7}}));
}

TEST_F(ExclusionRace, AnUndecidedRowWithALargeKeyIsWaitedFor) {
  ana.build(excluding_equal(kNote));
  const std::string large(50'000, 'x');
  ana.begin();
  ana.insert(1, 1, large);
  PausedThread waiter("txn.wait", [&] { ben.insert(2, 2, large); });
  ana.rollback();
  db.clean();
  waiter.finish();
  EXPECT_EQ(sql_state_of([&] { ana.insert(3, 3, large); }), "23P01");
}

TEST_F(ExclusionRace, ABuildFindsRivalsAmongTheLoadedRows) {
  ana.insert_range(0, 300);
  ana.insert(300, 7);
  EXPECT_EQ(build(), "23P01");
  ana.remove(300);
  EXPECT_EQ(build(), "no error");
}

TEST_F(ExclusionRace, ABuildFindsARivalThatIsOnlyInTheAuxiliary) {
  ana.insert(1, 7);
  PausedThread builder("build.scanned", [&] { EXPECT_EQ(build(), "23P01"); });
  ana.insert(2, 7);
  builder.finish();
}

TEST_F(ExclusionRace, ARowThatMovesDuringABuildIsNotItsOwnRival) {
  ana.build(index_on(kKey));
  ana.insert(1, 7);
  PausedThread builder("build.scanned", [&] { EXPECT_EQ(build(), "no error"); });
  ana.update(1, kKey, 2);
  builder.run_until("build.catch_up.fetched");
  ana.update(2, kKey, 3);
  builder.finish();
}

}  // namespace
}  // namespace sw::test
