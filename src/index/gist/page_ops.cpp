#include "index/gist/page_ops.h"

#include <cstdint>
#include <cstring>

#include "base/check.h"
#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

template <typename Struct>
Bytes bytes_of(const Struct& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

void SetNode::encode(OpWriter& out) const {
  out.bytes(bytes_of(header));
  out.sized(entries);
}

void SetNode::redo(char* page, ByteReader& in) {
  const auto header = in.fixed<NodeHeader>();
  const Bytes entries = in.sized();
  SW_CHECK(entries.size() <= kNodeCapacity);
  Node::write(page, header, entries);
}

void SetMeta::encode(OpWriter& out) const { out.bytes(bytes_of(meta)); }

void SetMeta::redo(char* page, ByteReader& in) { in.fixed<Meta>().write(page); }

void Splice::encode(OpWriter& out) const {
  out.varint(offset);
  out.varint(removed_bytes);
  out.sized(added);
}

void Splice::redo(char* page, ByteReader& in) {
  const std::size_t offset = in.varint();
  const std::size_t kept_from = offset + in.varint();
  const Bytes added = in.sized();
  NodeHeader header = Node(page).header();
  SW_CHECK(kept_from <= header.used_bytes);
  const std::size_t kept_bytes = header.used_bytes - kept_from;
  const std::size_t used_bytes = offset + added.size() + kept_bytes;
  SW_CHECK(used_bytes <= kNodeCapacity);

  char* entries = page + kEntriesOffset;
  std::memmove(entries + offset + added.size(), entries + kept_from, kept_bytes);
  put_bytes(entries + offset, added);
  header.used_bytes = static_cast<std::uint16_t>(used_bytes);
  store(page + kPageHeaderBytes, header);
}

void NoteChildSplit::encode(OpWriter& out) const { out.varint(number); }

void NoteChildSplit::redo(char* page, ByteReader& in) {
  NodeHeader header = Node(page).header();
  header.last_child_split = in.varint();
  store(page + kPageHeaderBytes, header);
}

// The count, and then each ordinal's distance from the last.
void RemoveTids::encode(OpWriter& out) const {
  out.varint(ordinals.size());
  std::size_t last = 0;
  for (const std::size_t ordinal : ordinals) {
    out.varint(ordinal - last);
    last = ordinal;
  }
}

void RemoveTids::redo(char* page, ByteReader& in) {
  std::size_t left = in.varint();
  std::size_t removed = left > 0 ? in.varint() : SIZE_MAX;
  std::size_t ordinal = 0;
  const Node leaf(page);
  PageBuffer kept;
  char* kept_end = kept.bytes;
  for (const Entry entry : leaf.entries()) {
    tree::PostingBuilder tids;
    for (tree::PostingReader reader(entry.payload); reader.next(); ++ordinal) {
      if (ordinal != removed) {
        tids.append(reader.tid());
      } else if (--left > 0) {
        removed += in.varint();
      }
    }
    if (!tids.empty()) kept_end = Entry{entry.key, tids.bytes()}.write(kept_end);
  }
  SW_CHECK(left == 0);
  Node::write(page, leaf.header(), Bytes(kept.bytes, kept_end));
}

void register_page_ops(RedoRegistry& registry) {
  registry.add<SetNode, SetMeta, Splice, NoteChildSplit, RemoveTids>();
}

}  // namespace sw::gist
