#include "index/gist/split.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "base/check.h"
#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

struct PlacedEntry {
  std::string position;
  PackedTid first_tid = 0;
  Entry entry;

  bool operator<(const PlacedEntry& other) const {
    const int order = compare_keys(position, other.position);
    return order != 0 ? order < 0 : first_tid < other.first_tid;
  }
};

std::vector<PlacedEntry> place_entries(const Columns& columns, Entries entries, int level,
                                       Bytes whole) {
  std::vector<PlacedEntry> placed;
  for (const Entry entry : entries) {
    if (level == 0) {
      const std::string cover = columns.cover_of({&entry.key, 1});
      placed.push_back(
          {columns.split_position(cover, whole), tree::first_tid(entry.payload), entry});
    } else {
      placed.push_back(
          {columns.split_position(entry.key, whole), Downlink::read(entry).tids.first, entry});
    }
  }
  std::sort(placed.begin(), placed.end());
  return placed;
}

// The number of entries before the cut, which falls within `leeway` bytes of `target` if it can. It
// prefers neighbours that differ early: in their first column, or at least in their keys.
std::size_t choose_cut(std::span<const PlacedEntry> placed, std::size_t target,
                       std::size_t leeway) {
  std::size_t best = 0;
  std::tuple<std::size_t, std::size_t, std::size_t> best_flaws;
  std::size_t left_bytes = 0;
  for (std::size_t cut = 1; cut < placed.size(); ++cut) {
    left_bytes += placed[cut - 1].entry.stored_bytes();
    const std::size_t miss = std::max(left_bytes, target) - std::min(left_bytes, target);
    const std::size_t shared = common_prefix_bytes(placed[cut - 1].position, placed[cut].position);
    const std::tuple flaws(std::max(miss, leeway), shared, miss);
    if (best == 0 || flaws < best_flaws) {
      best = cut;
      best_flaws = flaws;
    }
  }
  return best;
}

}  // namespace

std::array<Half, 2> split_entries(const Columns& columns, Entries entries, int level,
                                  const Cover& incoming, int fillfactor) {
  const Cover existing = columns.cover_of(entries, level);
  const std::string whole = columns.union_of(std::array<Bytes, 2>{existing.keys, incoming.keys});
  const std::vector<PlacedEntry> placed = place_entries(columns, entries, level, whole);
  SW_CHECK(placed.size() >= 2);

  const std::size_t total = entries.bytes().size();
  const bool is_appending =
      placed.back() <
      PlacedEntry{columns.split_position(incoming.keys, whole), incoming.tids.first};
  const std::size_t cut =
      is_appending ? choose_cut(placed, total * static_cast<std::size_t>(fillfactor) / 100, 0)
                   : choose_cut(placed, total / 2, total / 10);

  std::array<Half, 2> halves;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    placed[i].entry.append_to(halves[i < cut ? 0 : 1].entries);
  }
  for (Half& half : halves) half.cover = columns.cover_of(Entries(half.entries), level);
  return halves;
}

}  // namespace sw::gist
