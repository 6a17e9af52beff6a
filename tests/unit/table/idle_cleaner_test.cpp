// The cleaner does no work while nothing changes, however much it has had to leave undone.
#include <map>
#include <string>

#include "base/injection.h"
#include "table/cleanup/cleaner.h"
#include "table/table_fixture.h"

namespace sw::test {
namespace {

class IdleCleaner : public testing::Test, private InjectionHandler {
 protected:
  IdleCleaner() {
    cleaner.add(db.table);
    for (int key = 0; key < 10; ++key) {
      writer.begin();
      writer.insert(key, key);
      writer.rollback();
    }
    set_current(this);
  }
  ~IdleCleaner() override { set_current(nullptr); }

  static TableTestSettings without_autovacuum() {
    TableTestSettings settings;
    settings.autovacuum = false;
    return settings;
  }

  TableFixture db;
  Client writer{db};
  Cleaner cleaner{*db.txns, without_autovacuum(), nullptr};
  std::map<std::string, int> hits;

 private:
  void reach(std::string_view point) override { ++hits[std::string(point)]; }
};

TEST_F(IdleCleaner, LooksAtNeitherTablesNorRollbacksAgain) {
  for (int round = 0; round < 5; ++round) cleaner.run_round(Cleaner::Urgency::kWhenDue);
  EXPECT_EQ(hits["cleaner.before_tables"], 1);
  EXPECT_EQ(hits["cleaner.before_debts"], 1);
  EXPECT_EQ(db.txns->aborted().debt_count(), 10);
}

TEST_F(IdleCleaner, ForgetsRollbacksOnceTheirTableIsCleaned) {
  cleaner.run_round(Cleaner::Urgency::kWhenDue);
  db.store->clean(writer.txn, *db.table);
  cleaner.note_pass();
  cleaner.run_round(Cleaner::Urgency::kWhenDue);
  EXPECT_EQ(db.txns->aborted().debt_count(), 0);
  EXPECT_EQ(writer.scan(), Pairs());
}

TEST_F(IdleCleaner, WakesWhenAnOldSnapshotGoes) {
  Client reader(db);
  const IndexPtr index = writer.build(index_on(kKey));
  reader.begin(Isolation::kRepeatableRead);
  reader.scan();
  writer.drop(index);
  cleaner.run_round(Cleaner::Urgency::kWhenDue);
  const std::size_t files = db.file_count();
  reader.commit();
  cleaner.run_round(Cleaner::Urgency::kWhenDue);
  EXPECT_EQ(db.file_count(), files - 1);
}

}  // namespace
}  // namespace sw::test
