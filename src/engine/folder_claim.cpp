#include "engine/folder_claim.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <exception>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scope_exit.h"
#include "base/shortage.h"
#include "base/sql_error.h"
#include "io/file_system.h"

namespace sw {
namespace {

// As sudo takes it: "#1234" for a user who has no name.
std::string name_of_system_user(uid_t user) {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  getpwuid_r(user, &entry, strings.data(), strings.size(), &found);
  return found == nullptr ? fmt::format("#{}", user) : found->pw_name;
}

// All but a mount point's own entry.
std::vector<std::string> contents_of_folder(const std::filesystem::path& folder) {
  std::vector<std::string> names = posix_file_system().list(folder);
  std::erase(names, "lost+found");
  return names;
}

void empty_data_folder(const std::filesystem::path& folder) {
  // First, so that a removal which is cut short leaves nothing that opens as a data folder.
  std::filesystem::remove(folder / "control");
  for (const std::string& name : contents_of_folder(folder)) {
    std::filesystem::remove_all(folder / name);
  }
}

}  // namespace

void require_own_folder(const std::filesystem::path& folder) {
  std::filesystem::path nearest = std::filesystem::absolute(folder);
  struct stat status{};
  bool is_parent = false;
  while (::stat(nearest.c_str(), &status) != 0) {
    if (!nearest.has_relative_path()) return;
    nearest = nearest.parent_path();
    is_parent = true;
  }
  const bool is_private = (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  if (status.st_uid == ::geteuid() || (is_parent && !is_private)) return;

  const std::string owner = name_of_system_user(status.st_uid);
  throw SqlError(SqlState::kInsufficientPrivilege,
                 fmt::format("folder \"{}\" belongs to the user {}", nearest.native(), owner))
      .detail(fmt::format("This process runs as {}, whose files that user could not open.",
                          name_of_system_user(::geteuid())))
      .hint(fmt::format("Run it as the owner, with sudo -u '{}', or hand the folder over with "
                        "chown -R.",
                        owner));
}

FolderClaim::FolderClaim(const std::filesystem::path& folder)
    : folder_(folder.empty() ? folder : std::filesystem::absolute(folder)) {
  if (folder_.empty()) {
    throw SqlError(SqlState::kInvalidParameterValue, "the path of the folder is empty");
  }
  require_own_folder(folder_);
  ScopeExit on_failure([this] { release(); });
  make_missing_folders();
  lock();
  was_empty_ = contents_of_folder(folder_).empty();
  on_failure.dismiss();
}

void FolderClaim::make_missing_folders() {
  std::filesystem::path part;
  for (const std::filesystem::path& name : folder_) {
    part /= name;
    if (posix_file_system().exists(part)) continue;
    made_.push_back(part);
    posix_file_system().create_directory(part);
  }
}

void FolderClaim::lock() {
  descriptor_ = ::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) {
    const std::string reason = std::generic_category().message(errno);
    throw SqlError(SqlState::kIoError,
                   fmt::format("could not open folder \"{}\": {}", folder_.native(), reason));
  }
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  // The folder is another claim's, or its file system cannot lock folders. Either way, what
  // appears in it may not be ours to remove.
  is_kept_ = true;
  if (errno != EWOULDBLOCK) return;
  throw SqlError(SqlState::kLockFileExists,
                 fmt::format("data folder \"{}\" is in use", folder_.native()))
      .hint("Is another server running on it?");
}

void FolderClaim::release() noexcept {
  const ScopeExit unlock([this] {
    if (descriptor_ >= 0) ::close(descriptor_);
  });
  if (is_kept_) return;
  try {
    if (was_empty_) despite_shortage([this] { empty_data_folder(folder_); });
  } catch (const std::exception&) {
    // The failure that led here is the one to report.
  }
  std::for_each(made_.rbegin(), made_.rend(), [](const auto& made) { ::rmdir(made.c_str()); });
}

}  // namespace sw
