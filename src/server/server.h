// Serves an open database over TCP, from when it is made until it is destroyed.
#pragma once

#include <cstdint>
#include <string>
#include <thread>

#include "server/authenticator.h"
#include "server/client_threads.h"
#include "server/socket.h"

namespace sw {

class Database;

// Throws unless clients at `address` can safely be let in by `authenticator`.
void check_may_listen(const std::string& address, const Authenticator& authenticator);

class Server {
 public:
  // Requires: check_may_listen() has passed for the listener's address.
  Server(Database& database, Listener listener, const Authenticator& authenticator);
  // Terminates the database's sessions, and waits for those that it opened.
  ~Server();

 private:
  void accept_clients();
  void serve_client(Socket& socket) noexcept;

  Database& database_;
  Listener listener_;
  const Authenticator& authenticator_;
  ClientThreads clients_;
  std::thread acceptor_;
};

}  // namespace sw
