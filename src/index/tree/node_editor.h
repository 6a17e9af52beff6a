// Changes the bytes of a node. For redo functions and for pages outside the pool.
#pragma once

#include "index/tree/inner.h"
#include "index/tree/leaf.h"

namespace sw::tree {

// The header in the page is out of date until the editor is destroyed or sync() is called.
class NodeEditor {
 public:
  explicit NodeEditor(char* page) : page_(page), header_(Node(page).header()) {}
  NodeEditor(const NodeEditor&) = delete;
  NodeEditor& operator=(const NodeEditor&) = delete;
  ~NodeEditor() { sync(); }

  static void format_leaf(char* page, Bytes prefix);
  static void format(char* page, int level, PageNo link);

  NodeHeader& header() { return header_; }
  void sync() { store(page_ + kPageHeaderBytes, header_); }

  // Requires: there is room, and the entry does not borrow from this page.
  template <typename Entry>
  void insert(std::size_t slot, const Entry& entry) {
    entry.write(open_slot(slot, entry.stored_bytes()));
  }
  template <typename Entry>
  void append(const Entry& entry) {
    insert(header_.count, entry);
  }
  void erase(std::size_t slot);
  // Gives a leaf entry a posting list that is no longer than the one it has.
  void shrink_list(std::size_t slot, Bytes tids);

 private:
  char* slot_at(std::size_t slot) const { return page_ + kSlotsOffset + kSlotBytes * slot; }
  char* open_slot(std::size_t slot, std::size_t entry_bytes);
  std::size_t entry_bytes(const char* page, std::size_t slot) const;
  void compact();

  char* page_;
  NodeHeader header_;
};

}  // namespace sw::tree
