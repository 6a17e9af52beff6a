// A hash table of distinct byte keys, each with a payload of fixed size that starts as zeros.
#pragma once

#include <cstdint>
#include <vector>

#include "base/arena.h"
#include "executor/runtime/key_hash.h"

namespace sw {

class KeyTable {
 public:
  struct Insertion {
    // Aligned to eight bytes. It stays where it is until clear().
    char* payload = nullptr;
    bool is_new = false;
  };

  explicit KeyTable(std::size_t payload_bytes = 0) : payload_bytes_(payload_bytes) {}

  // Copies a new key.
  Insertion insert(Bytes key) {
    if (2 * entries_.size() >= slots_.size()) grow();
    const std::uint64_t hash = hash_row_key(key);
    Slot& slot = slots_[locate(key, hash)];
    if (slot.entry != nullptr) return {slot.entry, false};
    slot = {static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(key.size()),
            add_entry(key)};
    return {slot.entry, true};
  }

  // The payload, or null if the key is absent.
  char* find(Bytes key) const {
    return slots_.empty() ? nullptr : slots_[locate(key, hash_row_key(key))].entry;
  }

  // In the order in which their keys first came.
  const std::vector<char*>& payloads() const { return entries_; }

  template <typename Visit>
  void for_each_key(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.entry != nullptr) visit(key_in(slot));
    }
  }

  std::size_t size() const { return entries_.size(); }
  std::size_t memory_bytes() const;
  void clear();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t key_bytes = 0;
    // The payload, then the key.
    char* entry = nullptr;
  };

  Bytes key_in(const Slot& slot) const { return {slot.entry + payload_bytes_, slot.key_bytes}; }

  // The key's slot, or the free one where it belongs.
  std::size_t locate(Bytes key, std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t position = hash & mask;; position = (position + 1) & mask) {
      const Slot& slot = slots_[position];
      if (slot.entry == nullptr) return position;
      if (slot.hash == static_cast<std::uint32_t>(hash) && same_keys(key_in(slot), key))
        return position;
    }
  }

  char* add_entry(Bytes key);
  void grow();

  std::size_t payload_bytes_;
  // Open addressing. The size is zero or a power of two, and at most half are in use.
  std::vector<Slot> slots_;
  std::vector<char*> entries_;
  Arena memory_;
};

}  // namespace sw
