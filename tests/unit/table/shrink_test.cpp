// Cutting a table's empty tail off, beside readers and writers and across crashes.
#include "table/table_fixture.h"

namespace sw::test {
namespace {

// Eight rows fill a page.
class ShrinkTest : public ::testing::Test {
 protected:
  static constexpr int kRows = 160;
  static constexpr int kKeptRows = 16;

  ShrinkTest() {
    Client ana(db_);
    index_ = ana.build(unique_on(kKey));
    insert_wide(ana, 0, kRows);
    for (int key = kKeptRows; key < kRows; ++key) ana.remove(key);
  }

  static void insert_wide(Client& client, int first, int end) {
    for (int key = first; key < end; ++key) client.insert(key, key, std::string(950, 'x'));
  }
  void vacuum() {
    Client janitor(db_);
    janitor.begin();
    db_.store->clean(janitor.txn, *db_.table);
    janitor.commit();
  }
  void expect_rows(std::size_t count) {
    Client reader(db_);
    EXPECT_EQ(reader.scan().size(), count);
    EXPECT_EQ(reader.scan(index_), reader.scan());
    reader.check(index_);
  }

  TableFixture db_;
  IndexPtr index_;
};

TEST_F(ShrinkTest, TheTailGoesAndGrowsAgainAcrossCrashes) {
  ASSERT_EQ(db_.table->page_count(), 20);
  db_.storage->checkpoint();
  vacuum();
  EXPECT_EQ(db_.table->page_count(), 2);
  db_.crash(1, {&index_});
  EXPECT_EQ(db_.table->page_count(), 2);
  expect_rows(kKeptRows);
  {
    Client ana(db_);
    insert_wide(ana, 1000, 1040);
  }
  db_.crash(2, {&index_});
  EXPECT_EQ(db_.table->page_count(), 7);
  expect_rows(kKeptRows + 40);
}

TEST_F(ShrinkTest, AutomaticCleanupCutsOnlyALongTailAndLeavesSpareRoom) {
  db_.clean();
  EXPECT_EQ(db_.table->page_count(), 20);
  Client ana(db_);
  ana.begin();
  insert_wide(ana, 1000, 1400);
  ana.rollback();
  db_.clean();
  EXPECT_EQ(db_.table->page_count(), 10);
  expect_rows(kKeptRows);
}

TEST_F(ShrinkTest, ReadersOutliveThePagesThatTheyMeantToRead) {
  Client ana(db_);
  ana.statement([&](const Snapshot& snapshot) {
    TableScan scan(*db_.table, db_.layout, ColumnSet(), snapshot);
    vacuum();
    ASSERT_EQ(db_.table->page_count(), 2);
    int rows = 0;
    while (scan.next()) ++rows;
    EXPECT_EQ(rows, kKeptRows);
    // As an index scan would, with an entry that it copied before cleanup removed it.
    RowFetcher fetcher(*db_.table, db_.layout, ColumnSet(), snapshot);
    EXPECT_NE(fetcher.fetch_root({19, 0}), RowFetcher::Found::kVisible);
  });
}

TEST_F(ShrinkTest, AWriterThatNeedsTheTailCallsTheCutOff) {
  PausedThread cleanup("heap.cut.verified", [&] { vacuum(); });
  Client ana(db_);
  insert_wide(ana, 1000, 1020);
  cleanup.finish();
  EXPECT_EQ(db_.table->page_count(), 20);
  expect_rows(kKeptRows + 20);
}

TEST_F(ShrinkTest, AWriterWithRoomElsewhereLeavesTheTailAlone) {
  Client ana(db_);
  ana.remove(0);
  PausedThread cleanup("heap.cut.verified", [&] { vacuum(); });
  insert_wide(ana, 1000, 1001);
  cleanup.finish();
  EXPECT_EQ(db_.table->page_count(), 2);
  expect_rows(kKeptRows);
}

TEST_F(ShrinkTest, ASmallRowHoldsItsPage) {
  Client ana(db_);
  const Tid last = ana.insert(1000, 1000);
  ASSERT_EQ(last.page, 19);
  vacuum();
  EXPECT_EQ(db_.table->page_count(), 20);
  expect_rows(kKeptRows + 1);
}

}  // namespace
}  // namespace sw::test
