// Reports the progress of an index build, from a thread of its own, for as long as it exists.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include <sapwood/connection.h>

namespace sw {

struct BuildReading {
  std::string phase;
  std::uint64_t pages_done = 0;
  std::uint64_t pages_total = 0;
};

class BuildWatcher {
 public:
  // Calls `report` after each `interval` in which a build is running. Nothing else should use
  // `connection` meanwhile.
  BuildWatcher(sapwood::Connection& connection, std::chrono::milliseconds interval,
               std::function<void(const BuildReading&)> report);

 private:
  std::jthread thread_;
};

}  // namespace sw
