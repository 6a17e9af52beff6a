// Every way in which a page of the tree changes. The codes and encodings are stored.
#pragma once

#include <cstddef>
#include <span>

#include "index/gist/node.h"
#include "storage/page_changes.h"

namespace sw::gist {

struct SetNode {
  static constexpr PageOpCode kCode = kGistOps + 0;
  NodeHeader header;
  Bytes entries;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct SetMeta {
  static constexpr PageOpCode kCode = kGistOps + 1;
  Meta meta;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Replaces some whole entries, or none, with others, or none.
struct Splice {
  static constexpr PageOpCode kCode = kGistOps + 2;
  std::size_t offset = 0;
  std::size_t removed_bytes = 0;
  Bytes added;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct NoteChildSplit {
  static constexpr PageOpCode kCode = kGistOps + 3;
  SplitNumber number;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Removes TIDs from a leaf, and the entries that this leaves with none.
struct RemoveTids {
  static constexpr PageOpCode kCode = kGistOps + 4;
  // Ascending; they count all the TIDs of the leaf, in the order in which it stores them.
  std::span<const std::size_t> ordinals;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

void register_page_ops(RedoRegistry& registry);

}  // namespace sw::gist
