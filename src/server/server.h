// Serves an open database over TCP, from when it is made until it is destroyed.
#pragma once

#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "server/authenticator.h"
#include "server/client_threads.h"
#include "server/socket.h"

namespace sw {

class Database;

// Throws unless clients at `address` can safely be let in by `authenticator`.
void check_may_listen(const std::string& address, const Authenticator& authenticator);

enum class AuthMethod { kScram, kTrust };

struct ServerOptions {
  std::string address = "127.0.0.1";
  std::uint16_t port = 5432;
  AuthMethod authentication = AuthMethod::kScram;
  std::string tls_certificate_file;
  std::string tls_key_file;
  std::string first_password;
};

void check_server_options(const ServerOptions& options);

class Server {
 public:
  Server(Database& database, const ServerOptions& options);
  // Requires: check_may_listen() has passed for the listener's address.
  Server(Database& database, Listener listener, const Authenticator& authenticator);
  // Terminates the database's sessions, and waits for those that it opened.
  ~Server();

  std::uint16_t port() const { return listener_.port(); }
  std::vector<std::string> psql_commands() const;

 private:
  void accept_clients();
  void serve_client(Socket& socket) noexcept;

  Database& database_;
  Listener listener_;
  const Authenticator& authenticator_;
  ClientThreads clients_;
  std::thread acceptor_;
  std::string address_;
};

}  // namespace sw
