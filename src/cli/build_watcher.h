// Reports the progress of an index build, from a thread of its own, for as long as it exists.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include <sapwood/database.h>

namespace sw {

struct BuildReading {
  std::string phase;
  std::uint64_t pages_done = 0;
  std::uint64_t pages_total = 0;
};

class BuildWatcher {
 public:
  // Calls `report` after each `interval` in which a build is running. It connects, with `login`,
  // only once the first has passed, so quick work never sees another session.
  BuildWatcher(sapwood::Database& database, sapwood::Options login,
               std::chrono::milliseconds interval, std::function<void(const BuildReading&)> report);

 private:
  std::jthread thread_;
};

}  // namespace sw
