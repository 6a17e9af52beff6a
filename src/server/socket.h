// TCP sockets. Each object belongs to one thread, except where noted.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/bytes.h"

namespace sw {

class FileDescriptor {
 public:
  explicit FileDescriptor(int fd = -1) : fd_(fd) {}
  FileDescriptor(FileDescriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~FileDescriptor();

  int get() const { return fd_; }

 private:
  int fd_;
};

// A connection to a client.
class Socket {
 public:
  explicit Socket(FileDescriptor fd) : fd_(std::move(fd)) {}

  // Waits for some bytes. Zero means that no more will come.
  std::size_t receive(std::span<char> into);
  // Sends what fits without waiting. Nullopt if the peer has gone.
  std::optional<std::size_t> send_some(Bytes bytes);

  // These return false if the time ran out.
  bool wait_until_readable(std::int64_t timeout_ms);
  bool wait_until_writable(std::int64_t timeout_ms);

  // Makes receive() return, now and from now on. Any thread may call it.
  void stop_receiving();
  void stop_sending();

 private:
  FileDescriptor fd_;
};

// Whether `address` is reachable from this machine only. Throws 22023 unless it is "localhost" or
// a numeric IPv4 or IPv6 address.
bool is_loopback_address(const std::string& address);

class Listener {
 public:
  // Port 0 picks a free one. Throws 58000 if the address cannot be had.
  Listener(const std::string& address, std::uint16_t port);

  std::uint16_t port() const;
  // Waits for a client. Nullopt after close().
  std::optional<Socket> accept();
  // Any thread may call it.
  void close();

 private:
  FileDescriptor fd_;
};

}  // namespace sw
