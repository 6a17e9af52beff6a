// The Unix socket within a data folder. It is named as libpq expects, so `psql -h DIR` finds it.
//
// A socket's address holds about a hundred bytes, which a folder's path may exceed. So the socket
// is reached through an open descriptor of the folder, whose path under /proc is short.
#pragma once

#include <cstdint>
#include <filesystem>

#include "server/net/socket.h"

namespace sw {

class FolderSocket {
 public:
  // Removes the sockets that a killed server left. Requires: this process has locked the folder.
  FolderSocket(const std::filesystem::path& folder, std::uint16_t port);
  FolderSocket(const FolderSocket&) = delete;
  FolderSocket& operator=(const FolderSocket&) = delete;
  ~FolderSocket();

  Listener& listener() { return listener_; }
  // Whether a client can connect to it by its full path.
  bool has_short_path() const;

 private:
  std::filesystem::path path_;
  Listener listener_;
};

// The user who owns `folder`.
std::uint32_t owner_of_folder(const std::filesystem::path& folder);

// Throws 08001 if no server is running on `folder`.
Socket connect_to_folder(const std::filesystem::path& folder);

}  // namespace sw
