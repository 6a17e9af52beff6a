#include "support/paused_thread.h"

#include <stdexcept>
#include <utility>

namespace sw::test {

PausedThread::PausedThread(std::string point, std::function<void()> work)
    : stop_at_(std::move(point)) {
  std::unique_lock lock(mutex_);
  thread_ = std::jthread([this, work = std::move(work)] {
    set_current(this);
    try {
      work();
    } catch (...) {
      failure_ = std::current_exception();
    }
    const std::scoped_lock ending(mutex_);
    ended_ = true;
    changed_.notify_all();
  });
  wait_until_paused(lock);
}

PausedThread::~PausedThread() { resume(); }

void PausedThread::run_until(std::string point) {
  std::unique_lock lock(mutex_);
  stop_at_ = std::move(point);
  paused_ = false;
  changed_.notify_all();
  wait_until_paused(lock);
}

void PausedThread::resume() {
  const std::scoped_lock lock(mutex_);
  stop_at_.clear();
  paused_ = false;
  changed_.notify_all();
}

void PausedThread::finish() {
  resume();
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

void PausedThread::on_resume(std::function<void()> action) {
  const std::scoped_lock lock(mutex_);
  on_resume_ = std::move(action);
}

int PausedThread::hits(const std::string& point) {
  const std::scoped_lock lock(mutex_);
  return hits_[point];
}

void PausedThread::reach(std::string_view point) {
  std::unique_lock lock(mutex_);
  ++hits_[std::string(point)];
  if (point != stop_at_) return;
  paused_ = true;
  changed_.notify_all();
  changed_.wait(lock, [this] { return !paused_; });
  const std::function<void()> action = std::exchange(on_resume_, nullptr);
  lock.unlock();
  if (action) action();
}

void PausedThread::wait_until_paused(std::unique_lock<std::mutex>& lock) {
  changed_.wait(lock, [this] { return paused_ || ended_; });
  if (paused_) return;
  if (failure_) std::rethrow_exception(failure_);
  throw std::logic_error("the work ended without reaching " + stop_at_);
}

}  // namespace sw::test
