// Verifies a tree while it is in use. Splits wait only while the inner nodes and the free list are
// read; the leaves are then checked one at a time.
#include <algorithm>
#include <optional>
#include <vector>

#include "index/tree/leaf.h"
#include "index/tree/tree.h"

namespace sw::tree {
namespace {

// The size of the leaf entry at the front of `bytes`, read without trusting them.
std::optional<std::size_t> measure_leaf_entry(Bytes bytes, std::size_t prefix_bytes) {
  try {
    ByteReader in(bytes);
    const std::size_t code = in.varint();
    if (prefix_bytes + in.bytes(code >> 1).size() > kMaxKeyBytes) return std::nullopt;
    if ((code & 1) == 0) {
      in.varint();
    } else {
      const std::size_t list_bytes = in.fixed<std::uint16_t>();
      if (list_bytes == 0 || list_bytes > kMaxListBytes) return std::nullopt;
      for (ByteReader list(in.bytes(list_bytes)); !list.at_end();) list.varint();
    }
    return bytes.size() - in.rest().size();
  } catch (const SqlError&) {
    return std::nullopt;
  }
}

class Checker {
 public:
  Checker(const Pages& pages, const Interrupt& interrupt) : pages_(pages), interrupt_(interrupt) {}

  // Requires: the structure latch.
  void check_structure() {
    const Meta meta = read_meta();
    statistics_.pages = pages_.file().page_count();
    statistics_.free_pages = statistics_.pages - meta.first_unused;
    seen_.assign(meta.first_unused, false);
    claim(kMetaPage);
    statistics_.levels = Node(pages_.read(kRootPage).data()).level() + 1;
    check_subtree(kRootPage, statistics_.levels - 1, {}, {key_after_all()});

    for (PageNo page = meta.first_free; page != kNoPage; ++statistics_.free_pages) {
      interrupt_.check();
      claim(page);
      const NodeHeader header = Node(pages_.read(page).data()).header();
      expect(header.level == kFreeLevel, page, "is on the free list but in use");
      page = header.link;
    }
    const auto lost = std::find(seen_.begin(), seen_.end(), false);
    expect(lost == seen_.end(), static_cast<PageNo>(lost - seen_.begin()), "is unreachable");
  }

  // Entries before `counted_up_to` were counted in another leaf, before a merge.
  void check_leaf(const ReadGuard& page, const Fences& fences, Position counted_up_to,
                  FunctionRef<bool(Tid)> is_dead) {
    check_layout(page.data(), page.page_no());
    const Leaf leaf(page.data());
    ++statistics_.leaf_pages;
    statistics_.leaf_bytes_used += kSlotsOffset + leaf.used_bytes();

    OwnedPosition lowest;
    if (fences.lower.exists()) lowest.assign(fences.lower.get());
    const Position upper = fences.upper.exists() ? fences.upper.get() : Position{key_after_all()};
    for (std::size_t slot = 0; slot < leaf.count(); ++slot) {
      const std::string key = leaf.key(slot);
      const LeafEntry entry = leaf.entry(slot);
      if (entry.is_list()) ++statistics_.posting_lists;
      for (PostingReader reader(entry.tids); reader.next();) {
        const Position position{key, reader.tid()};
        expect(!(position < lowest.get()) && position < upper, page.page_no(),
               "has entries out of order");
        lowest.assign(position.next());
        if (position < counted_up_to) continue;
        ++statistics_.entries;
        if (is_dead(Tid::unpack(reader.tid()))) ++statistics_.dead_entries;
      }
    }
  }

  const IndexStatistics& statistics() const { return statistics_; }

 private:
  void expect(bool holds, PageNo page, std::string_view problem) const {
    if (!holds) throw pages_.damaged(page, problem);
  }

  Meta read_meta() const {
    const ReadGuard page = pages_.read(kMetaPage);
    const Meta meta = Meta::read(page.data());
    expect(page_kind(page.data()) == PageKind::kBTreeMeta &&
               meta.first_unused <= pages_.file().page_count(),
           kMetaPage, "is not a valid meta page");
    return meta;
  }

  void claim(PageNo page) {
    expect(page < seen_.size(), page, "lies beyond the end of the tree");
    expect(!seen_[page], page, "is reachable in two ways");
    seen_[page] = true;
  }

  void check_subtree(PageNo page, int level, Position lower, Position upper) {
    claim(page);
    if (level == 0) return;
    interrupt_.check();
    const std::string copy(pages_.read(page).data(), kPageBytes);
    const Inner node(copy.data());
    expect(node.is_in_tree() && node.level() == level, page, "is at the wrong level");
    check_layout(copy.data(), page);
    for (std::size_t index = 0; index <= node.count(); ++index) {
      const Position next = index < node.count() ? node.entry(index).separator : upper;
      expect(lower < next, page, "has separators out of order");
      check_subtree(node.child(index), level - 1, lower, next);
      lower = next;
    }
  }

  // The entries lie within the page, and with the holes they add up to their area.
  void check_layout(const char* data, PageNo page) const {
    const Node node(data);
    const NodeHeader& header = node.header();
    expect(node.slots_end() <= header.entries_offset && header.prefix_bytes <= kMaxKeyBytes &&
               header.entries_offset + header.prefix_bytes <= static_cast<int>(kPageBytes),
           page, "has a malformed header");
    const std::size_t end = kPageBytes - header.prefix_bytes;
    std::size_t total = header.hole_bytes;
    for (std::size_t slot = 0; slot < node.count(); ++slot) {
      const std::size_t offset = node.offset_of(slot);
      expect(offset >= header.entries_offset && offset < end, page, "has a slot out of range");
      const std::optional<std::size_t> size =
          node.is_leaf() ? measure_leaf_entry(Bytes(data + offset, data + end), header.prefix_bytes)
                         : Inner(data).entry(slot).stored_bytes();
      expect(size.has_value(), page, "has a malformed entry");
      total += *size;
    }
    expect(total == end - header.entries_offset, page, "has a wrong count of free bytes");
  }

  const Pages& pages_;
  const Interrupt& interrupt_;
  std::vector<bool> seen_;
  IndexStatistics statistics_;
};

}  // namespace

IndexStatistics Tree::check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) {
  Checker checker(pages_, interrupt);
  std::unique_lock structure(structure_latch_);
  checker.check_structure();
  structure.unlock();

  OwnedPosition position;
  for (Fences fences;; position.assign(fences.upper.get())) {
    interrupt.check();
    // With the latch, the fences are exact.
    structure.lock();
    const ReadGuard page = pages_.read_leaf({.position = position.get(), .fences = fences.both()});
    structure.unlock();
    checker.check_leaf(page, fences, position.get(), is_dead);
    if (!fences.upper.exists()) return checker.statistics();
  }
}

}  // namespace sw::tree
