#include "storage/double_write.h"

#include <algorithm>
#include <array>

#include <lz4.h>

#include "base/check.h"
#include "io/durability.h"
#include "io/file_format.h"
#include "storage/page.h"

namespace sw {
namespace {

constexpr FileFormat kDoubleWriteFormat{"SAPW-DBL", 1};

// After the format, a file has one entry for each copy:
//
//   the file's id, the page number, and in two bytes the size of what follows
//   the page as one LZ4 block
//
// The page's own checksum covers the id that precedes it.
constexpr std::size_t kEntryHeaderBytes = sizeof(FileId) + sizeof(PageNo) + sizeof(std::uint16_t);
constexpr int kPageSize = kPageBytes;

void write_entry(const DoubleWrite::Copy& copy, ByteWriter& out) {
  std::array<char, LZ4_COMPRESSBOUND(kPageSize)> block;
  const int size = LZ4_compress_default(copy.sealed_page, block.data(), kPageSize, block.size());
  SW_CHECK(size > 0);
  out.fixed(copy.id.file);
  out.fixed(copy.id.page);
  out.fixed(static_cast<std::uint16_t>(size));
  out.bytes({block.data(), static_cast<std::size_t>(size)});
}

// A crash can leave anything after the last batch that was synced. None of that is needed, since
// its pages had yet to be overwritten.
void for_each_intact_copy(File& file, FunctionRef<void(const DoubleWrite::Copy&)> visit) {
  std::array<char, kEntryHeaderBytes> header;
  std::array<char, kPageBytes> page;
  std::string block;
  for (std::uint64_t offset = FileFormat::kBytes; file.read(offset, header) == header.size();
       offset += header.size() + block.size()) {
    ByteReader in({header.data(), header.size()});
    const PageId id{in.fixed<FileId>(), in.fixed<PageNo>()};
    block.resize(in.fixed<std::uint16_t>());
    if (block.empty()) return;
    const auto size = static_cast<int>(file.read(offset + header.size(), block));
    if (LZ4_decompress_safe(block.data(), page.data(), size, kPageSize) == kPageSize &&
        is_page_intact(page.data(), id)) {
      visit({id, page.data()});
    }
  }
}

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
  for (const std::string& name : files_.list(directory_)) {
    const std::optional<std::uint64_t> cycle = number_of_file(name);
    if (!cycle || *cycle < first_cycle) continue;
    const std::unique_ptr<File> file = files_.open(path_of(*cycle), OpenMode::kExisting);
    std::array<char, FileFormat::kBytes> format;
    ByteReader in({format.data(), file->read(0, format)});
    kDoubleWriteFormat.verify(in, path_of(*cycle));
    for_each_intact_copy(*file, [&](const Copy& copy) {
      if (restore(copy, find_file(copy.id.file))) ++repaired;
    });
  }
  return repaired;
}

// Returns whether the page needed it.
bool DoubleWrite::restore(const Copy& copy, DataFile* file) {
  const PageId id = copy.id;
  if (file == nullptr || id.page >= file->page_count()) return false;
  std::array<char, kPageBytes> current;
  const std::array buffers{current.data()};
  if (file->read_pages(id.page, buffers) == 1 && is_page_intact(current.data(), id)) return false;
  file->write_pages(id.page, {copy.sealed_page, kPageBytes});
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
  std::string entries;
  ByteWriter out(entries);
  for (const Copy& copy : copies) write_entry(copy, out);

  const std::scoped_lock lock(mutex_);
  if (!file_) create_file();
  file_->write(FileFormat::kBytes + size_bytes(), entries);
  sync_or_panic(*file_);
  size_bytes_.fetch_add(entries.size());
  total_bytes_.fetch_add(entries.size());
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
