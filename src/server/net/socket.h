// Stream sockets, over TCP or within this machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "server/net/file_descriptor.h"
#include "server/net/transport.h"

namespace sw {

// Who is at the other end.
struct Peer {
  // Over TCP.
  std::string address;
  std::int32_t port = -1;
  // Over a Unix socket, as the kernel vouches.
  std::optional<std::uint32_t> user_id;
};

class Socket final : public Transport {
 public:
  explicit Socket(FileDescriptor fd) : fd_(std::move(fd)) {}

  Peer peer() const;

  std::size_t receive(std::span<char> into) override;
  std::optional<std::size_t> send_some(Bytes bytes) override;
  WaitOutcome wait_until_readable(std::int64_t timeout_ms, Doorbell* doorbell) override;
  void wait_until_writable(std::int64_t timeout_ms) override;
  void stop_receiving() override;
  void stop_sending() override;

 private:
  FileDescriptor fd_;
};

// Whether `address` is reachable from this machine only. Throws 22023 unless it is "localhost" or
// a numeric IPv4 or IPv6 address.
bool is_loopback_address(const std::string& address);
// What a client on this machine connects to: loopback in place of "any address".
std::string reachable_address(const std::string& address);

class Listener {
 public:
  // Over TCP. Port 0 picks a free one. Throws 58000 if the address cannot be had.
  Listener(const std::string& address, std::uint16_t port);
  // Takes a socket that is already listening.
  explicit Listener(FileDescriptor fd) : fd_(std::move(fd)) {}

  // Requires: it listens on TCP.
  std::uint16_t port() const;
  // Waits for a client. Nullopt after close(). If the process has no descriptor left, the client
  // gets the spare one.
  std::optional<Socket> accept();
  // Sets a descriptor aside unless one is, and returns whether one is. If not, the latest client
  // must be turned away, or the next could not even be told so.
  bool keep_spare();
  // Any thread may call it.
  void close();

 private:
  FileDescriptor fd_;
  FileDescriptor spare_;
};

}  // namespace sw
