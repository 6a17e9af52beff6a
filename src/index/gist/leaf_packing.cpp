#include "index/gist/leaf_packing.h"

#include <algorithm>
#include <span>
#include <vector>

#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

// Requires: the entries have one key.
void append_merged(std::span<const Entry> entries, std::vector<PackedTid>& tids, std::string& out) {
  tids.clear();
  for (const Entry entry : entries) {
    for (tree::PostingReader reader(entry.payload); reader.next();) tids.push_back(reader.tid());
  }
  if (!std::ranges::is_sorted(tids)) std::ranges::sort(tids);

  tree::PostingBuilder list;
  for (std::size_t i = 0; i < tids.size(); ++i) {
    list.append(tids[i]);
    if (!list.is_full() && i + 1 < tids.size()) continue;
    Entry{entries.front().key, list.bytes()}.append_to(out);
    list.clear();
  }
}

}  // namespace

std::string merge_duplicates(Entries entries) {
  std::vector<Entry> sorted;
  for (const Entry entry : entries) sorted.push_back(entry);
  std::ranges::stable_sort(sorted, [](Entry a, Entry b) { return compare_keys(a.key, b.key) < 0; });

  std::string merged;
  std::vector<PackedTid> tids;
  for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    while (end < sorted.size() && same_keys(sorted[end].key, sorted[begin].key)) ++end;
    append_merged(std::span(sorted).subspan(begin, end - begin), tids, merged);
  }
  // Lists that are cut in other places can take a few bytes more.
  return merged.size() < entries.bytes().size() ? merged : std::string(entries.bytes());
}

}  // namespace sw::gist
