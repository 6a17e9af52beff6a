#include "storage/data_folder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "base/sql_error.h"
#include "io/durability.h"

namespace sw {
namespace {

constexpr std::string_view kControlName = "control";
constexpr std::string_view kLockName = "lock";
constexpr std::string_view kDataName = "data";
constexpr std::string_view kWalName = "wal";
constexpr std::string_view kDoubleWriteName = "doublewrite";
constexpr std::string_view kTempName = "temp";
constexpr std::array kSubfolderNames{kDataName, kWalName, kDoubleWriteName, kTempName};

constexpr std::uint64_t kMinSegmentBytes = std::uint64_t{32} << 10;
constexpr std::uint64_t kMaxSegmentBytes = std::uint64_t{16} << 20;

std::uint64_t random_system_id() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace

DataFolder::DataFolder(FileSystem& files, std::string path, std::uint64_t max_wal_size_bytes)
    : files_(files), path_(std::move(path)) {
  const std::string control_path = path_of(kControlName);
  if (is_new()) {
    if (files_.exists(path_)) refuse_unless_unused();
    files_.create_directory(path_);
  }
  lock_ = files_.try_lock(path_of(kLockName));
  if (!lock_) {
    throw SqlError(SqlState::kLockFileExists, fmt::format("data folder \"{}\" is in use", path_))
        .hint("Is another server running on it?");
  }
  if (!is_new()) {
    const std::string contents = read_file(files_, control_path);
    control_ = ControlFile::decode(contents, control_path);
    control_bytes_ = contents.size();
    // A killed process may have renamed it into place and got no further.
    sync_directory_or_panic(files_, path_);
  } else {
    initialize(max_wal_size_bytes);
  }
  for (const std::string& name : files_.list(temp_path())) files_.remove(temp_path() + "/" + name);
}

void DataFolder::require_existing(FileSystem& files, const std::string& path) {
  if (files.exists(fmt::format("{}/{}", path, kControlName))) return;
  throw SqlError(SqlState::kUndefinedFile, fmt::format("\"{}\" is not a data folder", path))
      .detail("It has no control file.");
}

std::string DataFolder::data_path() const { return path_of(kDataName); }
std::string DataFolder::wal_path() const { return path_of(kWalName); }
std::string DataFolder::double_write_path() const { return path_of(kDoubleWriteName); }
std::string DataFolder::temp_path() const { return path_of(kTempName); }

bool DataFolder::is_new() const { return !files_.exists(path_of(kControlName)); }

void DataFolder::replace_control(ControlFile control, OnFailedSync on_failure) {
  const std::string contents = control.encode();
  replace_file_from_spare(files_, path_, std::string(kControlName), contents, control_bytes_,
                          on_failure);
  control_bytes_ = contents.size();
  control_ = std::move(control);
}

std::string DataFolder::path_of(std::string_view name) const {
  return fmt::format("{}/{}", path_, name);
}

// Accepts only what an interrupted initialize() may have left, and a mount point's own entry.
void DataFolder::refuse_unless_unused() const {
  for (const std::string& name : files_.list(path_)) {
    if (name == kLockName || name == "control.new" || name == "lost+found") continue;
    const bool is_ours = std::ranges::find(kSubfolderNames, name) != kSubfolderNames.end();
    if (is_ours && files_.list(path_of(name)).empty()) continue;
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("\"{}\" is neither empty nor a data folder", path_))
        .detail(fmt::format("It holds \"{}\" but no control file.", name));
  }
}

void DataFolder::initialize(std::uint64_t max_wal_size_bytes) {
  for (const std::string_view name : kSubfolderNames) files_.create_directory(path_of(name));
  const LogIdentity identity{.system_id = random_system_id(),
                             .segment_bytes = std::clamp(std::bit_floor(max_wal_size_bytes / 8),
                                                         kMinSegmentBytes, kMaxSegmentBytes)};
  // It reaches the disk with the first replace_control().
  control_ = {.identity = identity, .epochs = {Epoch{}}, .next_file_id = kFirstOrdinaryFileId};
  for (const FileId id : kRootFileIds) control_.files.push_back({.id = id});
}

}  // namespace sw
