// `sapwood demo`: builds an index under concurrent writers, and prints what it measures.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <memory>
#include <random>
#include <thread>
#include <utility>

#include <sapwood/sapwood.h>

#include "base/byte_units.h"
#include "base/scope_exit.h"
#include "cli/build_watcher.h"
#include "cli/data_folder.h"
#include "cli/interrupt_key.h"
#include "cli/output.h"
#include "cli/progress_bar.h"
#include "cli/subcommands.h"

namespace sw {
namespace {

using DemoClock = std::chrono::steady_clock;

constexpr std::uint64_t kDemoBatchRows = 50'000;
constexpr std::uint64_t kDemoCustomers = 50'000;
constexpr std::chrono::milliseconds kDemoProgressInterval(50);
constexpr std::chrono::seconds kDemoBaseline(2);

struct DemoFlags {
  std::uint64_t rows = 3'000'000;
  std::uint16_t writers = 2;
};

double seconds_since(DemoClock::time_point start) {
  return std::chrono::duration<double>(DemoClock::now() - start).count();
}

// "1,234,567".
std::string with_commas(double number) {
  std::string text = fmt::format("{:.0f}", number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

void say_line(const std::string& line) {
  write_output(line + '\n');
  flush_output();
}

// Threads that upsert random orders, each in a transaction of its own, until they are stopped.
class OrderWriters {
 public:
  OrderWriters(sapwood::Database& database, const DemoFlags& flags) {
    ScopeExit on_failure([this] { is_stopping_ = true; });
    for (std::uint16_t seed = 0; seed < flags.writers; ++seed) {
      threads_.push_back(std::async(std::launch::async, &OrderWriters::write_orders, this,
                                    database.connect(), flags.rows, seed));
    }
    on_failure.dismiss();
  }
  ~OrderWriters() { is_stopping_ = true; }

  std::uint64_t commits() const { return commits_; }

  // Throws what a writer threw.
  void stop() {
    is_stopping_ = true;
    for (std::future<void>& thread : threads_) thread.get();
  }

 private:
  void write_orders(sapwood::Connection connection, std::uint64_t rows, std::uint16_t seed) {
    sapwood::Statement upsert = connection.prepare(
        "INSERT INTO orders VALUES ($1, $2, 1) ON CONFLICT (id) "
        "DO UPDATE SET customer = excluded.customer, items = orders.items + 1");
    std::mt19937_64 random(seed);
    while (!is_stopping_) {
      // One in eleven is a new order.
      upsert.execute(1 + random() % (rows + rows / 10), random() % kDemoCustomers);
      ++commits_;
    }
  }

  std::atomic<bool> is_stopping_ = false;
  std::atomic<std::uint64_t> commits_ = 0;
  // Last, so that they end before the rest is destroyed.
  std::vector<std::future<void>> threads_;
};

// The writers' commits a second, since it was made.
class CommitRate {
 public:
  explicit CommitRate(const OrderWriters& writers) : writers_(writers) {}

  double commits() const { return static_cast<double>(writers_.commits() - first_); }
  double seconds() const { return seconds_since(start_); }
  std::string text() const { return with_commas(commits() / seconds()) + " commits/s"; }

 private:
  const OrderWriters& writers_;
  const std::uint64_t first_ = writers_.commits();
  const DemoClock::time_point start_ = DemoClock::now();
};

class OnlineBuildDemo {
 public:
  explicit OnlineBuildDemo(const DemoFlags& flags) : flags_(flags) {}

  void run() {
    say_line("This database is temporary, and its commits do not wait for the disk.\n");
    load_orders();
    OrderWriters writers(database_, flags_);
    measure_baseline(writers);
    build_index(writers);
    writers.stop();
    verify_index();
  }

 private:
  template <typename T>
  T ask(std::string_view sql) {
    sapwood::Rows rows = connection_.query(sql);
    rows.next();
    return rows.get<T>(0);
  }

  void load_orders() {
    say_line(fmt::format("1. Loading {} orders", with_commas(static_cast<double>(flags_.rows))));
    const DemoClock::time_point start = DemoClock::now();
    connection_.execute("CREATE TABLE orders (id bigint NOT NULL, customer int, items int)");
    for (std::uint64_t done = 0; done < flags_.rows; done += kDemoBatchRows) {
      InterruptKey::check();
      progress_.show("loading", done, flags_.rows);
      connection_.execute(
          "INSERT INTO orders SELECT id, id * 7919 % $3, 1 "
          "FROM generate_series($1::bigint, $2::bigint) AS id",
          done + 1, std::min(done + kDemoBatchRows, flags_.rows), kDemoCustomers);
    }
    connection_.execute("ALTER TABLE orders ADD PRIMARY KEY (id)");
    progress_.clear();
    say_line(fmt::format("   load time: {:.2f} s", seconds_since(start)));
  }

  void measure_baseline(const OrderWriters& writers) {
    say_line(fmt::format("2. Upserting from {} threads", flags_.writers));
    const CommitRate rate(writers);
    for (std::chrono::milliseconds time{}; time < kDemoBaseline; time += kDemoProgressInterval) {
      std::this_thread::sleep_for(kDemoProgressInterval);
      InterruptKey::check();
      progress_.show(rate.text(), time.count(), std::chrono::milliseconds(kDemoBaseline).count());
    }
    progress_.clear();
    say_line("   write rate: " + rate.text());
  }

  void build_index(const OrderWriters& writers) {
    constexpr std::string_view kBuild = "CREATE INDEX orders_customer ON orders (customer)";
    say_line(fmt::format("3. {}, while they go on", kBuild));
    const CommitRate rate(writers);
    {
      std::string last_phase;
      const BuildWatcher watcher(
          database_, {}, kDemoProgressInterval, [&](const BuildReading& build) {
            progress_.show(fmt::format("{}, {}", rate.text(), build.phase), build.pages_done,
                           build.pages_total);
            if (progress_.is_visible() || std::exchange(last_phase, build.phase) == build.phase)
              return;
            fmt::print("   at {:.2f} s: {}\n", rate.seconds(), build.phase);
            std::fflush(stdout);
          });
      connection_.execute(kBuild);
    }
    progress_.clear();
    say_line(fmt::format("   build time: {:.2f} s\n   write rate: {} ({} during the build)",
                         rate.seconds(), rate.text(), with_commas(rate.commits())));
    InterruptKey::check();
  }

  void verify_index() {
    say_line("4. Reading every order through the new index");
    constexpr std::string_view kCount = "SELECT count(*) FROM orders WHERE customer >= 0";
    connection_.execute("SET enable_seqscan = off");
    const auto indexed = ask<double>(kCount);
    connection_.execute(
        "RESET enable_seqscan; SET enable_indexscan = off; SET enable_indexonlyscan = off; "
        "SET enable_bitmapscan = off");
    const auto stored = ask<double>(kCount);
    say_line(fmt::format("   rows: {} in the index, {} in the table", with_commas(indexed),
                         with_commas(stored)));
    if (indexed != stored) throw corrupted("the index does not match the table");

    const auto bytes = ask<double>("SELECT pg_relation_size('orders_customer')");
    say_line(fmt::format("   index size: {:.1f} MB, or {:.1f} bytes a row", bytes / kMiB,
                         bytes / stored));
  }

  const DemoFlags flags_;
  // Before the database, so that Ctrl-C cannot leave its folder behind.
  InterruptKey interrupt_key_{nullptr};
  sapwood::Database database_ = sapwood::Database::temporary(
      {{"shared_buffers", "512MB"}, {"maintenance_work_mem", "256MB"}});
  sapwood::Connection connection_ = database_.connect();
  ProgressBar progress_;
};

int run_demo(const DemoFlags& flags) {
  if (flags.rows == 0 || flags.writers == 0) {
    throw SqlError(SqlState::kInvalidParameterValue, "--rows and --writers must be at least 1");
  }
  prepare_process();
  OnlineBuildDemo(flags).run();
  return EXIT_SUCCESS;
}

}  // namespace

Subcommand demo_subcommand() {
  const auto flags = std::make_shared<DemoFlags>();
  return {
      .name = "demo",
      .summary = "Build an index under concurrent writers, in a temporary database",
      .examples = "  sapwood demo\n  sapwood demo --rows 10000000 --writers 8",
      .flags =
          {
              {"--rows", &flags->rows, "The size of the table", "N"},
              {"--writers", &flags->writers, "The threads that write to it", "N"},
          },
      .run = [flags] { return run_demo(*flags); },
  };
}

}  // namespace sw
