// Values too large to stay in their row. Each is compressed if that helps, and cut into a list of
// chunks, which are versions in a heap of their own. They are inserted and deleted with the row, so
// whoever can see the row can read them, and cleanup treats them like any other. Thread-safe.
#pragma once

#include "base/arena.h"
#include "heap/heap.h"

namespace sw {

class LargeValues {
 public:
  // The size of what stands in the row instead: compression (1), size (4), stored size (4), the
  // first chunk's packed TID (8).
  static constexpr std::size_t kReferenceBytes = 17;

  explicit LargeValues(Heap& chunks) : chunks_(chunks) {}

  // Returns the reference.
  Bytes store(Bytes value, const Snapshot& snapshot, Arena& arena) const;
  Bytes fetch(Bytes reference, Arena& arena) const;
  // Returns the number of chunks. Requires: this command has deleted or retracted the row.
  std::size_t remove(Bytes reference, const Snapshot& snapshot) const;

 private:
  Heap& chunks_;
};

}  // namespace sw
