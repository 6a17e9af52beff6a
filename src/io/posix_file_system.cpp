#include <array>
#include <cerrno>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/scope_exit.h"
#include "base/sql_error.h"
#include "io/file_system.h"

namespace sw {
namespace {

constexpr mode_t kFileMode = 0600;
constexpr mode_t kDirectoryMode = 0700;

SqlState state_of_errno(int number) {
  switch (number) {
    case ENOSPC:
    case EDQUOT:
      return SqlState::kDiskFull;
    case ENOENT:
      return SqlState::kUndefinedFile;
    default:
      return SqlState::kIoError;
  }
}

[[noreturn]] void throw_errno(std::string_view action, const std::string& path) {
  const int number = errno;
  throw SqlError(state_of_errno(number), fmt::format("could not {} \"{}\": {}", action, path,
                                                     std::generic_category().message(number)));
}

template <typename Call>
auto retry_if_interrupted(Call call) {
  while (true) {
    const auto result = call();
    if (result >= 0 || errno != EINTR) return result;
  }
}

class PosixFile final : public File {
 public:
  PosixFile(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}
  PosixFile(const PosixFile&) = delete;
  PosixFile& operator=(const PosixFile&) = delete;
  ~PosixFile() override { ::close(descriptor_); }

  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    std::size_t done = 0;
    while (done < into.size()) {
      const ssize_t count = retry_if_interrupted([&] {
        return ::pread(descriptor_, into.data() + done, into.size() - done, offset + done);
      });
      if (count < 0) throw_errno("read file", path_);
      if (count == 0) break;
      done += count;
    }
    return done;
  }

  std::size_t read_scattered(std::uint64_t offset, std::span<char* const> buffers,
                             std::size_t buffer_bytes) override {
    std::array<iovec, 64> parts;
    if (buffers.size() <= parts.size()) {
      for (std::size_t i = 0; i < buffers.size(); ++i) parts[i] = {buffers[i], buffer_bytes};
      const ssize_t count =
          ::preadv(descriptor_, parts.data(), static_cast<int>(buffers.size()), offset);
      if (count == static_cast<ssize_t>(buffers.size() * buffer_bytes)) return count;
    }
    // Sorts out short reads and errors.
    return File::read_scattered(offset, buffers, buffer_bytes);
  }

  void write(std::uint64_t offset, Bytes bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = retry_if_interrupted(
          [&] { return ::pwrite(descriptor_, bytes.data(), bytes.size(), offset); });
      if (count < 0) throw_errno("write to file", path_);
      bytes.remove_prefix(count);
      offset += count;
    }
  }

  void sync() override {
    if (retry_if_interrupted([&] { return ::fdatasync(descriptor_); }) < 0) {
      throw_errno("fsync file", path_);
    }
  }

  std::uint64_t size() override {
    struct stat status{};
    if (::fstat(descriptor_, &status) < 0) throw_errno("stat file", path_);
    return status.st_size;
  }

  void truncate(std::uint64_t size) override {
    if (retry_if_interrupted([&] { return ::ftruncate(descriptor_, size); }) < 0) {
      throw_errno("truncate file", path_);
    }
  }

  void reserve(std::uint64_t offset, std::uint64_t size) override {
    const int result = retry_if_interrupted(
        [&] { return ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, offset, size); });
    if (result < 0 && errno != EOPNOTSUPP) throw_errno("extend file", path_);
  }

  void start_writeback() override { ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

  // A file system that cannot do it refuses here, and the file goes on as before.
  void bypass_cache() override {
    ::fcntl(descriptor_, F_SETFL, ::fcntl(descriptor_, F_GETFL) | O_DIRECT);
  }

  bool try_lock() {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) throw_errno("lock file", path_);
    return false;
  }

 private:
  int descriptor_;
  std::string path_;
};

std::unique_ptr<PosixFile> open_posix_file(const std::string& path, int flags) {
  const int descriptor =
      retry_if_interrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, kFileMode); });
  if (descriptor < 0) throw_errno("open file", path);
  return std::make_unique<PosixFile>(descriptor, path);
}

class PosixFileSystem final : public FileSystem {
 public:
  std::unique_ptr<File> open(const std::string& path, OpenMode mode) override {
    return open_posix_file(path, mode == OpenMode::kCreate ? O_RDWR | O_CREAT | O_TRUNC : O_RDWR);
  }

  std::unique_ptr<File> open_temporary(const std::string& directory) override {
    std::string path = directory + "/spill.XXXXXX";
    const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
    if (descriptor < 0) throw_errno("create temporary file", path);
    auto file = std::make_unique<PosixFile>(descriptor, path);
    remove(path);
    return file;
  }

  std::unique_ptr<File> try_lock(const std::string& path) override {
    std::unique_ptr<PosixFile> file = open_posix_file(path, O_RDWR | O_CREAT);
    if (!file->try_lock()) return nullptr;
    return file;
  }

  bool exists(const std::string& path) override {
    if (::access(path.c_str(), F_OK) == 0) return true;
    if (errno != ENOENT) throw_errno("access", path);
    return false;
  }

  void remove(const std::string& path) override {
    if (::unlink(path.c_str()) < 0) throw_errno("remove file", path);
  }

  void rename(const std::string& from, const std::string& to) override {
    if (::rename(from.c_str(), to.c_str()) < 0) throw_errno("rename file", from);
  }

  void create_directory(const std::string& path) override {
    for (std::size_t end = 0; end != std::string::npos;) {
      end = path.find('/', end + 1);
      const std::string part = path.substr(0, end);
      if (exists(part)) continue;
      if (::mkdir(part.c_str(), kDirectoryMode) < 0 && errno != EEXIST) {
        throw_errno("create directory", part);
      }
      sync_directory(part + "/..");
    }
    if (::chmod(path.c_str(), kDirectoryMode) < 0) throw_errno("set permissions of", path);
  }

  std::vector<std::string> list(const std::string& directory) override {
    DIR* stream = ::opendir(directory.c_str());
    if (stream == nullptr) throw_errno("open directory", directory);
    const ScopeExit close([&] { ::closedir(stream); });
    std::vector<std::string> names;
    while (true) {
      errno = 0;
      const dirent* entry = ::readdir(stream);
      if (entry == nullptr) break;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
    }
    if (errno != 0) throw_errno("read directory", directory);
    return names;
  }

  void sync_directory(const std::string& path) override {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) throw_errno("open directory", path);
    const ScopeExit close([&] { ::close(descriptor); });
    if (retry_if_interrupted([&] { return ::fsync(descriptor); }) < 0) {
      throw_errno("fsync directory", path);
    }
  }
};

}  // namespace

FileSystem& posix_file_system() {
  static PosixFileSystem instance;
  return instance;
}

}  // namespace sw
