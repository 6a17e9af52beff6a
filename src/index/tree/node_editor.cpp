#include "index/tree/node_editor.h"

#include <cstring>

#include "base/check.h"

namespace sw::tree {

void NodeEditor::format(char* page, int level, PageNo link) {
  format_page(page, PageKind::kBTree, kLayoutVersion);
  store(page + kPageHeaderBytes,
        NodeHeader{
            .level = static_cast<std::uint8_t>(level), .entries_offset = kPageBytes, .link = link});
}

void NodeEditor::format_leaf(char* page, Bytes prefix) {
  format(page, 0, kNoPage);
  NodeEditor editor(page);
  editor.header_.prefix_bytes = static_cast<std::uint16_t>(prefix.size());
  editor.header_.entries_offset = static_cast<std::uint16_t>(kPageBytes - prefix.size());
  put_bytes(page + editor.header_.entries_offset, prefix);
}

char* NodeEditor::open_slot(std::size_t slot, std::size_t entry_bytes) {
  const std::size_t needed = kSlotsOffset + kSlotBytes * (header_.count + 1U) + entry_bytes;
  if (header_.entries_offset < needed) compact();
  SW_CHECK(header_.entries_offset >= needed && slot <= header_.count);

  if (slot < header_.count) {
    std::memmove(slot_at(slot + 1), slot_at(slot), kSlotBytes * (header_.count - slot));
  }
  ++header_.count;
  header_.entries_offset = static_cast<std::uint16_t>(header_.entries_offset - entry_bytes);
  store(slot_at(slot), header_.entries_offset);
  return page_ + header_.entries_offset;
}

std::size_t NodeEditor::entry_bytes(const char* page, std::size_t slot) const {
  return header_.level == 0 ? Leaf(page).stored(slot).size()
                            : Inner(page).entry(slot).stored_bytes();
}

void NodeEditor::erase(std::size_t slot) {
  SW_CHECK(slot < header_.count);
  header_.hole_bytes = static_cast<std::uint16_t>(header_.hole_bytes + entry_bytes(page_, slot));
  --header_.count;
  std::memmove(slot_at(slot), slot_at(slot + 1), kSlotBytes * (header_.count - slot));
}

void NodeEditor::shrink_list(std::size_t slot, Bytes tids) {
  char* at = page_ + load<std::uint16_t>(slot_at(slot));
  const LeafEntry before = LeafEntry::read(at);
  const LeafEntry after{before.suffix, tids};
  const std::size_t freed = before.stored_bytes() - after.stored_bytes();
  header_.hole_bytes = static_cast<std::uint16_t>(header_.hole_bytes + freed);
  PageBuffer encoded;
  after.write(encoded.bytes);
  std::memcpy(at, encoded.bytes, after.stored_bytes());
}

void NodeEditor::compact() {
  PageBuffer before;
  std::memcpy(before.bytes, page_, kPageBytes);
  std::size_t offset = kPageBytes - header_.prefix_bytes;
  for (std::size_t slot = 0; slot < header_.count; ++slot) {
    const Bytes entry(before.bytes + load<std::uint16_t>(slot_at(slot)),
                      entry_bytes(before.bytes, slot));
    offset -= entry.size();
    put_bytes(page_ + offset, entry);
    store(slot_at(slot), static_cast<std::uint16_t>(offset));
  }
  header_.entries_offset = static_cast<std::uint16_t>(offset);
  header_.hole_bytes = 0;
}

}  // namespace sw::tree
