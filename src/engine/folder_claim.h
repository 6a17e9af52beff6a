// What a command settles before it writes in a folder: that the folder is its user's, and whether
// a failure should take the folder away again.
//
// This is about users and leftovers, which only the real file system has, so it goes past
// FileSystem.
#pragma once

#include <filesystem>
#include <vector>

namespace sw {

// Throws 42501, naming the owner, if the folder belongs to another user. Whatever this process made
// there would be closed to that user. A missing folder may be made in another user's, such as /tmp,
// unless that one is private.
void require_own_folder(const std::filesystem::path& folder);

// Makes the folder if it is missing. Unless keep() is called, the destructor undoes that, and
// empties a folder that it found empty. It never touches one that held anything.
//
// A claim locks the folder itself, from before it looks inside until it has cleaned up. The lock
// file of a data folder would not do: it is released first, and another process could then commit
// to a folder that is about to be removed.
class FolderClaim {
 public:
  // Throws as require_own_folder() does, and F0001 if the folder is claimed already.
  explicit FolderClaim(const std::filesystem::path& folder);
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;
  ~FolderClaim() { release(); }

  void keep() { is_kept_ = true; }

 private:
  void make_missing_folders();
  void lock();
  void release() noexcept;

  const std::filesystem::path folder_;
  // The outermost first.
  std::vector<std::filesystem::path> made_;
  int descriptor_ = -1;
  bool was_empty_ = false;
  bool is_kept_ = false;
};

}  // namespace sw
