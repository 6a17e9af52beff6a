#include "storage/background_task.h"

#include <new>
#include <system_error>

#include <pthread.h>

#include "base/futex.h"
#include "base/shortage.h"

namespace sw {
namespace {

void report_task_failure(NoticeSink& log, const std::string& task, const std::exception& error) {
  try {
    log.notice(Severity::kWarning,
               {.state = SqlState::kWarning, .message = fmt::format("{}: {}", task, error.what())});
  } catch (const std::bad_alloc&) {
    // If the failure lasts, a later round reports it.
  }
}

}  // namespace

void BackgroundTask::start(std::string name, std::int64_t interval_ms, NoticeSink* log,
                           std::function<void()> job) {
  signals_.fetch_and(kWoken);
  auto run = [this, name = std::move(name), interval_ms, log, job = std::move(job)] {
    ::pthread_setname_np(::pthread_self(), name.c_str());
    while (true) {
      futex_wait(signals_, 0, interval_ms);
      if ((signals_.fetch_and(kStopping) & kStopping) != 0) return;
      restore_memory_reserve();
      try {
        job();
      } catch (const std::exception& error) {
        if ((signals_.load() & kStopping) != 0) return;
        if (log != nullptr) report_task_failure(*log, name, error);
        pause_after_failure();
      }
    }
  };
  try {
    thread_ = std::thread(std::move(run));
  } catch (const std::system_error& error) {
    throw SqlError(SqlState::kOutOfMemory, "out of memory")
        .detail(fmt::format("Failed to start a thread: {}.", error.what()));
  }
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
