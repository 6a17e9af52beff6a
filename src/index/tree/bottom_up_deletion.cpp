#include "index/tree/bottom_up_deletion.h"

#include <algorithm>
#include <span>

namespace sw::tree {
namespace {

constexpr std::size_t kMaxHeapPages = 48;
constexpr std::size_t kMaxFruitlessHeapPages = 6;
// A heap page is given up after this many live rows running.
constexpr std::size_t kMaxLiveRowsRunning = 16;

struct Suspect {
  SlotTid entry;
  // How likely it is to be dead: an earlier TID of a key with few is probably an earlier version.
  int weight;
};

struct SuspectPage {
  std::span<const Suspect> suspects;
  int weight;
};

// The TIDs of the keys that occur more than once, counting the incoming one.
std::vector<Suspect> find_suspects(const Leaf& leaf, Bytes incoming_key) {
  std::vector<Suspect> suspects;
  for (std::size_t slot = 0; slot < leaf.count();) {
    const std::size_t first = suspects.size();
    const bool is_incoming = leaf.has_key(slot, incoming_key);
    const Bytes suffix = leaf.entry(slot).suffix;
    for (; slot < leaf.count() && leaf.entry(slot).suffix == suffix; ++slot) {
      for (PostingReader reader(leaf.entry(slot).tids); reader.next();) {
        suspects.push_back({{slot, reader.tid()}, 4});
      }
    }
    if (is_incoming) continue;
    if (suspects.size() == first + 1) {
      suspects.pop_back();
    } else {
      suspects.back().weight = 1;
    }
  }
  return suspects;
}

// The most promising first.
std::vector<SuspectPage> group_by_heap_page(std::vector<Suspect>& suspects) {
  const auto tid_of = [](const Suspect& suspect) { return Tid::unpack(suspect.entry.tid); };
  std::ranges::sort(suspects, {}, [](const Suspect& suspect) { return suspect.entry.tid; });
  std::vector<SuspectPage> pages;
  for (std::size_t begin = 0, end = 0; begin < suspects.size(); begin = end) {
    int weight = 0;
    while (end < suspects.size() && tid_of(suspects[end]).page == tid_of(suspects[begin]).page) {
      weight += suspects[end++].weight;
    }
    pages.push_back({std::span(suspects).subspan(begin, end - begin), weight});
  }
  std::ranges::stable_sort(pages, std::greater(), &SuspectPage::weight);
  if (pages.size() > kMaxHeapPages) pages.resize(kMaxHeapPages);
  return pages;
}

}  // namespace

std::vector<SlotTid> find_dead_versions(const Leaf& leaf, Bytes incoming_key, InsertHints& hints) {
  std::vector<Suspect> suspects = find_suspects(leaf, incoming_key);
  std::vector<SlotTid> dead;
  std::size_t fruitless_pages = 0;
  for (const SuspectPage& page : group_by_heap_page(suspects)) {
    const std::size_t found_before = dead.size();
    std::size_t live_running = 0;
    for (const Suspect& suspect : page.suspects) {
      if (hints.is_dead(Tid::unpack(suspect.entry.tid))) {
        dead.push_back(suspect.entry);
        live_running = 0;
      } else if (++live_running == kMaxLiveRowsRunning) {
        break;
      }
    }
    if (dead.size() == found_before && ++fruitless_pages == kMaxFruitlessHeapPages) break;
  }
  std::ranges::sort(dead);
  return dead;
}

}  // namespace sw::tree
