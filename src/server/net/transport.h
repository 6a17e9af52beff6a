// The bytes to and from one client: a socket, or memory in a test. For one thread, except where
// noted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/bytes.h"

namespace sw {

class Doorbell;

enum class WaitOutcome { kReady, kTimedOut, kRang };

class Transport {
 public:
  virtual ~Transport() = default;

  // Waits for some bytes. Zero means that no more will come.
  virtual std::size_t receive(std::span<char> into) = 0;
  // Sends what fits without waiting. Nullopt if the peer has gone.
  virtual std::optional<std::size_t> send_some(Bytes bytes) = 0;

  // The timeout may be kForever, and the doorbell null.
  virtual WaitOutcome wait_until_readable(std::int64_t timeout_ms, Doorbell* doorbell) = 0;
  virtual void wait_until_writable(std::int64_t timeout_ms) = 0;

  // Any thread may call these. They also end the waits of their direction, now and from now on.
  virtual void stop_receiving() = 0;
  virtual void stop_sending() = 0;
};

}  // namespace sw
