#include "support/simulated_file_system.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "base/sql_error.h"
#include "support/simulated_disk.h"

namespace sw::test {

struct SimulatedFileSystem::State {
  enum class Operation { kPlain, kAllocating, kSync };

  // Every operation starts here, with the mutex held.
  void begin(Operation operation, const std::string& path) {
    if (power_cut_at == operations) at_power_cut = disk.clone();
    ++operations;
    if (operation == Operation::kSync) ++syncs;

    const bool is_exposed = (fault == Fault::kIoError && operation != Operation::kSync) ||
                            (fault == Fault::kDiskFull && operation == Operation::kAllocating) ||
                            (fault == Fault::kFailedSync && operation == Operation::kSync);
    if (is_exposed && path.find(faulty_paths) != std::string::npos &&
        operations_before_fault-- == 0) {
      failed = true;
      if (std::exchange(fault, std::nullopt) == Fault::kDiskFull) throw_disk_full();
      throw SqlError(SqlState::kIoError, "simulated I/O error");
    }
    if (operation != Operation::kAllocating || !allocations_left) return;
    if (*allocations_left == 0) throw_disk_full();
    --*allocations_left;
  }

  [[noreturn]] static void throw_disk_full() {
    throw SqlError(SqlState::kDiskFull, "simulated full disk");
  }
  [[noreturn]] static void throw_missing(const std::string& path) {
    throw SqlError(SqlState::kUndefinedFile, "no such file or directory: " + path);
  }

  SimulatedDisk::Inode existing(const std::string& path) const {
    SimulatedDisk::Inode inode = disk.find(path);
    if (!inode) throw_missing(path);
    return inode;
  }

  SimulatedDisk::Inode create(const std::string& path) {
    if (!disk.has_directory(parent_of(path))) throw_missing(path);
    auto inode = std::make_shared<SimulatedInode>();
    disk.relink("", path, inode);
    return inode;
  }

  bool honours_sync(const std::string& path) const {
    return ignored_syncs.empty() || path.find(ignored_syncs) == std::string::npos;
  }

  std::mutex mutex;
  SimulatedDisk disk;
  // The files whose locks are held.
  std::set<SimulatedDisk::Inode> locked;

  std::uint64_t operations = 0;
  std::uint64_t syncs = 0;
  std::uint64_t bytes_read = 0;

  std::optional<std::uint64_t> power_cut_at;
  std::optional<SimulatedDisk> at_power_cut;
  std::optional<Fault> fault;
  std::uint64_t operations_before_fault = 0;
  std::string faulty_paths;
  bool failed = false;
  std::optional<std::uint64_t> allocations_left;
  std::string ignored_syncs;
};

class SimulatedFileSystem::Handle : public File {
 public:
  Handle(std::shared_ptr<State> state, SimulatedDisk::Inode inode, std::string path,
         bool holds_lock = false)
      : state_(std::move(state)),
        inode_(std::move(inode)),
        path_(std::move(path)),
        holds_lock_(holds_lock) {}

  ~Handle() override {
    if (!holds_lock_) return;
    const std::scoped_lock lock(state_->mutex);
    state_->locked.erase(inode_);
  }

  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    const std::scoped_lock lock(state_->mutex);
    state_->begin(State::Operation::kPlain, path_);
    const std::size_t count = inode_->contents().read(offset, into);
    state_->bytes_read += count;
    return count;
  }

  void write(std::uint64_t offset, Bytes bytes) override {
    const std::scoped_lock lock(state_->mutex);
    begin_reaching(offset + bytes.size());
    inode_->write(offset, bytes);
  }

  void reserve(std::uint64_t offset, std::uint64_t size) override {
    const std::scoped_lock lock(state_->mutex);
    begin_reaching(offset + size);
    inode_->allocated_bytes = std::max(inode_->allocated_bytes, offset + size);
  }

  void sync() override {
    const std::scoped_lock lock(state_->mutex);
    state_->begin(State::Operation::kSync, path_);
    if (state_->honours_sync(path_)) inode_->sync();
  }

  std::uint64_t size() override {
    const std::scoped_lock lock(state_->mutex);
    state_->begin(State::Operation::kPlain, path_);
    return inode_->contents().size;
  }

  void truncate(std::uint64_t size) override {
    const std::scoped_lock lock(state_->mutex);
    state_->begin(State::Operation::kPlain, path_);
    inode_->truncate(size);
  }

 private:
  void begin_reaching(std::uint64_t end) {
    state_->begin(
        end > inode_->allocated_bytes ? State::Operation::kAllocating : State::Operation::kPlain,
        path_);
  }

