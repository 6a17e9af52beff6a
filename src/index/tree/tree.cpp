#include "index/tree/tree.h"

#include <vector>

#include "base/injection.h"
#include "index/tree/leaf.h"
#include "index/tree/page_ops.h"
#include "index/tree/structure.h"

namespace sw::tree {
namespace {

constexpr std::size_t kSparseLeafBytes = kNodeCapacity * 35 / 100;

void collect_dead(const Leaf& leaf, const DeadTids& dead, std::vector<SlotTid>& found) {
  found.clear();
  for (std::size_t slot = 0; slot < leaf.count(); ++slot) {
    for (PostingReader reader(leaf.entry(slot).tids); reader.next();) {
      if (dead.contains(Tid::unpack(reader.tid()))) found.push_back({slot, reader.tid()});
    }
  }
}

}  // namespace

bool Tree::contains(Bytes key, Tid tid) const {
  const Position wanted{key, tid.pack()};
  return Leaf(pages_.read_leaf({wanted}).data()).find(wanted).has_value();
}

void Tree::erase(Bytes key, Tid tid) {
  const Position entry{key, tid.pack()};
  WriteGuard page = pages_.write_leaf({entry});
  if (const std::optional<std::size_t> slot = Leaf(page.data()).find(entry)) {
    const SlotTid found{*slot, entry.tid};
    log_and_apply(pages_.pool(), page, RemoveTids{{&found, 1}});
  }
}

// Goes through the leaves in key order, so no split can move an entry behind it.
void Tree::remove(const DeadTids& dead, const Interrupt& interrupt) {
  OwnedPosition position;
  Fence upper;
  ReadAheadGauge gauge;
  std::vector<SlotTid> found;
  for (;;) {
    interrupt.check();
    WriteGuard page =
        pages_.write_leaf({position.get(), Side::kAt, {.upper = &upper}, gauge.access()});
    gauge.saw(page.page_no());
    collect_dead(Leaf(page.data()), dead, found);
    if (!found.empty()) log_and_apply(pages_.pool(), page, RemoveTids{found});
    const bool is_sparse = Node(page.data()).used_bytes() < kSparseLeafBytes;
    page.release();

    injection_point("btree.remove.after_leaf");
    if (is_sparse) Structure(pages_, structure_latch_).reclaim(position.get());
    if (!upper.exists()) return;
    position.assign(upper.get());
  }
}

void Tree::configure(std::string name, TreeOptions options) {
  pages_.rename(std::move(name));
  options_.store(options);
}

}  // namespace sw::tree
