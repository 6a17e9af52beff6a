#include "server/net/socket.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/futex.h"
#include "io/descriptor_cache.h"
#include "server/net/doorbell.h"

namespace sw {
namespace {

constexpr std::int64_t kAcceptRetryMs = 50;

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

std::uint16_t port_of(const SocketAddress& address) {
  return ntohs(address.any.sa_family == AF_INET ? address.v4.sin_port : address.v6.sin6_port);
}

// Returns false if the time ran out.
bool wait_for_events(std::span<pollfd> requests, std::int64_t timeout_ms) {
  static_assert(kForever < 0, "poll() waits without end if its timeout is negative");
  const int limit_ms = static_cast<int>(std::min<std::int64_t>(timeout_ms, INT32_MAX));
  int ready = 0;
  do {
    ready = poll(requests.data(), requests.size(), limit_ms);
  } while (ready < 0 && errno == EINTR);
  return ready != 0;
}

}  // namespace

Peer Socket::peer() const {
  SocketAddress remote{};
  socklen_t size = sizeof remote;
  if (getpeername(fd_.get(), &remote.any, &size) != 0) return {};

  if (remote.any.sa_family == AF_UNIX) {
    ucred credentials{};
    size = sizeof credentials;
    if (getsockopt(fd_.get(), SOL_SOCKET, SO_PEERCRED, &credentials, &size) != 0) return {};
    return {.user_id = credentials.uid};
  }
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (remote.any.sa_family == AF_INET) {
    inet_ntop(AF_INET, &remote.v4.sin_addr, text.data(), text.size());
  } else {
    inet_ntop(AF_INET6, &remote.v6.sin6_addr, text.data(), text.size());
  }
  return {.address = text.data(), .port = port_of(remote)};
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

WaitOutcome Socket::wait_until_readable(std::int64_t timeout_ms, Doorbell* doorbell) {
  const int bell = doorbell == nullptr ? -1 : doorbell->descriptor();
  std::array<pollfd, 2> requests{
      {{.fd = fd_.get(), .events = POLLIN}, {.fd = bell, .events = POLLIN}}};
  if (!wait_for_events(requests, timeout_ms)) return WaitOutcome::kTimedOut;
  if (requests[0].revents != 0 || doorbell == nullptr) return WaitOutcome::kReady;
  doorbell->silence();
  return WaitOutcome::kRang;
}

void Socket::wait_until_writable(std::int64_t timeout_ms) {
  pollfd request{.fd = fd_.get(), .events = POLLOUT};
  wait_for_events({&request, 1}, timeout_ms);
}

void Socket::stop_receiving() { shutdown(fd_.get(), SHUT_RD); }

void Socket::stop_sending() { shutdown(fd_.get(), SHUT_WR); }

bool is_loopback_address(const std::string& address) {
  const SocketAddress parsed = parse_address(address, 0);
  if (parsed.any.sa_family == AF_INET6) return IN6_IS_ADDR_LOOPBACK(&parsed.v6.sin6_addr);
  return ntohl(parsed.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

std::string reachable_address(const std::string& address) {
  const SocketAddress parsed = parse_address(address, 0);
  if (parsed.any.sa_family == AF_INET6) {
    return IN6_IS_ADDR_UNSPECIFIED(&parsed.v6.sin6_addr) ? "::1" : address;
  }
  return parsed.v4.sin_addr.s_addr == INADDR_ANY ? "127.0.0.1" : address;
}

Listener::Listener(const std::string& address, std::uint16_t port) {
  const SocketAddress parsed = parse_address(address, port);
  const std::string name = fmt::format("{} port {}", address, port);
  fd_ = FileDescriptor(socket(parsed.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (fd_.is_open()) {
    enable_option(fd_.get(), SOL_SOCKET, SO_REUSEADDR);
    // Accepted sockets inherit these two.
    enable_option(fd_.get(), IPPROTO_TCP, TCP_NODELAY);
    enable_option(fd_.get(), SOL_SOCKET, SO_KEEPALIVE);
    if (bind(fd_.get(), &parsed.any, sizeof parsed) == 0 && listen(fd_.get(), SOMAXCONN) == 0) {
      return;
    }
  }
  throw system_call_error("listen on", name)
      .hint("Choose another port with --port; 0 picks a free one.");
}

std::uint16_t Listener::port() const {
  SocketAddress bound{};
  socklen_t size = sizeof bound;
  getsockname(fd_.get(), &bound.any, &size);
  return port_of(bound);
}

std::optional<Socket> Listener::accept() {
  for (bool has_spent_spare = false;;) {
    FileDescriptor client(accept4(fd_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (client.is_open()) return Socket(std::move(client));
    if (errno == EINVAL) return std::nullopt;
    if (errno == EINTR || errno == ECONNABORTED) continue;
    if ((errno == EMFILE || errno == ENFILE) && !has_spent_spare && keep_spare()) {
      spare_ = FileDescriptor();
      has_spent_spare = true;
      continue;
    }
    // Memory is short, or someone else took the spare's place. Only close() ends this pause early.
    pollfd closing{.fd = fd_.get()};
    if (wait_for_events({&closing, 1}, kAcceptRetryMs)) return std::nullopt;
    has_spent_spare = false;
  }
}

bool Listener::keep_spare() {
  if (!spare_.is_open())
    spare_ = FileDescriptor(open_beside_files([] { return open_placeholder(); }));
  return spare_.is_open();
}

void Listener::close() { shutdown(fd_.get(), SHUT_RDWR); }

}  // namespace sw
