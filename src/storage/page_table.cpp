#include "storage/page_table.h"

#include <cstdlib>

#include "base/sql_error.h"

namespace sw {

PageTable::~PageTable() {
  for (const std::atomic<PageSlot*>& chunk : chunks_) std::free(chunk.load());
}

PageSlot& PageTable::slot(PageNo page) {
  const Place place = place_of(page);
  PageSlot* chunk = chunks_[place.chunk].load(std::memory_order_acquire);
  if (chunk == nullptr) {
    // Unlike new, calloc leaves a large chunk untouched until it is used.
    const std::size_t slots = std::size_t{1} << (place.chunk + kFirstChunkBits);
    auto* fresh = static_cast<PageSlot*>(std::calloc(slots, sizeof(PageSlot)));
    if (fresh == nullptr) throw SqlError(SqlState::kOutOfMemory, "out of memory");
    if (chunks_[place.chunk].compare_exchange_strong(chunk, fresh)) {
      chunk = fresh;
    } else {
      std::free(fresh);
    }
  }
  return chunk[place.index];
}

}  // namespace sw
