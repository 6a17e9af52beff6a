// Scripts a race: runs work on a thread of its own and stops it at an injection point.
//
//   PausedThread reader("btree.descend.before_leaf_latch", [&] { found = tree.contains(key); });
//   split_leaf_holding(key);
//   reader.finish();
//
// Leaving scope releases and joins the thread, so a failed assertion cannot hang the test.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "base/injection.h"

namespace sw::test {

class PausedThread : private InjectionHandler {
 public:
  // Returns once `work` has reached `point`. Throws if it ends without doing so.
  PausedThread(std::string point, std::function<void()> work);
  ~PausedThread() override;

  // Lets the work go on until it next reaches `point`.
  void run_until(std::string point);
  // Lets the work go on to its end, without waiting for it.
  void resume();
  // Waits for the end of the work, and rethrows what it threw.
  void finish();

  // Makes the work call `action`, which may throw, as it leaves its pause.
  void on_resume(std::function<void()> action);

  int hits(const std::string& point);

 private:
  void reach(std::string_view point) override;
  void wait_until_paused(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string stop_at_;
  bool paused_ = false;
  bool ended_ = false;
  std::function<void()> on_resume_;
  std::map<std::string, int> hits_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace sw::test
