#include "io/overlay_file_system.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/sql_error.h"

namespace sw {

struct OverlayFileSystem::Contents {
  std::uint64_t size = 0;
  std::unique_ptr<File> original;
  // Past this, what has not been written is zeros.
  std::uint64_t original_bytes = 0;
  // For each changed block, its offset in the scratch file.
  std::map<std::uint64_t, std::uint64_t> changed;
};

class OverlayFileSystem::Handle : public File {
 public:
  Handle(OverlayFileSystem& overlay, std::shared_ptr<Contents> contents)
      : overlay_(overlay), contents_(std::move(contents)) {}

  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    const std::scoped_lock lock(overlay_.mutex_);
    if (offset >= contents_->size) return 0;
    into = into.first(std::min(into.size(), contents_->size - offset));
    read_original(offset, into);

    const std::uint64_t end = offset + into.size();
    for (auto block = contents_->changed.lower_bound(offset / kBlockBytes);
         block != contents_->changed.end() && block->first * kBlockBytes < end; ++block) {
      const std::uint64_t from = std::max(offset, block->first * kBlockBytes);
      const std::uint64_t to = std::min(end, (block->first + 1) * kBlockBytes);
      overlay_.scratch_->read(block->second + from % kBlockBytes,
                              into.subspan(from - offset, to - from));
    }
    return into.size();
  }

  void write(std::uint64_t offset, Bytes bytes) override {
    const std::scoped_lock lock(overlay_.mutex_);
    while (!bytes.empty()) {
      const Bytes part = bytes.substr(0, kBlockBytes - offset % kBlockBytes);
      overlay_.scratch_->write(own_block(offset / kBlockBytes) + offset % kBlockBytes, part);
      bytes.remove_prefix(part.size());
      offset += part.size();
      contents_->size = std::max(contents_->size, offset);
    }
  }

  void truncate(std::uint64_t size) override {
    const std::scoped_lock lock(overlay_.mutex_);
    std::map<std::uint64_t, std::uint64_t>& changed = contents_->changed;
    changed.erase(changed.upper_bound(size / kBlockBytes), changed.end());
    if (const auto last = changed.find(size / kBlockBytes); last != changed.end()) {
      const std::size_t kept = size % kBlockBytes;
      overlay_.scratch_->write(last->second + kept, std::string(kBlockBytes - kept, '\0'));
    }
    contents_->size = size;
    contents_->original_bytes = std::min(contents_->original_bytes, size);
  }

  std::uint64_t size() override {
    const std::scoped_lock lock(overlay_.mutex_);
    return contents_->size;
  }

  void sync() override {}
  void reserve(std::uint64_t /*offset*/, std::uint64_t /*size*/) override {}

 private:
  void read_original(std::uint64_t offset, std::span<char> into) const {
    std::size_t count = 0;
    if (offset < contents_->original_bytes) {
      count = contents_->original->read(
          offset, into.first(std::min(into.size(), contents_->original_bytes - offset)));
    }
    std::ranges::fill(into.subspan(count), '\0');
  }

  // Copies the block to the scratch file, unless it is there, and returns its place.
  std::uint64_t own_block(std::uint64_t block) {
    if (!contents_->changed.contains(block)) {
      std::array<char, kBlockBytes> bytes;
      read_original(block * kBlockBytes, bytes);
      overlay_.scratch_->write(overlay_.scratch_bytes_, {bytes.data(), bytes.size()});
      contents_->changed.emplace(block, overlay_.scratch_bytes_);
      overlay_.scratch_bytes_ += kBlockBytes;
    }
    return contents_->changed.at(block);
  }

  OverlayFileSystem& overlay_;
  std::shared_ptr<Contents> contents_;
};

OverlayFileSystem::OverlayFileSystem(FileSystem& base, std::string scratch_directory)
    : base_(base),
      scratch_directory_(std::move(scratch_directory)),
      scratch_(base.open_temporary(scratch_directory_)) {}

std::shared_ptr<OverlayFileSystem::Contents> OverlayFileSystem::find(const std::string& path) {
  if (!by_path_.contains(path)) {
    auto contents = std::make_shared<Contents>();
    contents->original = base_.open(path, OpenMode::kExisting);
    contents->size = contents->original_bytes = contents->original->size();
    by_path_.emplace(path, std::move(contents));
  }
  if (by_path_.at(path) == nullptr) {
    throw SqlError(SqlState::kUndefinedFile, fmt::format("file \"{}\" has been removed", path));
  }
  return by_path_.at(path);
}

std::unique_ptr<File> OverlayFileSystem::open(const std::string& path, OpenMode mode) {
  const std::scoped_lock lock(mutex_);
  if (mode == OpenMode::kCreate) by_path_[path] = std::make_shared<Contents>();
  return std::make_unique<Handle>(*this, find(path));
}

std::unique_ptr<File> OverlayFileSystem::open_temporary(const std::string& /*directory*/) {
  return base_.open_temporary(scratch_directory_);
}

std::unique_ptr<File> OverlayFileSystem::try_lock(const std::string& path) {
  // Locking would create a missing file, and nobody can be holding one.
  return base_.exists(path) ? base_.try_lock(path) : open(path, OpenMode::kCreate);
}

bool OverlayFileSystem::exists(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? base_.exists(path) : found->second != nullptr;
}

void OverlayFileSystem::remove(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  find(path);
  by_path_[path] = nullptr;
}

void OverlayFileSystem::rename(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Contents> contents = find(from);
  by_path_[from] = nullptr;
  by_path_[to] = std::move(contents);
}

void OverlayFileSystem::create_directory(const std::string& path) {
  throw unsupported(fmt::format("creating the directory \"{}\" in a read-only folder", path));
}

std::vector<std::string> OverlayFileSystem::list(const std::string& directory) {
  const std::scoped_lock lock(mutex_);
  const std::vector<std::string> original = base_.list(directory);
  std::set<std::string> names(original.begin(), original.end());
  for (const auto& [path, contents] : by_path_) {
    if (!path.starts_with(directory) || path.rfind('/') != directory.size()) continue;
    std::string name = path.substr(directory.size() + 1);
    if (contents == nullptr) {
      names.erase(name);
    } else {
      names.insert(std::move(name));
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace sw
