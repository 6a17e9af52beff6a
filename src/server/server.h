// Serves an open database, from when it is made until it is destroyed: over TCP, and over a Unix
// socket in the data folder, where the folder's owner needs no password.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sw {

class Database;

enum class AuthMethod { kScram, kTrust };

struct ServerOptions {
  std::string address = "127.0.0.1";
  // Zero picks a free one.
  std::uint16_t port = 5432;
  AuthMethod authentication = AuthMethod::kScram;
  // PEM files: both, or neither.
  std::string tls_certificate_file;
  std::string tls_key_file;
  // Of clients over TCP. By default, if there is a certificate.
  std::optional<bool> requires_tls;
  // For the superuser, if it has none yet. If this is empty and one is needed, the server makes
  // one.
  std::string first_password;
};

// Throws if the options are unsafe or cannot work. It lets a caller fail before it opens a folder.
void check_server_options(const ServerOptions& options);

class Server {
 public:
  // Requires: the database is on the real file system, and has no other server.
  Server(Database& database, const ServerOptions& options);
  // Terminates the sessions that it opened, and waits for them.
  ~Server();

  std::uint16_t port() const;
  // Shell commands that connect as the superuser, over TCP and over the Unix socket. They hold no
  // password.
  std::vector<std::string> psql_commands() const;

 private:
  class Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace sw
