// Zeroed memory straight from the kernel, aligned to kBlockBytes. It costs nothing until touched.
#pragma once

#include <cstddef>

namespace sw {

class MappedMemory {
 public:
  // Throws 53200 if there is no room.
  explicit MappedMemory(std::size_t size);
  MappedMemory(const MappedMemory&) = delete;
  MappedMemory& operator=(const MappedMemory&) = delete;
  ~MappedMemory();

  char* data() const { return data_; }
  std::size_t size() const { return size_; }

  // Worth it for a large area that is accessed at random.
  void prefer_huge_pages();
  // Has the kernel supply a part now, if it can, rather than when that is first touched. It changes
  // no byte. Requires: `offset` is a multiple of the system's page size.
  void populate(std::size_t offset, std::size_t size);

 private:
  char* data_;
  std::size_t size_;
};

}  // namespace sw