  std::shared_ptr<State> state_;
  SimulatedDisk::Inode inode_;
  std::string path_;
  bool holds_lock_;
};

SimulatedFileSystem::SimulatedFileSystem() : state_(std::make_shared<State>()) {}
SimulatedFileSystem::~SimulatedFileSystem() = default;

void SimulatedFileSystem::crash(std::uint64_t seed) {
  const std::scoped_lock lock(state_->mutex);
  state_->disk = state_->at_power_cut ? std::move(*state_->at_power_cut) : state_->disk.clone();
  state_->disk.crash(seed);
  state_->at_power_cut.reset();
  state_->power_cut_at.reset();
  state_->fault.reset();
  state_->allocations_left.reset();
}

void SimulatedFileSystem::cut_power_after(std::uint64_t operations) {
  const std::scoped_lock lock(state_->mutex);
  if (!state_->at_power_cut) state_->power_cut_at = state_->operations + operations;
}

bool SimulatedFileSystem::is_power_cut() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->at_power_cut.has_value();
}

void SimulatedFileSystem::fail_after(std::uint64_t operations, Fault fault, std::string part) {
  const std::scoped_lock lock(state_->mutex);
  state_->fault = fault;
  state_->operations_before_fault = operations;
  state_->faulty_paths = std::move(part);
  state_->failed = false;
}

bool SimulatedFileSystem::has_failed() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->failed;
}

void SimulatedFileSystem::set_disk_full(bool full) {
  const std::scoped_lock lock(state_->mutex);
  state_->allocations_left = full ? std::optional<std::uint64_t>(0) : std::nullopt;
}

void SimulatedFileSystem::fill_disk_after(std::uint64_t allocations) {
  const std::scoped_lock lock(state_->mutex);
  state_->allocations_left = allocations;
}

void SimulatedFileSystem::ignore_syncs_of(std::string part) {
  const std::scoped_lock lock(state_->mutex);
  state_->ignored_syncs = std::move(part);
}

std::uint64_t SimulatedFileSystem::operation_count() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->operations;
}

std::uint64_t SimulatedFileSystem::sync_count() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->syncs;
}

std::uint64_t SimulatedFileSystem::bytes_read() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->bytes_read;
}

std::unique_ptr<File> SimulatedFileSystem::open(const std::string& path, OpenMode mode) {
  const std::scoped_lock lock(state_->mutex);
  if (mode == OpenMode::kExisting) {
    state_->begin(State::Operation::kPlain, path);
    return std::make_unique<Handle>(state_, state_->existing(path), path);
  }
  state_->begin(State::Operation::kAllocating, path);
  const SimulatedDisk::Inode old = state_->disk.find(path);
  if (old) old->truncate(0);
  return std::make_unique<Handle>(state_, old ? old : state_->create(path), path);
}

std::unique_ptr<File> SimulatedFileSystem::open_temporary(const std::string& directory) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kAllocating, directory);
  auto inode = std::make_shared<SimulatedInode>();
  inode->is_temporary = true;
  return std::make_unique<Handle>(state_, inode, directory);
}

std::unique_ptr<File> SimulatedFileSystem::try_lock(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, path);
  SimulatedDisk::Inode inode = state_->disk.find(path);
  if (!inode) inode = state_->create(path);
  if (!state_->locked.insert(inode).second) return nullptr;
  return std::make_unique<Handle>(state_, inode, path, true);
}

bool SimulatedFileSystem::exists(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, path);
  return state_->disk.has_directory(path) || state_->disk.find(path) != nullptr;
}

void SimulatedFileSystem::remove(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, path);
  state_->disk.relink(path, "", state_->existing(path));
}

void SimulatedFileSystem::rename(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, from);
  state_->disk.relink(from, to, state_->existing(from));
}

void SimulatedFileSystem::rename_keeping_old(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, from);
  state_->disk.relink(from, to, state_->existing(from), state_->disk.find(to));
}

void SimulatedFileSystem::create_directory(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kAllocating, path);
  state_->disk.create_directory(path);
}

std::vector<std::string> SimulatedFileSystem::list(const std::string& directory) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kPlain, directory);
  if (!state_->disk.has_directory(directory)) State::throw_missing(directory);
  return state_->disk.list(directory);
}

void SimulatedFileSystem::sync_directory(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  state_->begin(State::Operation::kSync, path);
  if (state_->honours_sync(path)) state_->disk.sync_directory(path);
}

}  // namespace sw::test
