// The workloads. Both engines get the same SQL and the same values, through prepared statements.
#pragma once

#include <chrono>
#include <cstdint>
#include <future>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

struct Measurement {
  std::int64_t operations = 0;
  double seconds = 0;
  // Of the data, and so equal for both engines.
  std::int64_t checksum = 0;
};

template <typename Engine>
class Workloads {
 public:
  Workloads(Engine& engine, std::int64_t rows) : engine_(engine), rows_(rows) {
    connection_.execute(std::string("CREATE TABLE items (id ") + Engine::kKeyType +
                        " PRIMARY KEY, amount int NOT NULL, note text NOT NULL)");
  }

  Measurement inserts() {
    const double seconds = time([this] { insert_all(); });
    return {rows_, seconds, checksum()};
  }

  // Each read is a transaction of its own, unless they are to share one.
  Measurement reads(bool in_one_transaction) {
    load();
    auto select = connection_.prepare("SELECT amount, note FROM items WHERE id = $1");
    std::int64_t sum = 0;
    const double seconds = time([&] {
      if (in_one_transaction) connection_.execute("BEGIN");
      for (std::int64_t i = 0; i < rows_; ++i) sum += Engine::read(select, below(rows_));
      if (in_one_transaction) connection_.execute("COMMIT");
    });
    return {rows_, seconds, sum};
  }

  // On random keys, half of which the table has at the start.
  Measurement upserts() {
    load();
    auto upsert = connection_.prepare(
        std::string(kInsert) +
        " ON CONFLICT (id) DO UPDATE SET amount = items.amount + excluded.amount");
    const double seconds = time([&] {
      connection_.execute("BEGIN");
      for (std::int64_t i = 0; i < rows_; ++i) upsert.execute(below(2 * rows_), i % 100, kNote);
      connection_.execute("COMMIT");
    });
    return {rows_, seconds, checksum()};
  }

  // Each thread inserts a row at a time, and waits for each commit to be durable.
  Measurement commits(int threads, std::chrono::seconds duration) {
    std::vector<typename Engine::Connection> connections;
    for (int i = 0; i < threads; ++i) connections.push_back(engine_.connect());
    const Clock::time_point end = Clock::now() + duration;
    const auto write = [&](int thread) {
      auto insert = connections[thread].prepare(kInsert);
      std::int64_t count = 0;
      for (; Clock::now() < end; ++count) insert.execute(count * threads + thread, 1, kNote);
      return count;
    };

    std::int64_t total = 0;
    const double seconds = time([&] {
      std::vector<std::future<std::int64_t>> counts;
      for (int i = 0; i < threads; ++i) counts.push_back(std::async(std::launch::async, write, i));
      for (std::future<std::int64_t>& count : counts) total += count.get();
    });
    if (checksum() != total) throw std::runtime_error("a committed row is missing");
    return {total, seconds};
  }

  Measurement index_build() {
    load();
    const double seconds =
        time([this] { connection_.execute("CREATE INDEX i ON items (amount)"); });
    return {rows_, seconds, checksum("WHERE amount < 1000")};
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr const char* kInsert = "INSERT INTO items VALUES ($1, $2, $3)";
  static constexpr std::string_view kNote = "thirty-two bytes of plain text..";

  static double time(const auto& work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_() % limit); }

  void insert_all() {
    auto insert = connection_.prepare(kInsert);
    connection_.execute("BEGIN");
    for (std::int64_t id = 0; id < rows_; ++id) insert.execute(id, below(rows_), kNote);
    connection_.execute("COMMIT");
  }

  // Leaves the table in the cache, and nothing to be written.
  void load() {
    insert_all();
    checksum();
    Engine::checkpoint(connection_);
  }

  std::int64_t checksum(const std::string& condition = "") {
    auto sum = connection_.prepare("SELECT coalesce(sum(amount), 0), '' FROM items " + condition);
    return Engine::read(sum);
  }

  Engine& engine_;
  const std::int64_t rows_;
  typename Engine::Connection connection_ = engine_.connect();
  std::mt19937_64 random_{1};
};

}  // namespace bench
