#include "executor/runtime/key_table.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"

namespace sw {

char* KeyTable::add_entry(Bytes key) {
  // Never empty, so that it is never null.
  char* const entry = memory_.allocate(std::max<std::size_t>(payload_bytes_ + key.size(), 1));
  put_bytes(std::fill_n(entry, payload_bytes_, '\0'), key);
  entries_.push_back(entry);
  return entry;
}

void KeyTable::grow() {
  constexpr std::size_t kMinSlots = 16;
  if (slots_.size() > UINT32_MAX) {
    throw SqlError(SqlState::kProgramLimitExceeded, "hash table has too many entries");
  }
  const std::size_t size = std::max(2 * slots_.size(), kMinSlots);
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.entry == nullptr) continue;
    std::size_t position = slot.hash & (size - 1);
    while (slots_[position].entry != nullptr) position = (position + 1) & (size - 1);
    slots_[position] = slot;
  }
}

std::size_t KeyTable::memory_bytes() const {
  return slots_.size() * sizeof(Slot) + entries_.size() * sizeof(char*) + memory_.reserved_bytes();
}

void KeyTable::clear() {
  slots_.clear();
  entries_.clear();
  memory_.reset();
}

}  // namespace sw
