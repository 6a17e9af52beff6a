#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/check.h"
#include "base/shortage.h"
#include "base/sql_error.h"
#include "io/descriptor_cache.h"
#include "io/file_system.h"

namespace sw {
namespace {

constexpr mode_t kDirectoryMode = 0700;

SqlState state_of_errno(int number) {
  switch (number) {
    case ENOSPC:
    case EDQUOT:
      return SqlState::kDiskFull;
    case EMFILE:
    case ENFILE:
      return SqlState::kInsufficientResources;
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

// Lack of memory for the message must not disguise this as a shortage, after which a caller would
// sync again and be told that all is well.
[[noreturn]] void throw_failed_sync(std::string_view action, const std::string& path) {
  const int number = errno;
  despite_shortage([&] {
    errno = number;
    throw_errno(action, path);
  });
  panic("a failed sync went unreported");
}

template <typename Call>
auto retry_if_interrupted(Call call) {
  while (true) {
    const auto result = call();
    if (result >= 0 || errno != EINTR) return result;
  }
}

// Takes the space from `offset` up to `end` by writing zeros past the end of the file.
void fill_with_zeros(File& file, std::uint64_t offset, std::uint64_t end) {
  static constexpr std::array<char, 16 * kBlockBytes> kZeros{};
  for (offset = std::max(offset, file.size()); offset < end; offset += kZeros.size()) {
    file.write(offset, {kZeros.data(), std::min(kZeros.size(), end - offset)});
  }
}

class PosixFile final : public File {
 public:
  PosixFile(std::string path, OpenMode mode) : descriptor_(std::move(path)) {
    if (!descriptor_.open(mode == OpenMode::kCreate ? O_RDWR | O_CREAT | O_TRUNC : O_RDWR)) {
      fail("open file");
    }
  }
  explicit PosixFile(const std::string& temporary_directory)
      : descriptor_(temporary_directory + "/spill.XXXXXX") {
    if (!descriptor_.create_temporary()) fail("create temporary file");
  }

  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    const CachedDescriptor::Use use = use_unless_gone();
    std::size_t done = 0;
    while (use.lock && done < into.size()) {
      const ssize_t count = retry_if_interrupted([&] {
        return ::pread(use.descriptor, into.data() + done, into.size() - done, offset + done);
      });
      if (count < 0) fail("read file");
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
      const CachedDescriptor::Use use = use_unless_gone();
      const ssize_t count =
          ::preadv(use.descriptor, parts.data(), static_cast<int>(buffers.size()), offset);
      if (count == static_cast<ssize_t>(buffers.size() * buffer_bytes)) return count;
    }
    // Sorts out short reads and errors.
    return File::read_scattered(offset, buffers, buffer_bytes);
  }

  void write(std::uint64_t offset, Bytes bytes) override {
    const CachedDescriptor::Use use = descriptor_.use();
    if (!use.lock) fail("open file");
    while (!bytes.empty()) {
      const ssize_t count = retry_if_interrupted(
          [&] { return ::pwrite(use.descriptor, bytes.data(), bytes.size(), offset); });
      if (count < 0) fail("write to file");
      descriptor_.note_change();
      bytes.remove_prefix(count);
      offset += count;
    }
  }

  void sync() override {
    const CachedDescriptor::Use use = use_unless_gone();
    if (!use.lock) return;
    errno = descriptor_.sync();
    if (errno != 0) fail("fsync file");
  }

  std::uint64_t size() override {
    const CachedDescriptor::Use use = use_unless_gone();
    struct stat status{};
    if (use.lock && ::fstat(use.descriptor, &status) < 0) fail("stat file");
    return status.st_size;
  }

  void truncate(std::uint64_t size) override {
    const CachedDescriptor::Use use = use_unless_gone();
    if (!use.lock) return;
    if (retry_if_interrupted([&] { return ::ftruncate(use.descriptor, size); }) < 0) {
      fail("truncate file");
    }
  }

  void reserve(std::uint64_t offset, std::uint64_t size) override {
    if (!try_allocate(offset, size)) fill_with_zeros(*this, offset, offset + size);
  }

  void start_writeback() override {
    const CachedDescriptor::Use use = descriptor_.use();
    if (use.lock) ::sync_file_range(use.descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
  }

  void bypass_cache() override {
    if (const CachedDescriptor::Use use = descriptor_.use(); use.lock) descriptor_.bypass_cache();
  }

 private:
  [[noreturn]] void fail(std::string_view action) const { throw_errno(action, descriptor_.path()); }

  // It has no lock if the file has been removed since it lost its descriptor.
  CachedDescriptor::Use use_unless_gone() {
    CachedDescriptor::Use use = descriptor_.use();
    if (!use.lock && errno != ENOENT) fail("open file");
    return use;
  }

  // False if the file system cannot set space aside.
  bool try_allocate(std::uint64_t offset, std::uint64_t size) {
    const CachedDescriptor::Use use = descriptor_.use();
    if (!use.lock) fail("open file");
    const int result = retry_if_interrupted(
        [&] { return ::fallocate(use.descriptor, FALLOC_FL_KEEP_SIZE, offset, size); });
    if (result < 0 && errno != EOPNOTSUPP && errno != ENOSYS) fail("extend file");
    return result == 0;
  }

  CachedDescriptor descriptor_;
};

// A lock goes with its descriptor, so that is held. The file has no contents.
class PosixLock final : public File {
 public:
  explicit PosixLock(const std::string& path) : descriptor_(path, O_RDWR | O_CREAT) {
    if (descriptor_.get() < 0) throw_errno("open file", path);
  }

  int descriptor() const { return descriptor_.get(); }

  std::size_t read(std::uint64_t /*offset*/, std::span<char> /*into*/) override { return 0; }
  void write(std::uint64_t /*offset*/, Bytes /*bytes*/) override { panic("write to a lock"); }
  void sync() override {}
  std::uint64_t size() override { return 0; }
  void truncate(std::uint64_t /*size*/) override {}
  void reserve(std::uint64_t /*offset*/, std::uint64_t /*size*/) override {}

 private:
  HeldDescriptor descriptor_;
};

class PosixFileSystem final : public FileSystem {
 public:
  std::unique_ptr<File> open(const std::string& path, OpenMode mode) override {
    return std::make_unique<PosixFile>(path, mode);
  }

  std::unique_ptr<File> open_temporary(const std::string& directory) override {
    return std::make_unique<PosixFile>(directory);
  }

  std::unique_ptr<File> try_lock(const std::string& path) override {
    auto lock = std::make_unique<PosixLock>(path);
    if (::flock(lock->descriptor(), LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno != EWOULDBLOCK) throw_errno("lock file", path);
    return nullptr;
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

  void rename_keeping_old(const std::string& from, const std::string& to) override {
    // This fails if `to` is missing, or the file system cannot do it.
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) < 0) {
      rename(from, to);
    }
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
    const HeldDescriptor descriptor(directory, O_RDONLY | O_DIRECTORY);
    if (descriptor.get() < 0) throw_errno("open directory", directory);
    std::vector<std::string> names;
    // Not readdir(), whose stream would close the descriptor behind the cache's back.
    alignas(dirent64) std::array<char, 4 * kBlockBytes> entries;
    while (const ssize_t size = ::getdents64(descriptor.get(), entries.data(), entries.size())) {
      if (size < 0) throw_errno("read directory", directory);
      for (const char* entry = entries.data(); entry < entries.data() + size;
           entry += load<std::uint16_t>(entry + offsetof(dirent64, d_reclen))) {
        const std::string_view name = entry + offsetof(dirent64, d_name);
        if (name != "." && name != "..") names.emplace_back(name);
      }
    }
    return names;
  }

  void sync_directory(const std::string& path) override {
    const HeldDescriptor descriptor(path, O_RDONLY | O_DIRECTORY);
    if (descriptor.get() < 0) throw_errno("open directory", path);
    if (retry_if_interrupted([&] { return ::fsync(descriptor.get()); }) < 0) {
      throw_failed_sync("fsync directory", path);
    }
  }
};

}  // namespace

FileSystem& posix_file_system() {
  static PosixFileSystem instance;
  return instance;
}

}  // namespace sw
