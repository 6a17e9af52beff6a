// The text that is being searched, and what all scans of it share.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/interrupt.h"

namespace sw::regex {

// Positions count bytes, and lie between characters.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

struct Subject {
  // Reports work, in units of about one character scanned. Throws if the statement is interrupted.
  void spend(std::size_t work) {
    constexpr std::size_t kWorkBetweenChecks = 1 << 14;
    unchecked_work += work;
    if (unchecked_work < kWorkBetweenChecks) return;
    unchecked_work = 0;
    if (interrupt != nullptr) interrupt->check();
  }

  std::string_view slice(Span span) const { return text.substr(span.begin, span.size()); }

  std::string_view text;
  const Interrupt* interrupt = nullptr;
  // For each lookaround, whether it holds at each position.
  std::vector<std::vector<bool>> lookarounds;
  std::size_t unchecked_work = 0;
};

}  // namespace sw::regex
