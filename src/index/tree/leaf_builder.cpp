#include "index/tree/leaf_builder.h"

#include "index/tree/node_editor.h"

namespace sw::tree {

LeafBuilder::LeafBuilder(char* page, Bytes prefix, std::size_t limit_bytes)
    : page_(page),
      prefix_bytes_(prefix.size()),
      limit_bytes_(limit_bytes),
      offset_(kPageBytes - prefix.size()) {
  NodeEditor::format_leaf(page, prefix);
}

bool LeafBuilder::add_all(const Leaf& from, std::size_t begin, std::size_t end,
                          Duplicates duplicates) {
  PageBuffer key;
  char* const suffix_at = put_bytes(key.bytes, from.prefix());
  PostingBuilder merged;
  for (std::size_t slot = begin; slot < end;) {
    LeafEntry entry = from.entry(slot++);
    const auto repeats = [&] {
      return slot < end && same_keys(from.entry(slot).suffix, entry.suffix);
    };
    if (duplicates == Duplicates::kMerge && repeats()) {
      merged.clear();
      merged.try_append_all(entry.tids);
      while (repeats() && merged.try_append_all(from.entry(slot).tids)) ++slot;
      entry.tids = merged.bytes();
    }
    if (!add(Bytes(key.bytes, put_bytes(suffix_at, entry.suffix)), entry.tids)) return false;
  }
  return true;
}

void LeafBuilder::finish() {
  NodeEditor editor(page_);
  editor.header().count = static_cast<std::uint16_t>(count_);
  editor.header().entries_offset = static_cast<std::uint16_t>(offset_);
}

std::string longest_prefix(const Leaf& leaf, std::size_t begin, std::size_t end) {
  if (begin == end) return {};
  const Bytes first = leaf.entry(begin).suffix;
  const std::size_t common = common_prefix_bytes(first, leaf.entry(end - 1).suffix);
  return std::string(leaf.prefix()).append(first.substr(0, common));
}

}  // namespace sw::tree
