#include "index/tree/page_ops.h"

#include <array>
#include <cstring>

#include "base/check.h"
#include "index/tree/node_editor.h"

namespace sw::tree {

void SetNode::encode(OpWriter& out) const {
  const Node node(image);
  out.sized(Bytes(image + kPageHeaderBytes, image + node.slots_end()));
  out.sized(Bytes(image + node.header().entries_offset, image + kPageBytes));
}

void SetNode::redo(char* page, ByteReader& in) {
  const Bytes front = in.sized();
  const Bytes back = in.sized();
  SW_CHECK(kPageHeaderBytes + front.size() + back.size() <= kPageBytes);
  format_page(page, PageKind::kBTree, kLayoutVersion);
  put_bytes(page + kPageHeaderBytes, front);
  put_bytes(page + kPageBytes - back.size(), back);
}

void ResetNode::encode(OpWriter& out) const {
  out.fixed(static_cast<std::uint8_t>(level));
  out.fixed(link);
}

void ResetNode::redo(char* page, ByteReader& in) {
  const int level = in.fixed<std::uint8_t>();
  NodeEditor::format(page, level, in.fixed<PageNo>());
}

void SetMeta::encode(OpWriter& out) const {
  out.fixed(meta.first_free);
  out.fixed(meta.first_unused);
}

void SetMeta::redo(char* page, ByteReader& in) {
  const Meta meta{.first_free = in.fixed<PageNo>(), .first_unused = in.fixed<PageNo>()};
  meta.write(page);
}

void InsertEntry::encode(OpWriter& out) const {
  out.varint(slot);
  out.sized(suffix);
  out.varint(tid);
}

void InsertEntry::redo(char* page, ByteReader& in) {
  const std::size_t slot = in.varint();
  const Bytes suffix = in.sized();
  const PackedTid tid = in.varint();

  NodeEditor editor(page);
  editor.insert(slot, SingleEntry{suffix, tid});
  NodeHeader& header = editor.header();
  if (slot != header.last_insert_slot + 1U) {
    header.ascending_inserts = 0;
  } else if (header.ascending_inserts < UINT8_MAX) {
    ++header.ascending_inserts;
  }
  header.last_insert_slot = static_cast<std::uint16_t>(slot);
}

void InsertIntoList::encode(OpWriter& out) const {
  out.varint(slot);
  out.varint(tid);
}

void InsertIntoList::redo(char* page, ByteReader& in) {
  const std::size_t slot = in.varint();
  const PackedTid added = in.varint();
  const LeafEntry entry = Leaf(page).entry(slot);
  PageBuffer copy;
  const Bytes suffix(copy.bytes, put_bytes(copy.bytes, entry.suffix));

  const std::size_t first_half_bytes =
      entry.tids.size() >= kFullListBytes ? kFullListBytes / 2 : SIZE_MAX;
  std::array<PostingBuilder, 2> halves;
  const auto append = [&](PackedTid tid) {
    halves[halves[0].bytes().size() >= first_half_bytes ? 1 : 0].append(tid);
  };
  bool is_pending = true;
  for (PostingReader reader(entry.tids); reader.next();) {
    if (is_pending && added < reader.tid()) {
      append(added);
      is_pending = false;
    }
    append(reader.tid());
  }

  NodeEditor editor(page);
  editor.erase(slot);
  editor.insert(slot, LeafEntry{suffix, halves[0].bytes()});
  if (!halves[1].empty()) editor.insert(slot + 1, LeafEntry{suffix, halves[1].bytes()});
}

// For each entry: its slot's distance from the last one's, a count, and a posting list.
void RemoveTids::encode(OpWriter& out) const {
  std::size_t slot = 0;
  for (std::size_t begin = 0, end = 0; begin < tids.size(); begin = end) {
    while (end < tids.size() && tids[end].slot == tids[begin].slot) ++end;
    out.varint(tids[begin].slot - slot);
    slot = tids[begin].slot;
    out.varint(end - begin);
    for (std::size_t i = begin; i < end; ++i) {
      out.varint(tids[i].tid - (i == begin ? 0 : tids[i - 1].tid));
    }
  }
  out.varint(0);
  out.varint(0);
}

void RemoveTids::redo(char* page, ByteReader& in) {
  NodeEditor editor(page);
  std::size_t erased = 0;
  for (std::size_t slot = in.varint();; slot += in.varint()) {
    std::size_t left = in.varint();
    if (left == 0) return;
    PackedTid removed = in.varint();
    PostingBuilder kept;
    for (PostingReader reader(Leaf(page).entry(slot - erased).tids); reader.next();) {
      if (left == 0 || reader.tid() != removed) {
        kept.append(reader.tid());
      } else if (--left > 0) {
        removed += in.varint();
      }
    }
    SW_CHECK(left == 0);
    if (kept.empty()) {
      editor.erase(slot - erased++);
    } else {
      editor.shrink_list(slot - erased, kept.bytes());
    }
  }
}

void InsertChild::encode(OpWriter& out) const {
  out.varint(slot);
  out.sized(entry.separator.key);
  out.varint(entry.separator.tid);
  out.fixed(entry.child);
}

void InsertChild::redo(char* page, ByteReader& in) {
  const std::size_t slot = in.varint();
  const InnerEntry entry{{in.sized(), in.varint()}, in.fixed<PageNo>()};
  NodeEditor(page).insert(slot, entry);
}

void RemoveChild::encode(OpWriter& out) const { out.varint(index); }

void RemoveChild::redo(char* page, ByteReader& in) {
  const std::size_t index = in.varint();
  NodeEditor editor(page);
  if (index == 0) editor.header().link = Inner(page).child(1);
  editor.erase(index == 0 ? 0 : index - 1);
}

void register_page_ops(RedoRegistry& registry) {
  registry.add<SetNode, ResetNode, SetMeta, InsertEntry, InsertIntoList, RemoveTids, InsertChild,
               RemoveChild>();
}

}  // namespace sw::tree
