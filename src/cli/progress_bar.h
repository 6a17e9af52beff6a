// One line on standard error that is redrawn as work goes on. Unless that is a terminal, it shows
// nothing. Thread-safe.
#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>

namespace sw {

class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { clear(); }

  bool is_visible() const { return is_visible_; }

  void show(std::string_view label, std::uint64_t done, std::uint64_t total);
  // Before anything else is printed.
  void clear();

 private:
  const bool is_visible_;
  std::mutex mutex_;
  bool is_drawn_ = false;
};

}  // namespace sw
