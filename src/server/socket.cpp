#include "server/socket.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/sql_error.h"

namespace sw {
namespace {

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

SocketAddress parse_address(const std::string& address, std::uint16_t port) {
  const char* numeric = address == "localhost" ? "127.0.0.1" : address.c_str();
  SocketAddress parsed{};
  if (in_addr v4{}; inet_pton(AF_INET, numeric, &v4) == 1) {
    parsed.v4 = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = v4};
  } else if (in6_addr v6{}; inet_pton(AF_INET6, numeric, &v6) == 1) {
    parsed.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = v6};
  } else {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid address to listen on: \"{}\"", address))
        .hint("Give a numeric IPv4 or IPv6 address, or localhost.");
  }
  return parsed;
}

void enable_option(int fd, int level, int option) {
  const int on = 1;
  setsockopt(fd, level, option, &on, sizeof on);
}

bool wait_for_event(int fd, short event, std::int64_t timeout_ms) {
  pollfd request{.fd = fd, .events = event};
  const int limit_ms = static_cast<int>(std::clamp<std::int64_t>(timeout_ms, 0, INT32_MAX));
  int ready = 0;
  do {
    ready = poll(&request, 1, limit_ms);
  } while (ready < 0 && errno == EINTR);
  return ready != 0;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (fd_ >= 0) ::close(fd_);
}

std::size_t Socket::receive(std::span<char> into) {
  while (true) {
    const ssize_t count = recv(fd_.get(), into.data(), into.size(), 0);
    if (count >= 0) return count;
    if (errno != EINTR) return 0;
  }
}

std::optional<std::size_t> Socket::send_some(Bytes bytes) {
  const ssize_t count = send(fd_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (count >= 0) return count;
  if (errno == EAGAIN || errno == EINTR) return 0;
  return std::nullopt;
}

bool Socket::wait_until_readable(std::int64_t timeout_ms) {
  return wait_for_event(fd_.get(), POLLIN, timeout_ms);
}

bool Socket::wait_until_writable(std::int64_t timeout_ms) {
  return wait_for_event(fd_.get(), POLLOUT, timeout_ms);
}

void Socket::stop_receiving() { shutdown(fd_.get(), SHUT_RD); }

void Socket::stop_sending() { shutdown(fd_.get(), SHUT_WR); }

bool is_loopback_address(const std::string& address) {
  const SocketAddress parsed = parse_address(address, 0);
  if (parsed.any.sa_family == AF_INET6) return IN6_IS_ADDR_LOOPBACK(&parsed.v6.sin6_addr);
  return ntohl(parsed.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

Listener::Listener(const std::string& address, std::uint16_t port) {
  const SocketAddress parsed = parse_address(address, port);
  fd_ = FileDescriptor(socket(parsed.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (fd_.get() >= 0) {
    enable_option(fd_.get(), SOL_SOCKET, SO_REUSEADDR);
    if (bind(fd_.get(), &parsed.any, sizeof parsed) == 0 && listen(fd_.get(), SOMAXCONN) == 0) {
      return;
    }
  }
  const std::string reason = std::generic_category().message(errno);
  throw SqlError(SqlState::kSystemError,
                 fmt::format("could not listen on {} port {}: {}", address, port, reason))
      .hint("Choose another port with --port; 0 picks a free one.");
}

std::uint16_t Listener::port() const {
  SocketAddress bound{};
  socklen_t size = sizeof bound;
  getsockname(fd_.get(), &bound.any, &size);
  return ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
}

std::optional<Socket> Listener::accept() {
  while (true) {
    FileDescriptor client(accept4(fd_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (client.get() >= 0) {
      enable_option(client.get(), IPPROTO_TCP, TCP_NODELAY);
      enable_option(client.get(), SOL_SOCKET, SO_KEEPALIVE);
      return Socket(std::move(client));
    }
    if (errno == EINVAL) return std::nullopt;
    // Out of descriptors or memory, most likely. The client waits in the backlog meanwhile.
    if (errno != EINTR && errno != ECONNABORTED) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }
}

void Listener::close() { shutdown(fd_.get(), SHUT_RDWR); }

}  // namespace sw
