#include "index/gist/gist_index.h"
#include "index/gist/structure.h"
#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

bool has_whole_entries(const Node& node) {
  try {
    for (ByteReader in(node.entries().bytes()); !in.at_end();) {
      in.sized();
      if (in.sized().size() < (node.is_leaf() ? 1 : sizeof(PageNo) + 2)) return false;
    }
  } catch (const SqlError&) {
    return false;
  }
  return true;
}

void count_leaf(const Node& leaf, FunctionRef<bool(Tid)> is_dead, IndexStatistics& statistics) {
  ++statistics.leaf_pages;
  statistics.leaf_bytes_used += kEntriesOffset + leaf.used_bytes();
  for (const Entry entry : leaf.entries()) {
    std::uint64_t tids = 0;
    for (tree::PostingReader reader(entry.payload); reader.next(); ++tids) {
      if (is_dead(Tid::unpack(reader.tid()))) ++statistics.dead_entries;
    }
    statistics.entries += tids;
    if (tids > 1) ++statistics.posting_lists;
  }
}

}  // namespace

IndexStatistics GistIndex::check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) {
  IndexStatistics statistics;
  const Visitors::Visit visit(pages_.visitors());
  pages_.walk([](const Downlink&) { return true; },
              [&](Trail trail, const Node& copy) {
                interrupt.check();
                if (!has_whole_entries(copy))
                  throw pages_.damaged(trail.back(), "has a broken entry");
                if (trail.size() == 1) statistics.levels = copy.level() + 1;
                if (trail.size() > 1) check_downlink(trail);
                if (copy.is_leaf() && copy.header().is_free == 0)
                  count_leaf(copy, is_dead, statistics);
              });
  statistics.free_pages = Structure(pages_, columns_, structure_latch_).count_free_pages();
  statistics.pages = pages_.file().page_count();
  return statistics;
}

// Compares the last two nodes of the trail as they are now, unless they have since been parted.
void GistIndex::check_downlink(Trail trail) const {
  const PageNo page = trail.back();
  const ReadGuard parent_page = pages_.read_node(trail[trail.size() - 2]);
  const Node parent(parent_page.data());
  const std::optional<Entry> downlink = find_downlink(parent, page);
  if (!downlink) return;

  const ReadGuard child_page = pages_.read_node(page, parent.level() - 1);
  const Node child(child_page.data());
  if (child.header().is_free != 0) throw pages_.damaged(page, "is both free and in use");
  if (child.continuation(parent.header().last_child_split) != kNoPage) {
    throw pages_.damaged(page, "has a split that its parent does not know");
  }
  if (child.used_bytes() == 0) {
    if (!child.is_leaf()) throw pages_.damaged(page, "has no children");
    return;
  }
  if (!columns_.includes(Downlink::read(*downlink),
                         columns_.cover_of(child.entries(), child.level()))) {
    throw pages_.damaged(page, "has an entry that its parent does not cover");
  }
}

}  // namespace sw::gist
