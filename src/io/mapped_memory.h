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

 private:
  char* data_;
  std::size_t size_;
};

}  // namespace sw
