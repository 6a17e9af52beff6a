#include "cli/build_watcher.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

namespace sw {
namespace {

// Returns false if it was stopped first.
bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_signalled;
  never_signalled.wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

void watch_builds(const std::stop_token& stop, sapwood::Database& database,
                  const sapwood::Options& login, std::chrono::milliseconds interval,
                  const std::function<void(const BuildReading&)>& report) {
  try {
    std::optional<sapwood::Connection> connection;
    while (sleep_unless_stopped(stop, interval)) {
      if (!connection) connection = database.connect(login);
      sapwood::Rows builds = connection->query(
          "SELECT phase, blocks_done, blocks_total FROM pg_catalog.pg_stat_progress_create_index");
      if (!builds.next()) continue;
      report(
          {builds.get<std::string>(0), builds.get<std::uint64_t>(1), builds.get<std::uint64_t>(2)});
    }
  } catch (const std::exception&) {
    // The work that is being watched goes on without its report.
  }
}

}  // namespace

BuildWatcher::BuildWatcher(sapwood::Database& database, sapwood::Options login,
                           std::chrono::milliseconds interval,
                           std::function<void(const BuildReading&)> report)
    : thread_(watch_builds, std::ref(database), std::move(login), interval, std::move(report)) {}

}  // namespace sw
