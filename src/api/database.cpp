#include <utility>

#include <sapwood/database.h>

#include "api/handles.h"
#include "api/internals.h"
#include "api/open_database.h"

namespace sapwood {

struct Database::Impl : sw::OpenDatabase {
  using OpenDatabase::OpenDatabase;
};

const char* version() noexcept { return SAPWOOD_VERSION; }

Database::Database(const std::filesystem::path& folder, const Options& settings) {
  impl_ = sw::with_public_errors([&] {
    if (folder.empty()) {
      throw Error("22023", "the path of the data folder is empty", "",
                  "Name a folder, or open a temporary database.");
    }
    return std::make_unique<Impl>(folder, settings);
  });
}

Database Database::temporary(const Options& settings) {
  return sw::with_public_errors([&] { return Database(std::make_unique<Impl>("", settings)); });
}

Database::Database(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

std::filesystem::path Database::folder() const {
  return sw::with_public_errors([&] { return sw::unless_moved(impl_).folder(); });
}

Connection Database::connect(const Options& options) {
  return sw::with_public_errors([&] {
    return Connection(std::make_unique<Connection::Impl>(sw::unless_moved(impl_).connect(options)));
  });
}

std::uint16_t Database::serve(std::uint16_t port, const Options& options) {
  return sw::with_public_errors([&] { return sw::unless_moved(impl_).serve(port, options); });
}

void Database::close() {
  if (impl_ != nullptr) sw::with_public_errors([&] { impl_->close(); });
}

sw::Database& Internals::engine(Database& database) {
  return sw::unless_moved(database.impl_).engine();
}

void Internals::abandon(Database& database) noexcept {
  try {
    sw::unless_moved(database.impl_).abandon();
  } catch (const std::exception&) {
    // The failure that led here is the one to report.
  }
}

}  // namespace sapwood
