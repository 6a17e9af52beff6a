// Visibility, row locks, pruning, large values, cleanup and recovery.
#include <random>

#include "table/cleanup/cleaner.h"
#include "table/table_fixture.h"

namespace sw::test {
namespace {

using Outcome = ChangeResult::Outcome;

std::string incompressible(std::size_t size, unsigned seed) {
  std::mt19937 random(seed);
  std::string text(size, '\0');
  for (char& c : text) c = static_cast<char>(random());
  return text;
}

TEST(Mvcc, RepeatableReadKeepsItsViewThroughCleanup) {
  TableFixture db;
  Client ana(db), ben(db);
  ben.insert(1, 10);
  ana.begin(Isolation::kRepeatableRead);
  EXPECT_EQ(ana.scan(), (Pairs{{1, 10}}));
  ben.update(1, kValue, 11);
  db.clean();
  EXPECT_EQ(ana.scan(), (Pairs{{1, 10}}));
  EXPECT_EQ(sql_state_of([&] { ana.update(1, kValue, 12); }), "40001");
}

TEST(Mvcc, ASavepointUndoesOnlyLaterCommandsAcrossACrash) {
  TableFixture db;
  {
    Client ana(db);
    ana.begin();
    ana.insert(1, 10);
    const Savepoint savepoint = ana.txn.savepoint();
    ana.update(1, kValue, 11);
    ana.insert(2, 20);
    ana.txn.rollback_to(savepoint);
    ana.insert(3, 30);
    ana.commit();
  }
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    db.crash(seed);
    EXPECT_EQ(Client(db).scan(), (Pairs{{1, 10}, {3, 30}}));
    db.storage->checkpoint();
    if (seed == 1) db.clean();
  }
}

TEST(Mvcc, AnAbortedDeleteIsForgottenOnlyOnceItsMarkIsGone) {
  TableFixture db;
  {
    Client ana(db);
    ana.insert(1, 10);
    db.clean();
    db.storage->checkpoint();
    ana.begin();
    ana.remove(1);
    ana.rollback();
    ana.insert(2, 20);
  }
  db.crash(1);
  EXPECT_EQ(db.txns->aborted().ids().size(), 1);
  db.clean();
  EXPECT_TRUE(db.txns->aborted().ids().empty());
  db.storage->checkpoint();
  db.crash(2);
  EXPECT_TRUE(db.txns->aborted().ids().empty());
  EXPECT_EQ(Client(db).scan(), (Pairs{{1, 10}, {2, 20}}));
}

TEST(Mvcc, ACheckpointKeepsACommitThatIsLoggedButNotYetVisible) {
  TableFixture db;
  {
    Client ana(db), ben(db);
    ben.begin();
    ben.insert(2, 20);
    PausedThread committer("txn.commit.logged", [&] { ana.insert(1, 10); });
    db.storage->checkpoint();
    committer.finish();
  }
  db.crash(1);
  EXPECT_EQ(Client(db).scan(), (Pairs{{1, 10}}));
}

TEST(Mvcc, AnIdleWriterDoesNotHoldBackPruning) {
  TableFixture db;
  Client idle(db), busy(db);
  busy.insert(1, 0);
  idle.begin();
  idle.insert(2, 0);
  for (int i = 1; i <= 1000; ++i) busy.update(1, kValue, i);
  EXPECT_EQ(db.table->page_count(), 1);
  EXPECT_EQ(db.table->activity().hot_updated, 1000);
}

TEST(Mvcc, CleanupReusesSpaceAndEmptiesIndexes) {
  TableFixture db;
  Client ana(db);
  const IndexPtr index = ana.build(unique_on(kKey));
  ana.insert_range(0, 200);
  const PageNo pages = db.table->page_count();
  for (int key = 0; key < 200; ++key) ana.remove(key);
  db.clean();
  EXPECT_EQ(ana.check(index).entries, 0);
  ana.insert_range(200, 400);
  EXPECT_EQ(db.table->page_count(), pages);
  db.clean();
  EXPECT_EQ(db.table->all_visible_fraction(), 1);
}

TEST(Mvcc, CleanerRestsWhileNothingCanHaveDied) {
  TableFixture db;
  Cleaner cleaner(*db.txns, db.settings, nullptr);
  cleaner.add(db.table);
  const auto passes_after_round = [&] {
    cleaner.run_round(Cleaner::Urgency::kWhenDue);
    return db.table->activity().cleanups;
  };
  Client ana(db);
  const IndexPtr index = ana.build(unique_on(kKey));
  ana.insert_range(0, 600);

  ana.begin();
  for (int key = 0; key < 300; ++key) ana.remove(key);
  EXPECT_EQ(passes_after_round(), 1);
  for (int key = 300; key < 600; ++key) ana.remove(key);
  EXPECT_EQ(passes_after_round(), 1);
  ana.commit();
  EXPECT_EQ(passes_after_round(), 2);
  EXPECT_EQ(ana.check(index).entries, 0);
}

TEST(LargeValues, AreSharedByVersionsAndFreedWithTheLast) {
  TableFixture db;
  const std::string first = incompressible(100'000, 1);
  const std::string second(300'000, 'x');
  {
    Client ana(db);
    ana.insert(1, 10, first);
    const PageNo pages = db.table->large_value_page_count();
    ana.update(1, kValue, 11);
    db.clean();
    EXPECT_EQ(db.table->large_value_page_count(), pages);
    EXPECT_EQ(ana.note_of(1), first);

    ana.set_note(1, second);
    db.clean();
    ana.insert(2, 20, first);
    EXPECT_LE(db.table->large_value_page_count(), pages + 1);
  }
  db.crash(1);
  EXPECT_EQ(Client(db).note_of(1), second);
  EXPECT_EQ(Client(db).note_of(2), first);
}

TEST(RowLocks, KeyShareAllowsOnlyUpdatesThatKeepTheKey) {
  TableFixture db;
  Client ana(db), ben(db);
  ana.build(unique_on(kKey));
  ana.insert(1, 10);
  ana.begin();
  EXPECT_EQ(ana.lock(1, RowLockMode::kKeyShare), Outcome::kDone);
  EXPECT_TRUE(ben.update(1, kValue, 11));
  EXPECT_EQ(ben.lock(1, RowLockMode::kUpdate), Outcome::kWouldWait);
  PausedThread rekeying("txn.wait", [&] { ben.update(1, kKey, 2); });
  ana.commit();
  rekeying.finish();
  EXPECT_EQ(ana.scan(), (Pairs{{2, 11}}));
}

TEST(RowLocks, KeyShareCoversAnUpdateInProgress) {
  TableFixture db;
  Client ana(db), ben(db);
  ana.insert(1, 10);
  ben.begin();
  ben.update(1, kValue, 11);
  ana.begin();
  EXPECT_EQ(ana.lock(1, RowLockMode::kKeyShare), Outcome::kDone);
  ben.commit();
  EXPECT_EQ(ben.lock(1, RowLockMode::kUpdate), Outcome::kWouldWait);
}

TEST(RowLocks, RollingBackToASavepointReleasesTheWaiter) {
  TableFixture db;
  Client ana(db), ben(db);
  ana.insert(1, 10);
  ana.begin();
  ana.lock(1, RowLockMode::kKeyShare);
  const Savepoint savepoint = ana.txn.savepoint();
  ana.lock(1, RowLockMode::kUpdate);
  PausedThread waiter("txn.wait", [&] { ben.update(1, kValue, 11); });
  ana.txn.rollback_to(savepoint);
  waiter.finish();
  EXPECT_EQ(ana.scan(), (Pairs{{1, 11}}));
}

TEST(Locks, ADeadlockFailsTheTransactionThatFindsIt) {
  TableFixture db;
  Client ana(db), ben(db);
  ana.insert_range(1, 3);
  ana.begin();
  ben.begin();
  ana.update(1, kValue, 10);
  ben.update(2, kValue, 20);
  PausedThread first("txn.wait", [&] { ana.update(2, kValue, 10); });
  EXPECT_EQ(sql_state_of([&] { ben.update(1, kValue, 20); }), "40P01");
  ben.rollback();
  first.finish();
  EXPECT_EQ(ana.scan(), (Pairs{{1, 10}, {2, 10}}));
}

TEST(Locks, AQueueIsFairUnlessItsOrderAloneMakesADeadlock) {
  TableFixture db;
  Client reader(db), dropper(db), latecomer(db);
  const LockTag relation{.id = 1};
  const LockTag other{.id = 2};
  for (Client* client : {&reader, &dropper, &latecomer}) client->begin();
  reader.txn.lock(relation, LockMode::kAccessShare);
  latecomer.txn.lock(other, LockMode::kExclusive);
  PausedThread dropping("txn.wait",
                        [&] { dropper.txn.lock(relation, LockMode::kAccessExclusive); });
  EXPECT_FALSE(latecomer.txn.lock(relation, LockMode::kAccessShare, LockWait::kNoWait));

  PausedThread reading("txn.wait", [&] { reader.txn.lock(other, LockMode::kExclusive); });
  EXPECT_TRUE(latecomer.txn.lock(relation, LockMode::kAccessShare));
  latecomer.commit();
  reading.finish();
  reader.commit();
  dropping.finish();
}

}  // namespace
}  // namespace sw::test
