#include "server/net/folder_socket.h"

#include <string>
#include <string_view>
#include <vector>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

namespace sw {
namespace {

constexpr std::string_view kSocketPrefix = ".s.PGSQL.";
constexpr auto kUnableToConnect = static_cast<SqlState>(pack_sql_state("08001"));

std::vector<std::filesystem::path> sockets_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> sockets;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (entry.path().filename().string().starts_with(kSocketPrefix)) sockets.push_back(entry);
  }
  return sockets;
}

// A new socket to which `attach`, which is bind() or connect(), has given the address `path`. It is
// not open if that failed.
template <typename Attach>
FileDescriptor socket_at(const std::filesystem::path& path, Attach attach) {
  const FileDescriptor folder(open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (!folder.is_open()) return FileDescriptor();

  sockaddr_un address{.sun_family = AF_UNIX};
  std::string spelling = path.string();
  if (spelling.size() >= sizeof address.sun_path) {
    spelling = fmt::format("/proc/self/fd/{}/{}", folder.get(), path.filename().string());
  }
  spelling.copy(address.sun_path, sizeof address.sun_path - 1);

  FileDescriptor fd(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const auto* generic = reinterpret_cast<const sockaddr*>(&address);
  if (!fd.is_open() || attach(fd.get(), generic, sizeof address) != 0) return FileDescriptor();
  return fd;
}

FileDescriptor listen_in_folder(const std::filesystem::path& path) {
  for (const std::filesystem::path& stale : sockets_in(path.parent_path())) {
    std::filesystem::remove(stale);
  }
  FileDescriptor fd = socket_at(path, bind);
  if (!fd.is_open() || listen(fd.get(), SOMAXCONN) != 0) {
    throw system_call_error("listen on", path.native());
  }
  return fd;
}

}  // namespace

FolderSocket::FolderSocket(const std::filesystem::path& folder, std::uint16_t port)
    : path_(folder / fmt::format("{}{}", kSocketPrefix, port)),
      listener_(listen_in_folder(path_)) {}

FolderSocket::~FolderSocket() {
  std::error_code left_for_next_start;
  std::filesystem::remove(path_, left_for_next_start);
}

bool FolderSocket::has_short_path() const {
  return path_.native().size() < sizeof(sockaddr_un::sun_path);
}

std::uint32_t owner_of_folder(const std::filesystem::path& folder) {
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0) throw system_call_error("examine", folder.native());
  return status.st_uid;
}

Socket connect_to_folder(const std::filesystem::path& folder) {
  for (const std::filesystem::path& path : sockets_in(folder)) {
    FileDescriptor fd = socket_at(path, connect);
    if (fd.is_open()) return Socket(std::move(fd));
  }
  throw SqlError(kUnableToConnect, fmt::format("no server is running on \"{}\"", folder.native()));
}

}  // namespace sw
