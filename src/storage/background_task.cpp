#include "storage/background_task.h"

#include <pthread.h>

#include "base/futex.h"

namespace sw {

void BackgroundTask::start(std::string name, std::int64_t interval_ms, NoticeSink* log,
                           std::function<void()> job) {
  signals_.fetch_and(kWoken);
  thread_ = std::thread([this, name = std::move(name), interval_ms, log, job = std::move(job)] {
    ::pthread_setname_np(::pthread_self(), name.c_str());
    while (true) {
      futex_wait(signals_, 0, interval_ms);
      if ((signals_.fetch_and(kStopping) & kStopping) != 0) return;
      try {
        job();
      } catch (const std::exception& error) {
        if ((signals_.load() & kStopping) != 0) return;
        if (log != nullptr) {
          log->notice(Severity::kWarning, {.state = SqlState::kWarning,
                                           .message = fmt::format("{}: {}", name, error.what())});
        }
        pause_after_failure();
      }
    }
  });
}

void BackgroundTask::stop() {
  if (!thread_.joinable()) return;
  signals_.fetch_or(kStopping);
  futex_wake_one(signals_);
  interrupt_.terminate();
  thread_.join();
}

void BackgroundTask::wake() {
  if (signals_.load(std::memory_order_relaxed) == 0 && signals_.fetch_or(kWoken) == 0) {
    futex_wake_one(signals_);
  }
}

// With kWoken already set, only stop() cuts the pause short.
void BackgroundTask::pause_after_failure() {
  signals_.fetch_or(kWoken);
  futex_wait(signals_, kWoken, pause_after_failure_ms_);
}

}  // namespace sw
