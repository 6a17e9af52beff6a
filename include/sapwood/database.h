// An open data folder: the same one that `sapwood serve` serves.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include <sapwood/connection.h>

namespace sapwood {

// Names and values. A name that is not known is an error.
using Options = std::map<std::string, std::string>;

// The library's release, such as "0.1.0".
const char* version() noexcept;

class Database {
 public:
  // Creates the folder on first use, and recovers it after a crash. Throws if it is open elsewhere,
  // in this process or another, or belongs to another user. `settings` are those of the server,
  // such as shared_buffers.
  explicit Database(const std::filesystem::path& folder, const Options& settings = {});
  // A new database under $TMPDIR, which closing removes. Its commits do not wait for the disk.
  [[nodiscard]] static Database temporary(const Options& settings = {});

  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  // Closes it, and ignores a failure to do so: nothing that was committed depends on that.
  ~Database();

  std::filesystem::path folder() const;

  // The options are "user" and "database", both "postgres" by default, and any setting that SET
  // takes. No password is asked for.
  [[nodiscard]] Connection connect(const Options& options = {});

  // Serves PostgreSQL clients from background threads until the database closes. Returns the port,
  // which is a free one if `port` is zero. The options are "listen", "auth", "tls",
  // "tls-cert" and "tls-key", like the flags of `sapwood serve`, and "password" for the first
  // password.
  std::uint16_t serve(std::uint16_t port, const Options& options = {});

  // Closes every connection, writes everything out, and lets go of the folder.
  void close();

 private:
  friend struct Internals;
  struct Impl;
  explicit Database(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace sapwood
