#include "cli/progress_bar.h"

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

namespace sw {
namespace {

constexpr std::uint64_t kBarWidth = 20;
// With the bar, this fits 80 columns, so that the line never wraps.
constexpr std::size_t kMaxBarLabel = 50;
constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar() : is_visible_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
  if (!is_visible_) return;
  const std::uint64_t percent = total == 0 ? 0 : std::min(done, total) * 100 / total;
  const std::string filled(percent * kBarWidth / 100, '#');
  const std::string line = fmt::format("{}[{:<{}}] {:3}% {:.{}}", kEraseLine, filled, kBarWidth,
                                       percent, label, kMaxBarLabel);
  const std::scoped_lock lock(mutex_);
  std::fputs(line.c_str(), stderr);
  is_drawn_ = true;
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  if (is_drawn_) std::fputs(kEraseLine, stderr);
  is_drawn_ = false;
}

}  // namespace sw
