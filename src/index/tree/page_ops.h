// Every way in which a page of the tree changes. The codes and encodings are stored.
#pragma once

#include <span>

#include "index/tree/inner.h"
#include "storage/page_changes.h"

namespace sw::tree {

// Replaces a node with one that was put together elsewhere. The gap is not logged.
struct SetNode {
  static constexpr PageOpCode kCode = kBTreeOps + 0;
  const char* image;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Makes a page an empty leaf, an inner node with one child, or a member of the free list.
struct ResetNode {
  static constexpr PageOpCode kCode = kBTreeOps + 1;
  int level;
  PageNo link;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct SetMeta {
  static constexpr PageOpCode kCode = kBTreeOps + 2;
  Meta meta;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Adds a leaf entry with one TID.
struct InsertEntry {
  static constexpr PageOpCode kCode = kBTreeOps + 3;
  std::size_t slot;
  Bytes suffix;
  PackedTid tid;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Adds a TID that falls between two of a posting list's. A full list becomes two.
struct InsertIntoList {
  static constexpr PageOpCode kCode = kBTreeOps + 4;
  std::size_t slot;
  PackedTid tid;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct SlotTid {
  std::size_t slot;
  PackedTid tid;

  auto operator<=>(const SlotTid&) const = default;
};

// Removes TIDs, given in the leaf's order, and the entries that this leaves with none.
struct RemoveTids {
  static constexpr PageOpCode kCode = kBTreeOps + 5;
  std::span<const SlotTid> tids;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct InsertChild {
  static constexpr PageOpCode kCode = kBTreeOps + 6;
  std::size_t slot;
  InnerEntry entry;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// The child's range passes to its left neighbour; the first child's, to its right.
struct RemoveChild {
  static constexpr PageOpCode kCode = kBTreeOps + 7;
  std::size_t index;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

void register_page_ops(RedoRegistry& registry);

}  // namespace sw::tree
