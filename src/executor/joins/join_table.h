// The stored side of a hash join. Rows are added, then linked, then found by key in the order in
// which they came.
#pragma once

#include <bit>
#include <cstdint>
#include <new>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "executor/runtime/hash_batches.h"
#include "executor/runtime/key_hash.h"

namespace sw {

class JoinTable {
 public:
  // The key and the packed row follow it in memory, so that a match costs one cache miss.
  struct Entry {
    Bytes key() const { return {reinterpret_cast<const char*>(this + 1), key_bytes}; }
    Bytes row() const { return {key().data() + key_bytes, row_bytes}; }

    Entry* next = nullptr;
    std::uint32_t hash = 0;
    std::uint32_t key_bytes = 0;
    std::uint32_t row_bytes = 0;
    bool is_matched = false;
  };

  // The entries of one key. It borrows the key.
  class Search {
   public:
    Search() = default;
    Search(const JoinTable& table, Bytes key)
        : key_(key),
          hash_(hash_of(key)),
          candidate_(table.buckets_[hash_ & (table.buckets_.size() - 1)]) {}

    // Null at the end.
    Entry* next() {
      while (candidate_ != nullptr) {
        Entry* const entry = std::exchange(candidate_, candidate_->next);
        if (entry->hash == hash_ && same_keys(entry->key(), key_)) return entry;
      }
      return nullptr;
    }

   private:
    Bytes key_;
    std::uint32_t hash_ = 0;
    Entry* candidate_ = nullptr;
  };

  // Copies both.
  void add(KeyedRow keyed) {
    const auto [key, row] = keyed;
    char* const place = memory_.allocate(sizeof(Entry) + key.size() + row.size());
    put_bytes(put_bytes(place + sizeof(Entry), key), row);
    entries_.push_back(new (place) Entry{.hash = hash_of(key),
                                         .key_bytes = static_cast<std::uint32_t>(key.size()),
                                         .row_bytes = static_cast<std::uint32_t>(row.size())});
  }

  void link() {
    buckets_.assign(std::bit_ceil(kBucketsPerEntry * entries_.size()), nullptr);
    for (Entry* const entry : std::views::reverse(entries_)) {
      entry->next = std::exchange(buckets_[entry->hash & (buckets_.size() - 1)], entry);
    }
  }

  std::span<Entry* const> entries() const { return entries_; }

  // Once it is linked.
  std::size_t memory_bytes() const {
    return memory_.reserved_bytes() + entries_.size() * (1 + kBucketsPerEntry) * sizeof(void*);
  }

  void clear() {
    entries_.clear();
    memory_.reset();
  }

 private:
  static constexpr std::size_t kBucketsPerEntry = 2;

  static std::uint32_t hash_of(Bytes key) { return static_cast<std::uint32_t>(hash_row_key(key)); }

  std::vector<Entry*> buckets_;
  std::vector<Entry*> entries_;
  Arena memory_;
};

}  // namespace sw
