// The engine behind a public Database, with the sessions and the server that must end before it
// does. Thread-safe.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <sapwood/database.h>

#include "api/shared_session.h"
#include "engine/folder_claim.h"

namespace sw {

class Server;

class OpenDatabase {
 public:
  // An empty `folder` makes a temporary one.
  OpenDatabase(const std::filesystem::path& folder, const sapwood::Options& settings);
  ~OpenDatabase();

  const std::filesystem::path& folder() const { return folder_; }
  // Requires: nobody is closing it.
  Database& engine();

  std::shared_ptr<SharedSession> connect(const sapwood::Options& options);
  std::uint16_t serve(std::uint16_t port, const sapwood::Options& options);
  void close();
  // Closes it, and removes the folder if this opening made it and nothing has been stored there.
  void abandon();

 private:
  // Requires: mutex_ is held, and it is open.
  void close_engine();
  void let_go_of_folder() noexcept;

  const bool is_temporary_;
  const std::filesystem::path folder_;

  std::mutex mutex_;
  // Null once closed.
  std::optional<FolderClaim> claim_;
  std::unique_ptr<Database> engine_;
  std::unique_ptr<Server> server_;
  std::vector<std::weak_ptr<SharedSession>> sessions_;
  std::uint64_t first_catalog_version_ = 0;
};

}  // namespace sw
