// A seeded workload of upserts, savepoints and cleanup, with the power cut again and again.
#include <random>

#include "table/table_fixture.h"

namespace sw::test {
namespace {

TEST(Stress, PowerLossKeepsEveryAcknowledgedTransaction) {
  TableFixture db;
  IndexPtr by_key = Client(db).build(unique_on(kKey));
  IndexPtr by_value = Client(db).build(index_on(kValue));
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    Pairs acknowledged = Client(db).scan();
    Pairs in_doubt = acknowledged;
    db.files.cut_power_after(random() % 80);
    while (!db.files.is_power_cut()) {
      acknowledged = in_doubt;
      Client client(db);
      client.begin();
      for (int step = 0; step < 6; ++step) {
        const Savepoint savepoint = client.txn.savepoint();
        const int key = static_cast<int>(random() % 100);
        if (random() % 4 == 0) {
          client.remove(key);
        } else {
          client.upsert(key, 1, {unique_on(kKey)}, std::string(random() % 3000, 'n'));
        }
        if (random() % 4 == 0) client.txn.rollback_to(savepoint);
        if (random() % 30 == 0) db.clean();
        if (random() % 60 == 0) db.storage->checkpoint();
      }
      random() % 5 == 0 ? client.rollback() : client.commit();
      in_doubt = client.scan();
    }
    db.crash(seed, {&by_key, &by_value});
    Client reader(db);
    const Pairs recovered = reader.scan();
    ASSERT_THAT(recovered, testing::AnyOf(acknowledged, in_doubt));
    for (const IndexPtr& index : {by_key, by_value}) {
      ASSERT_EQ(reader.scan(index), recovered);
      reader.check(index);
    }
  }
}

}  // namespace
}  // namespace sw::test
