// `sapwood backup`: copies a data folder, through its server if it has one.
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include "base/interrupt.h"
#include "cli/data_folder.h"
#include "cli/interrupt_key.h"
#include "cli/subcommands.h"
#include "engine/database.h"
#include "engine/folder_claim.h"
#include "server/local_client.h"
#include "storage/data_folder.h"
#include "storage/storage.h"
#include "types/quoting.h"

namespace sw {
namespace {

struct BackupOptions {
  std::string directory;
  std::string target;
};

// False if another process has the folder open.
bool try_backup_in_this_process(const BackupOptions& options) {
  std::optional<Database> database;
  try {
    database.emplace(posix_file_system(), options.directory, SettingValues{}, nullptr,
                     Database::Background::kNone);
  } catch (const SqlError& error) {
    if (error.state() == SqlState::kLockFileExists) return false;
    throw;
  }
  // Without a shutdown, the next start would take this for a crash and empty the unlogged tables.
  try {
    Interrupt interrupt;
    const InterruptKey interrupt_key(&interrupt);
    FolderClaim target(options.target);
    database->storage().back_up(options.target, interrupt);
    target.keep();
  } catch (const std::exception&) {
    database->shut_down();
    throw;
  }
  database->shut_down();
  return true;
}

int take_backup(const BackupOptions& options) {
  require_own_folder(options.directory);
  prepare_process();
  DataFolder::require_existing(posix_file_system(), options.directory);
  if (!try_backup_in_this_process(options)) {
    const std::string target = std::filesystem::absolute(options.target);
    execute_on_server(options.directory,
                      fmt::format("SELECT sapwood_backup({})", quote_literal(target)));
  }
  fmt::print("Copied {} to {}.\n", options.directory, options.target);
  return EXIT_SUCCESS;
}

}  // namespace

Subcommand backup_subcommand() {
  const auto options = std::make_shared<BackupOptions>();
  return {
      .name = "backup",
      .summary = "Take a consistent copy of a data folder, even while it is served",
      .examples =
          "  sapwood backup ./data ./copy\n"
          "  sapwood serve ./copy   # the copy is a data folder",
      .flags =
          {
              {"DIR", &options->directory, "The data folder"},
              {"TARGET", &options->target, "A folder for the copy, missing or empty"},
          },
      .run = [options] { return take_backup(*options); },
  };
}

}  // namespace sw
