#include "executor/runtime/key_table.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/sql_error.h"

namespace sw {

namespace {

std::uint32_t hash_key(Bytes key) { return static_cast<std::uint32_t>(std::hash<Bytes>()(key)); }

}  // namespace

std::size_t KeyTable::locate(Bytes key, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t position = hash & mask;; position = (position + 1) & mask) {
    const Slot& slot = slots_[position];
    if (slot.number == kAbsent || (slot.hash == hash && keys_[slot.number] == key)) return position;
  }
}

KeyTable::Insertion KeyTable::insert(Bytes key) {
  if (2 * keys_.size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_key(key);
  Slot& slot = slots_[locate(key, hash)];
  if (slot.number != kAbsent) return {slot.number, false};
  keys_.push_back(memory_.copy(key));
  slot = {hash, static_cast<std::uint32_t>(keys_.size() - 1)};
  return {slot.number, true};
}

std::uint32_t KeyTable::find(Bytes key) const {
  return slots_.empty() ? kAbsent : slots_[locate(key, hash_key(key))].number;
}

void KeyTable::grow() {
  constexpr std::size_t kMinSlots = 16;
  if (slots_.size() > kAbsent) {
    throw SqlError(SqlState::kProgramLimitExceeded, "hash table has too many entries");
  }
  const std::size_t size = std::max(2 * slots_.size(), kMinSlots);
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.number == kAbsent) continue;
    std::size_t position = slot.hash & (size - 1);
    while (slots_[position].number != kAbsent) position = (position + 1) & (size - 1);
    slots_[position] = slot;
  }
}

std::size_t KeyTable::memory_bytes() const {
  return slots_.size() * sizeof(Slot) + keys_.size() * sizeof(Bytes) + memory_.reserved_bytes();
}

void KeyTable::clear() {
  slots_.clear();
  keys_.clear();
  memory_.reset();
}

}  // namespace sw
