// Runs one job on a thread of its own, at intervals and on request. Thread-safe.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include "base/interrupt.h"
#include "base/sql_error.h"

namespace sw {

class BackgroundTask {
 public:
  explicit BackgroundTask(std::int64_t pause_after_failure_ms = 1000)
      : pause_after_failure_ms_(pause_after_failure_ms) {}
  ~BackgroundTask() { stop(); }

  // A failure of `job` goes to `log`, which may be null, and the job is tried again later.
  void start(std::string name, std::int64_t interval_ms, NoticeSink* log,
             std::function<void()> job);
  // Waits for the job to end, if it is running.
  void stop();
  // Cheap, and harmless when the task is not started.
  void wake();

  // For a job that may run long. The first stop() terminates it.
  Interrupt& interrupt() { return interrupt_; }

 private:
  static constexpr std::uint32_t kWoken = 1;
  static constexpr std::uint32_t kStopping = 2;

  void pause_after_failure();

  const std::int64_t pause_after_failure_ms_;
  Interrupt interrupt_;
  std::atomic<std::uint32_t> signals_{0};
  std::thread thread_;
};

}  // namespace sw
