#include "io/mapped_memory.h"

#include <algorithm>

#include <sys/mman.h>

#include "base/sql_error.h"

namespace sw {

MappedMemory::MappedMemory(std::size_t size) : size_(size) {
  void* address = ::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (address == MAP_FAILED) {
    throw SqlError(SqlState::kOutOfMemory, "out of memory")
        .detail(fmt::format("Failed to map {} bytes.", size));
  }
  data_ = static_cast<char*>(address);
}

MappedMemory::~MappedMemory() { ::munmap(data_, size_); }

void MappedMemory::prefer_huge_pages() { ::madvise(data_, size_, MADV_HUGEPAGE); }

void MappedMemory::populate(std::size_t offset, std::size_t size) {
  ::madvise(data_ + offset, std::min(size, size_ - offset), MADV_POPULATE_WRITE);
}

}  // namespace sw
