// The tree is a set of pairs of a byte key and a TID, ordered by key and then by TID.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/bytes.h"
#include "base/ids.h"
#include "sort/short_bytes.h"

namespace sw::tree {

// The most that lets an inner node hold three separators.
inline constexpr std::size_t kMaxKeyBytes = 2707;

// Tid::pack().
using PackedTid = std::uint64_t;
inline constexpr std::size_t kPackedTidBytes = 5;
// Above every valid TID.
inline constexpr PackedTid kAfterAllTids = (PackedTid{1} << (8 * kPackedTidBytes)) - 1;

// An entry, or the place where it would be. With TID zero, it is where its key begins.
struct Position {
  Bytes key;
  PackedTid tid = 0;

  Position next() const { return {key, tid + 1}; }
};

inline bool operator<(Position left, Position right) {
  const int order = compare_keys(left.key, right.key);
  return order != 0 ? order < 0 : left.tid < right.tid;
}

struct OwnedPosition {
  std::string key;
  PackedTid tid = 0;

  Position get() const { return {key, tid}; }
  // Requires: it does not borrow from this one.
  void assign(Position position) {
    // Successive keys are often of one size, and then this calls nothing.
    if (key.size() != position.key.size()) key.resize(position.key.size());
    put_bytes(key.data(), position.key);
    tid = position.tid;
  }
};

// A key above all that the tree can hold.
Bytes key_after_all();

// Makes `key` the lowest key above all those that start with it.
void move_past_prefix(std::string& key);

// The shortest position that is above `left` and not above `right`. It borrows from `right`.
Position separator_between(Position left, Position right);

// One end of a leaf's range, copied out of an inner node without allocating.
class Fence {
 public:
  // False at either end of the tree.
  bool exists() const { return exists_; }
  Position get() const { return {Bytes(key_.data(), size_), tid_}; }

  void clear() { exists_ = false; }
  void assign(Position position) {
    exists_ = true;
    size_ = position.key.size();
    tid_ = position.tid;
    put_bytes(key_.data(), position.key);
  }

 private:
  bool exists_ = false;
  std::size_t size_ = 0;
  PackedTid tid_ = 0;
  std::array<char, kMaxKeyBytes> key_;
};

// Where a descent puts those of its leaf's fences that are wanted.
struct WantedFences {
  Fence* lower = nullptr;
  Fence* upper = nullptr;

  void clear() const {
    if (lower != nullptr) lower->clear();
    if (upper != nullptr) upper->clear();
  }
};

// A leaf holds entries from `lower` up to but excluding `upper`.
struct Fences {
  Fence lower;
  Fence upper;

  WantedFences both() { return {&lower, &upper}; }
};

}  // namespace sw::tree
