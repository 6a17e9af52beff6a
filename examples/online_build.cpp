// Several threads upsert while another builds an index. None of them waits for the build.
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <latch>
#include <random>
#include <stop_token>
#include <thread>
#include <vector>

#include <sapwood/sapwood.h>

namespace {

constexpr int kWriters = 4;
constexpr int kPages = 50'000;

// Returns how many visits it counted.
std::int64_t count_visits(sapwood::Connection connection, int seed, std::latch& started,
                          const std::stop_token& stop) {
  sapwood::Statement visit = connection.prepare(
      "INSERT INTO visits VALUES ($1, 1) "
      "ON CONFLICT (page) DO UPDATE SET hits = visits.hits + 1");
  std::mt19937 random(seed);
  std::uniform_int_distribution pages(1, 2 * kPages);
  std::int64_t count = 0;
  do {
    visit.execute(pages(random));
    if (++count == 1) started.count_down();
  } while (!stop.stop_requested());
  return count;
}

}  // namespace

int main() {
  sapwood::Database database = sapwood::Database::temporary();
  sapwood::Connection connection = database.connect();
  connection.execute("CREATE TABLE visits (page int PRIMARY KEY, hits int NOT NULL)");
  connection.execute("INSERT INTO visits SELECT generate_series(1, $1::int), 0", kPages);

  std::atomic<std::int64_t> visits = 0;
  std::latch started(kWriters);
  std::vector<std::jthread> writers;
  for (int seed = 0; seed < kWriters; ++seed) {
    writers.emplace_back([&, seed](const std::stop_token& stop) {
      visits += count_visits(database.connect(), seed, started, stop);
    });
  }
  started.wait();
  connection.execute("CREATE INDEX visits_hits ON visits (hits)");
  writers.clear();

  connection.execute("SET enable_seqscan = off");
  sapwood::Rows total = connection.query("SELECT sum(hits) FROM visits WHERE hits > 0");
  total.next();
  const auto indexed = total.get<std::int64_t>(0);
  std::cout << visits << " upserts, and the new index finds " << indexed << '\n';
  return indexed == visits ? EXIT_SUCCESS : EXIT_FAILURE;
}
