// Cuts the power under the whole engine. SAPWOOD_CRASHES sets how often, and SAPWOOD_SEED the first
// seed. SAPWOOD_TRACE prints each statement.
#include <csignal>
#include <cstdlib>
#include <tuple>

#include <gtest/gtest.h>
#include <unistd.h>

#include "simulation/simulation.h"
#include "support/environment.h"

namespace sw::test {
namespace {

constexpr std::uint64_t kCrashesPerSeed = 10;

// Says how to replay the seed, even if the process stops while this lives.
class ReplayNote {
 public:
  explicit ReplayNote(std::uint64_t seed) {
    text = fmt::format("Replay with SAPWOOD_SEED={} SAPWOOD_CRASHES={}\n", seed, kCrashesPerSeed);
    for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, print_and_die);
  }
  ~ReplayNote() {
    for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, SIG_DFL);
  }

  static inline std::string text;

 private:
  static void print_and_die(int signal) {
    std::signal(signal, SIG_DFL);
    std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
    std::raise(signal);
  }
};

// The process ends and starts again, but the disk keeps its power, and its unsynced writes.
void restart(Simulation& simulation) {
  if (simulation.draw(2) == 0) {
    simulation.shut_down();
  } else {
    simulation.kill();
  }
  simulation.open_and_verify();
}

void work_until_power_fails(Simulation& simulation) {
  SimulatedFileSystem& files = simulation.files();
  if (simulation.draw(8) == 0) {
    for (std::uint64_t left = simulation.draw(15); left > 0; --left) simulation.step();
    restart(simulation);
  }
  if (simulation.draw(10) == 0) {
    for (std::uint64_t left = simulation.draw(15); left > 0; --left) simulation.step();
    files.cut_power_after(simulation.draw(40));
    return simulation.shut_down();
  }
  files.cut_power_after(simulation.draw(300));
  while (!files.is_power_cut()) simulation.step();
  simulation.kill();
}

// One life of a data folder. Every eighth runs the background threads too, and so replays only
// roughly.
void live_through_crashes(std::uint64_t seed, const std::string& ignored_syncs = "") {
  Simulation simulation(
      seed, seed % 8 == 7 ? Database::Background::kThreads : Database::Background::kNone);
  SimulatedFileSystem& files = simulation.files();
  files.ignore_syncs_of(ignored_syncs);
  for (std::uint64_t crashes = 0; crashes < kCrashesPerSeed; ++crashes) {
    work_until_power_fails(simulation);
    files.crash(simulation.draw(UINT64_MAX));
    for (; crashes + 1 < kCrashesPerSeed && simulation.draw(4) == 0; ++crashes) {
      files.cut_power_after(simulation.draw(120));
      simulation.open_briefly();
      files.crash(simulation.draw(UINT64_MAX));
    }
    simulation.open_and_verify();
  }
}

TEST(PowerLoss, KeepsEveryAcknowledgedCommitAndNothingHalfDone) {
  const std::uint64_t first = number_in_environment("SAPWOOD_SEED", 0);
  const std::uint64_t seeds = number_in_environment("SAPWOOD_CRASHES", 2000) / kCrashesPerSeed;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    const ReplayNote note(seed);
    EXPECT_NO_THROW(live_through_crashes(seed)) << ReplayNote::text;
  }
}

// Damage may also break an invariant and stop the process, so each of these runs in a child.
class MissingSyncDeathTest : public testing::TestWithParam<const char*> {};

TEST_P(MissingSyncDeathTest, IsCaught) {
  const auto simulate = [] {
    try {
      for (std::uint64_t seed = 0; seed < 100; ++seed) live_through_crashes(8 * seed, GetParam());
    } catch (const std::exception& error) {
      fmt::print(stderr, "caught: {}\n", error.what());
      std::_Exit(EXIT_FAILURE);
    }
  };
  EXPECT_DEATH(simulate(), "caught: |PANIC");
}

INSTANTIATE_TEST_SUITE_P(PowerLoss, MissingSyncDeathTest,
                         testing::Values("db/wal/0", "db/data/", "db/data", "db/doublewrite/0",
                                         "db/control"));

}  // namespace
}  // namespace sw::test
