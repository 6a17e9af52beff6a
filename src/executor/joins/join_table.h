// The stored side of a hash join: packed rows, chained by key in the order in which they came.
#pragma once

#include <cstdint>
#include <vector>

#include "executor/runtime/key_table.h"

namespace sw {

class JoinTable {
 public:
  static constexpr std::uint32_t kEnd = KeyTable::kAbsent;

  struct Entry {
    Bytes row;
    std::uint32_t next = kEnd;
    bool is_matched = false;
  };

  // Copies both.
  void add(Bytes key, Bytes row) {
    const auto position = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({rows_.copy(row)});
    const auto [number, is_new] = keys_.insert(key);
    if (is_new) {
      chains_.push_back({position, position});
    } else {
      entries_[chains_[number].last].next = position;
      chains_[number].last = position;
    }
  }

  // The position of the first entry with this key, or kEnd.
  std::uint32_t find(Bytes key) const {
    const std::uint32_t number = keys_.find(key);
    return number == KeyTable::kAbsent ? kEnd : chains_[number].first;
  }

  Entry& operator[](std::size_t position) { return entries_[position]; }
  std::size_t size() const { return entries_.size(); }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t number = 0; number < chains_.size(); ++number) {
      for (std::uint32_t at = chains_[number].first; at != kEnd; at = entries_[at].next) {
        visit(keys_.key(number), entries_[at].row);
      }
    }
  }

  std::size_t memory_bytes() const {
    return keys_.memory_bytes() + rows_.reserved_bytes() + entries_.size() * sizeof(Entry) +
           chains_.size() * sizeof(Chain);
  }

  void clear() {
    keys_.clear();
    chains_.clear();
    entries_.clear();
    rows_.reset();
  }

 private:
  struct Chain {
    std::uint32_t first = kEnd;
    std::uint32_t last = kEnd;
  };

  KeyTable keys_;
  // By the key's number.
  std::vector<Chain> chains_;
  std::vector<Entry> entries_;
  Arena rows_;
};

}  // namespace sw
