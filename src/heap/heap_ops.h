// Every change that can be made to a heap page. See storage/page_changes.h for the protocol.
#pragma once

#include <span>
#include <vector>

#include "heap/heap_page.h"
#include "storage/page_changes.h"

namespace sw {

// Puts each image into the next unused slot. Formats a page of zeros first.
struct HeapInsert {
  static constexpr PageOpCode kCode = kHeapOps;

  Stamp inserter;
  std::span<const Bytes> images;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Inserts the successor of a version on the same page, logging only the bytes that differ.
struct HeapInsertSuccessor {
  static constexpr PageOpCode kCode = kHeapOps + 1;

  Stamp inserter;
  SlotNo old_slot;
  Bytes old_image;
  Bytes image;
  bool heap_only;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

struct HeapDelete {
  static constexpr PageOpCode kCode = kHeapOps + 2;

  SlotNo slot;
  Stamp deleter;
  Tid next;
  // kHotUpdated and kKeyChanged.
  std::uint8_t flags;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Makes a version dead to everyone, whatever becomes of its inserter.
struct HeapRetract {
  static constexpr PageOpCode kCode = kHeapOps + 3;

  SlotNo slot;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

// Edits slots, then packs the remaining versions together.
struct HeapPrune {
  static constexpr PageOpCode kCode = kHeapOps + 4;

  // Stored: never renumber.
  enum class Action : std::uint8_t { kFree = 0, kKill = 1, kRedirect = 2, kClearDeleter = 3 };
  struct Edit {
    SlotNo slot;
    Action action;
    SlotNo target = 0;
  };

  std::vector<Edit> edits;

  void encode(OpWriter& out) const;
  static void redo(char* page, ByteReader& in);
};

void register_heap_redo(RedoRegistry& registry);

}  // namespace sw
