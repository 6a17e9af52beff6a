#include "server/server.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <optional>
#include <thread>
#include <variant>

#include "base/clock.h"
#include "base/shortage.h"
#include "engine/database.h"
#include "engine/session_registry.h"
#include "io/descriptor_cache.h"
#include "server/access/first_password.h"
#include "server/access/password_check.h"
#include "server/client_threads.h"
#include "server/conversation.h"
#include "server/failure.h"
#include "server/net/folder_socket.h"
#include "server/startup.h"
#include "server/wire/replies.h"

namespace sw {
namespace {

// A connection takes a session's slot only once it is authenticated. This many more threads serve
// those that are starting up or cancelling.
constexpr std::size_t kSpareClientThreads = 256;
// How long the acceptor itself waits for the first packet of a client that it must turn away.
constexpr std::int64_t kRefusalWaitMs = 200;

std::size_t most_client_threads(const Database& database) {
  return std::clamp<std::size_t>(descriptors_for_clients(), 2,
                                 database.settings().max_connections + kSpareClientThreads);
}

// Some threads are left for refusing clients and for cancelling.
std::size_t most_admitted_clients(const Database& database) {
  const std::size_t threads = most_client_threads(database);
  return threads - std::clamp<std::size_t>(threads / 8, 1, kSpareClientThreads / 2);
}

// It hears the client out first: libpq shows no error that answers a request for TLS, and closing a
// socket with unread input may destroy the answer.
void turn_away(Database& database, Socket& socket, const TlsIdentity* tls) noexcept {
  try {
    const SqlError no_room = too_many_clients();
    Wire wire(socket);
    try {
      wire.link().set_deadline(monotonic_ms() + kRefusalWaitMs, no_room);
      const StartupRequest request = read_startup_request(wire, tls);
      if (const auto* key = std::get_if<CancelKey>(&request)) {
        database.sessions().cancel(*key);
        return;
      }
    } catch (const SqlError&) {
      // Whatever it has sent or failed to send, the answer is the same.
    }
    send_fatal(wire, no_room.diagnostic());
  } catch (const std::bad_alloc&) {
    // The client sees its connection close.
  }
}

std::optional<TlsIdentity> load_tls_identity(const ServerOptions& options) {
  const bool has_no_files = options.tls_certificate_file.empty() && options.tls_key_file.empty();
  if (has_no_files && !options.requires_tls.value_or(false)) return std::nullopt;
  if (options.tls_certificate_file.empty() || options.tls_key_file.empty()) {
    throw SqlError(SqlState::kConfigFileError, "TLS needs both a certificate and a key");
  }
  return TlsIdentity(options.tls_certificate_file, options.tls_key_file);
}

std::optional<PasswordCheck> set_up_passwords(Database& database, const ServerOptions& options) {
  const bool needs_passwords = options.authentication == AuthMethod::kScram;
  if (needs_passwords || !options.first_password.empty()) {
    ensure_first_password(database, options.first_password);
  }
  if (!needs_passwords) return std::nullopt;
  return PasswordCheck(database);
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kHarmless =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./";
  if (text.find_first_not_of(kHarmless) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

}  // namespace

// Hands each client of a listener to a thread, for as long as it lives.
class Acceptor {
 public:
  Acceptor(Listener& listener, ClientThreads& clients, Database& database, const TlsIdentity* tls)
      : listener_(listener), thread_([&listener, &clients, &database, tls] {
          listener.keep_spare();
          while (std::optional<Socket> socket = listener.accept()) {
            if (!listener.keep_spare() || !clients.try_start(*socket))
              turn_away(database, *socket, tls);
          }
        }) {}
  ~Acceptor() {
    listener_.close();
    thread_.join();
  }

 private:
  Listener& listener_;
  std::thread thread_;
};

class Server::Parts {
 public:
  Parts(Database& database, const ServerOptions& options)
      : database_(database),
        address_(options.address),
        folder_(std::filesystem::canonical(database.directory())),
        folder_owner_(owner_of_folder(folder_)),
        tls_(load_tls_identity(options)),
        requires_tls_(options.requires_tls.value_or(tls_.has_value())),
        tcp_(options.address, options.port),
        folder_socket_(folder_, tcp_.port()),
        passwords_(set_up_passwords(database, options)),
        has_password_file_(passwords_ && review_password_file(database)),
        clients_(most_client_threads(database), most_admitted_clients(database),
                 [this](Socket& socket, FunctionRef<bool()> admit) {
                   EntryTerms terms;
                   despite_shortage([&] { terms = terms_for(socket.peer()); });
                   converse(database_, socket, terms, admit);
                 }),
        tcp_acceptor_(tcp_, clients_, database, tls_ ? &*tls_ : nullptr),
        folder_acceptor_(folder_socket_.listener(), clients_, database, nullptr) {}

  // The acceptors stop next, and then the threads are waited for.
  ~Parts() { database_.sessions().stop_serving(); }

  std::uint16_t port() const { return tcp_.port(); }

  std::vector<std::string> psql_commands() const {
    const auto psql = [&](std::string_view host) {
      return fmt::format("psql -h {} -p {} -U {}", host, port(),
                         shell_word(first_superuser_name(database_)));
    };
    std::string over_tcp = psql(reachable_address(address_));
    if (has_password_file_) {
      over_tcp = fmt::format("PGPASSFILE={} {}", shell_word((folder_ / kPasswordFileName).native()),
                             over_tcp);
    }
    const std::string folder = shell_word(folder_.native());
    if (folder_socket_.has_short_path()) return {over_tcp, psql(folder)};
    return {over_tcp, fmt::format("env -C {} {}", folder, psql("/proc/self/cwd"))};
  }

 private:
  EntryTerms terms_for(Peer peer) const {
    const bool is_believed = !passwords_ || peer.user_id == folder_owner_;
    const bool is_over_tcp = !peer.user_id;
    return {.peer = std::move(peer),
            .passwords = is_believed ? nullptr : &*passwords_,
            .tls = tls_ ? &*tls_ : nullptr,
            .requires_tls = requires_tls_ && is_over_tcp};
  }

  Database& database_;
  const std::string address_;
  const std::filesystem::path folder_;
  const std::uint32_t folder_owner_;
  const std::optional<TlsIdentity> tls_;
  const bool requires_tls_;
  Listener tcp_;
  FolderSocket folder_socket_;
  const std::optional<PasswordCheck> passwords_;
  const bool has_password_file_;
  ClientThreads clients_;
  Acceptor tcp_acceptor_;
  Acceptor folder_acceptor_;
};

void check_server_options(const ServerOptions& options) {
  if (!is_loopback_address(options.address) && options.authentication == AuthMethod::kTrust) {
    throw SqlError(
        SqlState::kConfigFileError,
        fmt::format("trust authentication is allowed on loopback only, not on {}", options.address))
        .hint("Leave out --auth trust, or listen on 127.0.0.1 or ::1.");
  }
  load_tls_identity(options);
}

Server::Server(Database& database, const ServerOptions& options) {
  check_server_options(options);
  database.sessions().resume_serving();
  parts_ = std::make_unique<Parts>(database, options);
}

Server::~Server() = default;

std::uint16_t Server::port() const { return parts_->port(); }

std::vector<std::string> Server::psql_commands() const { return parts_->psql_commands(); }

}  // namespace sw
