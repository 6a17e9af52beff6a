// Seeded workloads that mix everything. The seed fixes each client's choices, not their timing.
#include <array>
#include <random>

#include "base/parallel.h"
#include "base/scope_exit.h"
#include "table/table_fixture.h"

namespace sw::test {
namespace {

constexpr int kStressKeys = 12;

// Adds one or minus one to a few keys, sometimes rolling back, and tallies what it committed.
void tally_upserts(Client& client, unsigned seed,
                   std::array<std::atomic<int>, kStressKeys>& tallies) {
  std::mt19937 random(seed);
  client.settings.upsert_method = static_cast<UpsertMethod>(random() % 3);
  for (int i = 0; i < 120; ++i) {
    const int key = static_cast<int>(random() % kStressKeys);
    const int delta = random() % 2 == 0 ? 1 : -1;
    client.begin();
    client.upsert(key, delta, {unique_on(kKey)}, std::string(300, 'n'));
    const Pairs rows = client.scan();
    if (std::ranges::binary_search(rows, std::pair(key, 0))) client.remove(key);
    if (random() % 5 == 0) {
      client.rollback();
    } else {
      client.commit();
      tallies[key] += delta;
    }
  }
}

TEST(Stress, TalliesSurviveRebuildsCleanupAndCrashes) {
  constexpr std::size_t kWriters = 4;
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    TableFixture db;
    IndexPtr by_key = Client(db).build(unique_on(kKey));
    IndexPtr by_value = Client(db).build(index_on(kValue));
    std::array<std::atomic<int>, kStressKeys> tallies{};
    std::atomic<std::size_t> writers_left{kWriters};

    run_in_parallel(kWriters + 2, [&](std::size_t worker) {
      Client client(db);
      if (worker < kWriters) {
        const ScopeExit done([&] { --writers_left; });
        tally_upserts(client, seed * 100 + static_cast<unsigned>(worker), tallies);
      }
      while (worker == kWriters && writers_left > 0) {
        db.clean();
        client.interrupt.park(1);
      }
      while (worker == kWriters + 1 && writers_left > 0) {
        for (IndexPtr* index : {&by_key, &by_value}) {
          client.begin();
          client.drop(std::exchange(*index, client.build((*index)->definition())));
          client.commit();
          client.check(*index);
        }
      }
    });

    Pairs expected;
    for (int key = 0; key < kStressKeys; ++key) {
      if (tallies[key] != 0) expected.emplace_back(key, tallies[key]);
    }
    db.crash(seed, {&by_key, &by_value});
    Client reader(db);
    EXPECT_EQ(reader.scan(), expected);
    for (const IndexPtr& index : {by_key, by_value}) {
      EXPECT_EQ(reader.scan(index), expected);
      reader.check(index);
    }
  }
}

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
