// The races of upsert, under each method of locking a value.
#include <array>

#include "table/table_fixture.h"

namespace sw::test {
namespace {

const auto leave_alone = [](Tid /*conflict*/) { return Resolution::kLeftAlone; };

class Upsert : public testing::TestWithParam<UpsertMethod> {
 protected:
  Upsert() { ana.settings.upsert_method = ben.settings.upsert_method = GetParam(); }

  TableFixture db;
  Client ana{db};
  Client ben{db};
  IndexPtr primary = ana.build(unique_on(kKey));
  // Two arbiters, which make every method use promises.
  const std::vector<IndexDefinition> both{unique_on(kKey), unique_on(kNote)};
};

const auto kEveryMethod =
    testing::Values(UpsertMethod::kAuto, UpsertMethod::kLeafLock, UpsertMethod::kPromise);
INSTANTIATE_TEST_SUITE_P(EveryMethod, Upsert, kEveryMethod);

TEST_P(Upsert, WaitsForARivalAndThenFollowsItsFate) {
  for (const bool rival_commits : {false, true}) {
    const int key = rival_commits ? 1 : 0;
    ben.begin();
    ben.upsert(key, 10);
    PausedThread waiter("txn.wait", [&] { EXPECT_NE(ana.upsert(key, 1), rival_commits); });
    rival_commits ? ben.commit() : ben.rollback();
    waiter.finish();
  }
  EXPECT_EQ(ana.scan(primary), (Pairs{{0, 1}, {1, 11}}));
}

TEST_P(Upsert, RetractsItsPromiseBeforeItWaits) {
  ana.build(unique_on(kNote));
  PausedThread loser("upsert.promise.prechecked", [&] { ana.upsert(1, 1, both, "taken"); });
  ben.begin();
  ben.insert(2, 10, "taken");
  loser.run_until("upsert.promise.tried_arbiter");
  PausedThread rival("txn.wait", [&] { ben.upsert(1, 100, both, "free"); });
  loser.run_until("txn.wait");
  rival.finish();
  ben.commit();
  loser.finish();
  EXPECT_EQ(ana.scan(primary), (Pairs{{1, 101}, {2, 10}}));
  EXPECT_EQ(db.table->activity().promises_retracted, 1);
}

TEST_P(Upsert, OfTwoCrossingPromisesOneWins) {
  ana.build(unique_on(kNote));
  PausedThread first("upsert.promise.prechecked", [&] { ana.upsert(1, 1, both, "same"); });
  PausedThread second("upsert.promise.prechecked", [&] { ben.upsert(1, 10, both, "same"); });
  first.run_until("upsert.promise.tried_arbiter");
  second.run_until("txn.wait");
  first.finish();
  second.finish();
  EXPECT_EQ(ana.scan(primary), (Pairs{{1, 11}}));
}

TEST_P(Upsert, AgreesWithARivalThatKnowsTheRebuiltIndex) {
  Client builder(db);
  IndexPtr rebuilt;
  PausedThread reindex("build.scanned", [&] {
    builder.begin();
    rebuilt = builder.build(unique_on(kKey));
    builder.drop(primary);
    builder.commit();
  });
  PausedThread early("upsert.chose_arbiters", [&] { ana.upsert(1, 1); });
  reindex.run_until("txn.wait");
  ben.begin();
  ben.upsert(1, 10);
  early.run_until("txn.wait");
  ben.commit();
  early.finish();
  reindex.finish();
  ana.upsert(1, 100);
  EXPECT_EQ(ana.scan(rebuilt), (Pairs{{1, 111}}));
}

TEST_P(Upsert, AnIndexBeingBuiltOnTheSameColumnsArbitratesToo) {
  Client builder(db);
  IndexPtr twin;
  PausedThread build("build.opened", [&] { twin = builder.build(unique_on(kKey)); });
  PausedThread first("upsert.promise.tried_arbiter", [&] { ana.upsert(1, 1); });
  PausedThread second("txn.wait", [&] { ben.upsert(1, 10); });
  first.finish();
  second.finish();
  build.finish();
  EXPECT_EQ(ana.scan(twin), (Pairs{{1, 11}}));
}

TEST_P(Upsert, RowsPromisedAheadStandInNobodysWay) {
  const std::string large(50'000, 'x');
  const std::array rows{Value::from_int(1), Value::from_int(1), Value::from_bytes(large),
                        Value::from_int(2), Value::from_int(2), Value()};
  ana.statement([&](const Snapshot& snapshot) {
    TableWriter writer(*db.table, db.layout, snapshot, ana.context);
    Upserter upserter(writer, {}, ConflictAction::kNothing);
    upserter.promise_ahead(rows);
    EXPECT_TRUE(ben.upsert(1, 10));
    EXPECT_FALSE(upserter.upsert(Row(rows).first(3), leave_alone));
    EXPECT_TRUE(upserter.upsert(Row(rows).last(3), leave_alone));
  });
  EXPECT_EQ(ana.scan(), (Pairs{{1, 10}, {2, 2}}));
  ana.check(primary);
  db.clean();
  EXPECT_EQ(HeapPage(db.table->chunks().read(0).data()).slot_count(), 0);
}

TEST_P(Upsert, FindsARowThatMovesJustBeforeItsCheck) {
  ana.build(index_on(kValue));
  ben.insert(1, 10);
  PausedThread upsert("upsert.chose_arbiters", [&] { ana.upsert(1, 1); });
  ben.update(1, kValue, 20);
  upsert.finish();
  EXPECT_EQ(ana.scan(primary), (Pairs{{1, 21}}));
}

TEST_P(Upsert, OneStatementMaySkipItsOwnRowButNotUpdateIt) {
  for (const ConflictAction action : {ConflictAction::kNothing, ConflictAction::kUpdate}) {
    ana.begin(Isolation::kRepeatableRead);
    ana.statement([&](const Snapshot& snapshot) {
      TableWriter writer(*db.table, db.layout, snapshot, ana.context);
      Upserter upserter(writer, {}, action);
      const std::array row{Value::from_int(1), Value(), Value()};
      EXPECT_TRUE(upserter.upsert(row, leave_alone));
      EXPECT_EQ(sql_state_of([&] { EXPECT_FALSE(upserter.upsert(row, leave_alone)); }),
                action == ConflictAction::kNothing ? "no error" : "21000");
    });
    ana.rollback();
  }
}

TEST_P(Upsert, RepeatableReadRefusesARowThatItCannotSee) {
  ana.begin(Isolation::kRepeatableRead);
  ana.scan();
  ben.insert(1, 10);
  EXPECT_EQ(sql_state_of([&] { ana.upsert(1, 1); }), "40001");
}

TEST_P(Upsert, NullsConflictOnlyWhereTheyAreNotDistinct) {
  IndexDefinition definition = unique_on(kValue);
  definition.shape.nulls_not_distinct = true;
  ana.build(definition);
  ana.statement([&](const Snapshot& snapshot) {
    TableWriter writer(*db.table, db.layout, snapshot, ana.context);
    Upserter upserter(writer, {}, ConflictAction::kNothing);
    EXPECT_TRUE(upserter.upsert(std::array<Value, 3>(), leave_alone));
    EXPECT_FALSE(upserter.upsert(std::array<Value, 3>(), leave_alone));
    EXPECT_TRUE(upserter.upsert(std::array{Value(), Value::from_int(1), Value()}, leave_alone));
  });
}

TEST_P(Upsert, AnIndexThatIsNoArbiterFailsOnlyARealInsert) {
  ana.build(unique_on(kNote));
  ana.insert(1, 10, "ana");
  EXPECT_FALSE(ana.upsert(1, 1, {unique_on(kNote)}, "ana"));
  EXPECT_EQ(sql_state_of([&] { ana.upsert(1, 1, {unique_on(kNote)}, "ben"); }), "23505");
}

using UpsertRecovery = testing::TestWithParam<UpsertMethod>;
INSTANTIATE_TEST_SUITE_P(EveryMethod, UpsertRecovery, kEveryMethod);

TEST_P(UpsertRecovery, ALostPromiseStaysDeadAndItsLargeValueGoes) {
  TableFixture db;
  IndexPtr primary = Client(db).build(unique_on(kKey));
  const std::string large(50'000, 'x');
  {
    Client ana(db), ben(db);
    ana.settings.upsert_method = GetParam();
    PausedThread loser("upsert.promise.prechecked",
                       [&] { ana.upsert(1, 1, {unique_on(kKey)}, large); });
    ben.insert(1, 10);
    loser.finish();
    EXPECT_EQ(db.table->activity().promises_retracted, 1);
  }
  db.crash(1, {&primary});
  EXPECT_EQ(Client(db).scan(), (Pairs{{1, 11}}));
  db.clean();
  EXPECT_EQ(HeapPage(db.table->chunks().read(0).data()).slot_count(), 0);
}

}  // namespace
}  // namespace sw::test
