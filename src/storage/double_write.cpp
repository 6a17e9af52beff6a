#include "storage/double_write.h"

#include <algorithm>
#include <array>

#include "io/durability.h"
#include "io/file_format.h"
#include "storage/page.h"

namespace sw {
namespace {

constexpr FileFormat kDoubleWriteFormat{"SAPW-DBL", 1};
// The page's own checksum covers the id that precedes it.
constexpr std::size_t kCopyEntryBytes = sizeof(FileId) + sizeof(PageNo) + kPageBytes;

}  // namespace

DoubleWrite::DoubleWrite(FileSystem& files, std::string directory, std::uint32_t checkpoint_cycle)
    : files_(files), directory_(std::move(directory)), cycle_(checkpoint_cycle) {
  for (const std::string& name : files_.list(directory_)) {
    cycle_ = std::max(cycle_, static_cast<std::uint32_t>(number_of_file(name).value_or(0)));
  }
  ++cycle_;
}

std::size_t DoubleWrite::repair(std::uint32_t first_cycle,
                                FunctionRef<DataFile*(FileId)> find_file) {
  std::size_t repaired = 0;
  std::string entry(kCopyEntryBytes, '\0');
  for (const std::string& name : files_.list(directory_)) {
    const std::optional<std::uint64_t> cycle = number_of_file(name);
    if (!cycle || *cycle < first_cycle) continue;
    const std::unique_ptr<File> file = files_.open(path_of(*cycle), OpenMode::kExisting);
    ByteReader header(Bytes(entry).substr(0, file->read(0, entry)));
    kDoubleWriteFormat.verify(header, path_of(*cycle));
    for (std::uint64_t offset = FileFormat::kBytes; file->read(offset, entry) == entry.size();
         offset += entry.size()) {
      if (restore(entry, find_file)) ++repaired;
    }
  }
  return repaired;
}

bool DoubleWrite::restore(Bytes entry, FunctionRef<DataFile*(FileId)> find_file) {
  ByteReader in(entry);
  const PageId id{in.fixed<FileId>(), in.fixed<PageNo>()};
  const Bytes copy = in.rest();
  DataFile* file = find_file(id.file);
  if (file == nullptr || id.page >= file->page_count()) return false;
  if (!is_page_intact(copy.data(), id)) return false;

  std::array<char, kPageBytes> current;
  const std::array buffers{current.data()};
  if (file->read_pages(id.page, buffers) == 1 && is_page_intact(current.data(), id)) return false;
  file->write_pages(id.page, copy);
  return true;
}

void DoubleWrite::begin_cycle() {
  const std::scoped_lock lock(mutex_);
  ++cycle_;
  file_.reset();
  size_bytes_.store(0);
}

void DoubleWrite::save(std::span<const Copy> copies) {
  if (copies.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (!file_) create_file();
  buffer_.clear();
  ByteWriter out(buffer_);
  for (const Copy& copy : copies) {
    out.fixed(copy.id.file);
    out.fixed(copy.id.page);
    out.bytes({copy.sealed_page, kPageBytes});
  }
  file_->write(FileFormat::kBytes + size_bytes(), buffer_);
  sync_or_panic(*file_);
  size_bytes_.fetch_add(buffer_.size());
  total_bytes_.fetch_add(buffer_.size());
}

void DoubleWrite::create_file() {
  std::string header;
  ByteWriter out(header);
  kDoubleWriteFormat.write(out);
  replace_file(files_, directory_, numbered_file_name(cycle_), header);
  file_ = files_.open(path_of(cycle_), OpenMode::kExisting);
}

void DoubleWrite::remove_cycles_before(std::uint32_t cycle) {
  for (const std::string& name : files_.list(directory_)) {
    // The number also finds a draft that a crash left.
    const std::optional<std::uint64_t> number = number_of_file(name.substr(0, name.find('.')));
    if (number && *number < cycle) files_.remove(directory_ + "/" + name);
  }
}

std::string DoubleWrite::path_of(std::uint64_t cycle) const {
  return directory_ + "/" + numbered_file_name(cycle);
}

}  // namespace sw
