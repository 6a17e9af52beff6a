#include "api/open_database.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>

#include "base/scope_exit.h"
#include "catalog/catalog.h"
#include "engine/database.h"
#include "engine/settings/setting.h"
#include "io/file_system.h"
#include "server/server.h"

namespace sw {
namespace {

std::filesystem::path make_temporary_folder() {
  const char* variable = std::getenv("TMPDIR");
  const std::string parent = variable == nullptr || *variable == '\0' ? "/tmp" : variable;
  std::string path = parent + "/sapwood-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw SqlError(SqlState::kIoError, fmt::format("could not make a folder in {}: {}", parent,
                                                   std::generic_category().message(errno)))
        .hint("Set TMPDIR to a folder that can be written.");
  }
  return path;
}

ServerOptions read_server_options(std::uint16_t port, const sapwood::Options& options) {
  ServerOptions server{.port = port};
  for (const auto& [name, value] : options) {
    if (name == "listen") {
      server.address = value;
    } else if (name == "auth" && (value == "trust" || value == "scram-sha-256")) {
      server.authentication = value == "trust" ? AuthMethod::kTrust : AuthMethod::kScram;
    } else if (name == "password") {
      server.first_password = value;
    } else if (name == "tls" && (value == "required" || value == "optional")) {
      server.requires_tls = value == "required";
    } else if (name == "tls-cert") {
      server.tls_certificate_file = value;
    } else if (name == "tls-key") {
      server.tls_key_file = value;
    } else {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("invalid option \"{}\" for serving", name))
          .hint(
              "The options are listen, auth (scram-sha-256 or trust), password, tls-cert, "
              "tls-key and tls (required or optional).");
    }
  }
  return server;
}

}  // namespace

OpenDatabase::OpenDatabase(const std::filesystem::path& folder, const sapwood::Options& settings)
    : is_temporary_(folder.empty()),
      // The program may change its working directory.
      folder_(std::filesystem::absolute(is_temporary_ ? make_temporary_folder() : folder)) {
  ScopeExit on_failure([this] { let_go_of_folder(); });
  SettingValues values;
  values.synchronous_commit = !is_temporary_;
  for (const auto& [name, value] : settings) {
    assign_setting(values, name, value, SettingScope::kAtStart);
  }
  claim_.emplace(folder_);
  engine_ = std::make_unique<Database>(posix_file_system(), folder_, std::move(values), nullptr);
  first_catalog_version_ = engine_->catalog().version();
  on_failure.dismiss();
}

OpenDatabase::~OpenDatabase() {
  try {
    close();
  } catch (const std::exception&) {
    // The next opening recovers from the log.
  }
}

Database& OpenDatabase::engine() {
  if (engine_ != nullptr) return *engine_;
  throw SqlError(SqlState::kConnectionDoesNotExist, "the database is closed");
}

std::shared_ptr<SharedSession> OpenDatabase::connect(const sapwood::Options& options) {
  SessionOptions session_options;
  for (const auto& [name, value] : options) {
    if (name == "user") {
      session_options.user = value;
    } else if (name == "database") {
      session_options.database = value;
    } else {
      session_options.settings.emplace_back(name, value);
    }
  }

  const std::scoped_lock lock(mutex_);
  std::erase_if(sessions_, [](const auto& session) { return session.expired(); });
  auto session = std::make_shared<SharedSession>(engine(), session_options);
  sessions_.push_back(session);
  return session;
}

std::uint16_t OpenDatabase::serve(std::uint16_t port, const sapwood::Options& options) {
  const ServerOptions server_options = read_server_options(port, options);
  check_server_options(server_options);

  const std::scoped_lock lock(mutex_);
  if (server_ != nullptr) {
    throw SqlError(SqlState::kObjectInUse,
                   fmt::format("the database is already served on port {}", server_->port()));
  }
  server_ = std::make_unique<Server>(engine(), server_options);
  return server_->port();
}

void OpenDatabase::close() {
  const std::scoped_lock lock(mutex_);
  if (engine_ == nullptr) return;
  claim_->keep();
  close_engine();
}

void OpenDatabase::abandon() {
  const std::scoped_lock lock(mutex_);
  if (engine_ == nullptr) return;
  // A new folder has no table, so nothing is stored in it without a change to the catalog.
  if (engine_->catalog().version() != first_catalog_version_) claim_->keep();
  close_engine();
}

void OpenDatabase::close_engine() {
  const ScopeExit let_go([this] {
    engine_.reset();
    let_go_of_folder();
  });

  server_.reset();
  for (const std::weak_ptr<SharedSession>& listed : sessions_) {
    if (const std::shared_ptr<SharedSession> session = listed.lock()) session->close();
  }
  if (!is_temporary_) engine_->shut_down();
}

void OpenDatabase::let_go_of_folder() noexcept {
  claim_.reset();
  try {
    if (is_temporary_) std::filesystem::remove_all(folder_);
  } catch (const std::exception&) {
    // It stays among the system's other temporary files.
  }
}

}  // namespace sw
