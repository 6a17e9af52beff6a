#include "server/server.h"

#include "base/clock.h"
#include "engine/database.h"
#include "engine/session_registry.h"
#include "server/connection.h"
#include "server/failure.h"
#include "server/startup.h"
#include "server/wire/message_types.h"
#include "server/wire/replies.h"

namespace sw {
namespace {

// A connection takes a session's slot only once it is authenticated. This many more threads serve
// those that are starting up or cancelling.
constexpr std::size_t kSpareClientThreads = 256;
constexpr std::int64_t kStartupTimeoutMs = 60'000;

void converse(Database& database, const Authenticator& authenticator, Socket& socket, Wire& wire) {
  wire.set_deadline(monotonic_ms() + kStartupTimeoutMs,
                    {SqlState::kQueryCanceled, "canceling authentication due to timeout"});
  const StartupRequest request = read_startup_request(wire);
  if (const auto* key = std::get_if<CancelKey>(&request)) {
    database.sessions().cancel(*key);
    return;
  }

  const auto& options = std::get<SessionOptions>(request);
  authenticator.authenticate(wire, options.user);
  wire.clear_deadline();
  wire.begin(to_client::kAuthentication).int32(0).finish();
  Connection(database, socket, wire, options).serve();
}

const TrustAuthenticator kTrustEveryone;

}  // namespace

void check_may_listen(const std::string& address, const Authenticator& authenticator) {
  if (is_loopback_address(address) || authenticator.verifies_identity()) return;
  throw SqlError(
      SqlState::kConfigFileError,
      fmt::format("trust authentication is allowed on loopback only, not on {}", address))
      .hint("Listen on 127.0.0.1 or ::1, and reach the server through a tunnel.");
}

Server::Server(Database& database, Listener listener, const Authenticator& authenticator)
    : database_(database),
      listener_(std::move(listener)),
      authenticator_(authenticator),
      clients_(database.settings().max_connections + kSpareClientThreads,
               [this](Socket& socket) { serve_client(socket); }),
      acceptor_([this] { accept_clients(); }) {}

void check_server_options(const ServerOptions& options) {
  check_may_listen(options.address, kTrustEveryone);
}

Server::Server(Database& database, const ServerOptions& options)
    : Server(database, Listener(options.address, options.port), kTrustEveryone) {
  address_ = options.address;
}

std::vector<std::string> Server::psql_commands() const {
  return {fmt::format("psql -h {} -p {} -U postgres", address_, port())};
}

Server::~Server() {
  listener_.close();
  acceptor_.join();
  database_.sessions().terminate_all();
  clients_.stop();
}

void Server::accept_clients() {
  const Diagnostic no_room{.state = SqlState::kTooManyConnections,
                           .message = "sorry, too many clients already"};
  while (std::optional<Socket> socket = listener_.accept()) {
    if (clients_.try_start(*socket)) continue;
    Wire wire(*socket);
    send_fatal(wire, no_room);
  }
}

void Server::serve_client(Socket& socket) noexcept {
  Wire wire(socket);
  try {
    converse(database_, authenticator_, socket, wire);
  } catch (const std::exception& error) {
    const Diagnostic diagnostic = diagnose(error);
    if (concerns_operator(diagnostic.state)) database_.log(Severity::kError, diagnostic);
    if (diagnostic.state != SqlState::kConnectionFailure) send_fatal(wire, diagnostic);
  }
}

}  // namespace sw
