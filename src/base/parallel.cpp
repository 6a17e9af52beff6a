#include "base/parallel.h"

#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/injection.h"
#include "base/working_session.h"

namespace sw {

void run_in_parallel(std::size_t count, FunctionRef<void(std::size_t worker)> work) {
  std::mutex mutex;
  std::exception_ptr first_failure;
  const auto run = [&, handler = InjectionHandler::current(),
                    session = WorkingSession::current()](std::size_t worker) {
    InjectionHandler::set_current(handler);
    WorkingSession::set_current(session);
    try {
      work(worker);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!first_failure) first_failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    try {
      while (threads.size() + 1 < count) threads.emplace_back(run, threads.size() + 1);
    } catch (const std::exception&) {
      // There is no memory for another thread, or no more are allowed.
    }
    run(0);
    for (std::size_t worker = threads.size() + 1; worker < count; ++worker) run(worker);
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace sw
