#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace sw {

// What NOTIFY sends.
struct Notification {
  std::int32_t sender_pid = 0;
  std::string channel;
  std::string payload;

  // Roughly what it takes while it waits, bookkeeping included.
  std::size_t memory_bytes() const { return 2 * sizeof(*this) + channel.size() + payload.size(); }
};

}  // namespace sw
