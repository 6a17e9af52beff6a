#include "support/simulated_disk.h"

#include <algorithm>
#include <cstring>

#include "io/file_system.h"

namespace sw::test {
namespace {

constexpr std::uint64_t kSectorBytes = 512;

std::uint64_t in_whole_blocks(std::uint64_t bytes) {
  return (bytes + kBlockBytes - 1) / kBlockBytes * kBlockBytes;
}

}  // namespace

std::string parent_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "" : path.substr(0, slash);
}

std::size_t SparseBytes::read(std::uint64_t offset, std::span<char> into) const {
  if (offset >= size || into.empty()) return 0;
  const std::size_t count = std::min(into.size(), size - offset);
  const std::size_t stored = offset < head.size() ? head.copy(into.data(), count, offset) : 0;
  std::memset(into.data() + stored, 0, count - stored);
  return count;
}

void SparseBytes::write(std::uint64_t offset, Bytes bytes) {
  if (head.size() < offset + bytes.size()) head.resize(offset + bytes.size());
  bytes.copy(head.data() + offset, bytes.size());
  size = std::max(size, head.size());
}

void SparseBytes::resize(std::uint64_t new_size) {
  if (new_size < head.size()) head.resize(new_size);
  size = new_size;
}

void SimulatedInode::write(std::uint64_t offset, Bytes bytes) {
  if (bytes.empty()) return;
  current_.write(offset, bytes);
  allocated_bytes = std::max(allocated_bytes, in_whole_blocks(offset + bytes.size()));
  if (!is_temporary) unsynced_.push_back({offset, std::string(bytes)});
}

void SimulatedInode::truncate(std::uint64_t size) {
  current_.resize(size);
  allocated_bytes = std::min(allocated_bytes, in_whole_blocks(size));
  if (!is_temporary) unsynced_.push_back({size, ""});
}

void SimulatedInode::sync() {
  for (const Change& change : unsynced_) {
    if (change.bytes.empty()) {
      durable_.resize(change.offset);
    } else {
      durable_.write(change.offset, change.bytes);
    }
  }
  unsynced_.clear();
}

void SimulatedInode::crash(std::mt19937_64& random) {
  enum Fate { kLost, kKept, kTorn, kFateCount };
  for (const Change& change : unsynced_) {
    const auto fate = static_cast<Fate>(random() % kFateCount);
    if (fate == kLost) continue;
    if (change.bytes.empty()) durable_.resize(change.offset);
    for (std::size_t done = 0; done < change.bytes.size();) {
      const std::uint64_t offset = change.offset + done;
      const Bytes sector = Bytes(change.bytes).substr(done, kSectorBytes - offset % kSectorBytes);
      if (fate == kKept || random() % 2 == 0) durable_.write(offset, sector);
      done += sector.size();
    }
  }
  unsynced_.clear();
  current_ = durable_;
}

void SimulatedDisk::Relink::apply(Names& names) const {
  if (const auto old = names.find(from); old != names.end() && old->second == inode) {
    names.erase(old);
  }
  if (!to.empty()) names[to] = inode;
  if (successor) names[from] = successor;
}

SimulatedDisk::Inode SimulatedDisk::find(const std::string& path) const {
  const auto found = current_.find(path);
  return found == current_.end() ? nullptr : found->second;
}

void SimulatedDisk::relink(const std::string& from, const std::string& to, const Inode& inode,
                           const Inode& successor) {
  unsynced_.push_back({from, to, inode, successor});
  unsynced_.back().apply(current_);
}

void SimulatedDisk::sync_directory(const std::string& directory) {
  const auto is_inside = [&](const Relink& change) {
    return parent_of(change.to.empty() ? change.from : change.to) == directory;
  };
  for (const Relink& change : unsynced_) {
    if (is_inside(change)) change.apply(durable_);
  }
  std::erase_if(unsynced_, is_inside);
}

void SimulatedDisk::create_directory(const std::string& path) {
  for (std::string part = path; !part.empty(); part = parent_of(part)) directories_.insert(part);
}

bool SimulatedDisk::has_directory(const std::string& path) const {
  return path.empty() || directories_.contains(path);
}

std::vector<std::string> SimulatedDisk::list(const std::string& directory) const {
  std::vector<std::string> names;
  const auto add_if_inside = [&](const std::string& path) {
    if (parent_of(path) == directory) names.push_back(path.substr(path.rfind('/') + 1));
  };
  for (const std::string& path : directories_) add_if_inside(path);
  for (const auto& [path, inode] : current_) add_if_inside(path);
  return names;
}

SimulatedDisk SimulatedDisk::clone() const {
  std::map<Inode, Inode> clones;
  const auto detach = [&](Inode& inode) {
    Inode& clone = clones[inode];
    if (!clone) clone = std::make_shared<SimulatedInode>(*inode);
    inode = clone;
  };
  SimulatedDisk copy = *this;
  for (auto& [path, inode] : copy.current_) detach(inode);
  for (auto& [path, inode] : copy.durable_) detach(inode);
  for (Relink& change : copy.unsynced_) {
    detach(change.inode);
    if (change.successor) detach(change.successor);
  }
  return copy;
}

void SimulatedDisk::crash(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (const Relink& change : unsynced_) {
    if (random() % 2 == 0) change.apply(durable_);
  }
  unsynced_.clear();
  for (auto& [path, inode] : durable_) inode->crash(random);
  current_ = durable_;
}

}  // namespace sw::test
