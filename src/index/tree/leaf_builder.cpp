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

[[gnu::flatten]] bool LeafBuilder::add_all(const Leaf& from, std::size_t begin, std::size_t end,
                                           Duplicates duplicates) {
  // A shorter prefix puts what it lost before each suffix, and a longer one takes from each.
  const std::size_t common = std::min(prefix_bytes_, from.prefix().size());
  const Bytes lost = from.prefix().substr(common);
  const std::size_t gained = prefix_bytes_ - common;
  PageBuffer longer;
  char* const after_lost = put_bytes(longer.bytes, lost);

  if (begin == end) return true;
  PostingBuilder merged;
  LeafEntry next = from.entry(begin);
  for (std::size_t slot = begin; slot < end;) {
    LeafEntry entry = next;
    const Bytes stored = from.stored(slot, entry);
    const auto next_repeats = [&] {
      if (++slot == end) return false;
      next = from.entry(slot);
      return duplicates == Duplicates::kMerge && same_keys(next.suffix, entry.suffix);
    };
    if (next_repeats()) {
      merged.clear();
      merged.try_append_all(entry.tids);
      while (merged.try_append_all(next.tids) && next_repeats()) {
      }
      entry.tids = merged.bytes();
    } else if (gained == 0 && lost.empty()) {
      if (!add_stored(stored)) return false;
      continue;
    }
    entry.suffix.remove_prefix(gained);
    if (!lost.empty()) entry.suffix = Bytes(longer.bytes, put_bytes(after_lost, entry.suffix));
    if (!add(entry)) return false;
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
