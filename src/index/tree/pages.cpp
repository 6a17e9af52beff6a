#include "index/tree/pages.h"

#include <optional>
#include <type_traits>

#include "base/injection.h"
#include "base/prefetch.h"
#include "index/tree/page_ops.h"

namespace sw::tree {
namespace {

constexpr int kAnyLevel = -1;

// A leaf is seldom in the cache. This asks at once for its prefix and for the slots of one that is
// full of short keys, where a search would wait for each in turn.
[[gnu::always_inline]] inline void prefetch_leaf(const char* page) {
  if (page == nullptr) return;
  prefetch(page + kPageBytes - 1);
  prefetch(page, kPageBytes / 4);
}

// Asks for the entries that a search of the leaf will begin with, and returns its likely slot.
[[gnu::always_inline]] inline std::optional<std::size_t> prefetch_probes(
    const Node& leaf, std::optional<double> place) {
  if (!place) {
    leaf.prefetch_entry(leaf.count() - 1);
    return std::nullopt;
  }
  const std::size_t slot = static_cast<int>(*place * leaf.header().count);
  leaf.prefetch_entry(slot);
  leaf.prefetch_entry(slot - kNearbySlots);
  leaf.prefetch_entry(slot + kNearbySlots);
  return slot;
}

// Returns its index.
std::size_t choose_child(const Inner& node, const Search& search) {
  const std::size_t index = node.find_child(search.position, search.side);
  node.narrow(search.fences, index);
  return index;
}

}  // namespace

Pages::Pages(BufferPool& pool, std::shared_ptr<DataFile> data_file, std::string name)
    : IndexFile(pool, std::move(data_file), std::move(name)) {
  if (file().page_count() > kRootPage) return;
  WriteGuard meta = file().page_count() == 0 ? pool.extend(file()) : write(kMetaPage);
  WriteGuard root = pool.extend(file());
  PageChanges changes(pool);
  changes.add(meta, SetMeta{});
  changes.add(root, ResetNode{.level = 0, .link = kNoPage});
  changes.apply();
}

template <typename Guard>
Guard Pages::latch(PageNo page, Access access) const {
  if constexpr (std::is_same_v<Guard, ReadGuard>) {
    return pool().read(file(), page, access);
  } else {
    return pool().write(file(), page, access);
  }
}

// Returns an empty guard if anything on the way is changing, missing from the pool or unexpected.
template <typename Guard>
Guard Pages::descend_optimistically(const Search& search) const {
  search.fences.clear();
  std::optional<OptimisticRead> parent = pool().peek(file(), kRootPage);
  if (!parent) return {};
  PageNo page = kRootPage;
  std::size_t index = 0;
  int level = Node(parent->data()).level();
  for (; level > 0; --level) {
    const Inner node(parent->data());
    if (!node.is_in_tree() || node.level() != level) return {};
    index = choose_child(node, search);
    page = node.child(index);
    if (!parent->is_valid()) return {};
    if (level == 1) continue;
    const std::optional<OptimisticRead> child = pool().peek(file(), page);
    if (!child || !parent->is_valid()) return {};
    parent = child;
  }

  // Whatever splits, merges or frees the leaf also changes its parent while holding the leaf.
  injection_point("btree.descend.before_leaf_latch");
  prefetch_leaf(pool().address_of(file(), page));
  const std::optional<double> place =
      Inner(parent->data()).guess_place_in_child(index, search.position.key);
  Guard leaf = latch<Guard>(page, search.access);
  if (page != kRootPage && !parent->is_valid()) return {};
  const Node node(leaf.data());
  if (!node.is_in_tree() || !node.is_leaf()) return {};
  const std::optional<std::size_t> slot = prefetch_probes(node, place);
  if (search.likely_slot != nullptr) *search.likely_slot = slot;
  // A new entry goes just below the others.
  if (std::is_same_v<Guard, WriteGuard>) prefetch(leaf.data() + node.header().entries_offset - 1);
  return leaf;
}

template <typename Guard>
Guard Pages::descend_with_latches(const Search& search) const {
  injection_point("btree.descend.with_latches");
  search.fences.clear();
  ReadGuard parent = read(kRootPage);
  expect_node(parent.data(), kRootPage, kAnyLevel);
  while (Node(parent.data()).is_leaf()) {
    parent.release();
    if (Guard root = latch<Guard>(kRootPage, Access::kRandom); Node(root.data()).is_leaf()) {
      return root;
    }
    parent = read(kRootPage);
  }

  for (;;) {
    const Inner node(parent.data());
    const PageNo page = node.child(choose_child(node, search));
    if (page == parent.page_no()) throw damaged(page, "is its own child");
    if (node.level() == 1) {
      Guard leaf = latch<Guard>(page, search.access);
      expect_node(leaf.data(), page, 0);
      return leaf;
    }
    ReadGuard child = read(page);
    expect_node(child.data(), page, node.level() - 1);
    parent = std::move(child);
  }
}

ReadGuard Pages::read_leaf(const Search& search) const {
  if (auto leaf = descend_optimistically<ReadGuard>(search)) return leaf;
  return descend_with_latches<ReadGuard>(search);
}

WriteGuard Pages::write_leaf(const Search& search) const {
  if (auto leaf = descend_optimistically<WriteGuard>(search)) return leaf;
  return descend_with_latches<WriteGuard>(search);
}

WriteGuard Pages::write_if_leaf(PageNo page) const {
  WriteGuard guard = pool().write_if_present(file(), page);
  if (!guard) return {};
  const Node node(guard.data());
  if (!node.is_in_tree() || !node.is_leaf()) return {};
  return guard;
}

WriteGuard Pages::write_last_leaf() const {
  const PageNo page = last_leaf_;
  if (page == kNoPage) return {};
  injection_point("btree.last_leaf.before_latch");
  WriteGuard guard = write(page);
  // From here on nobody can split or free it, and whoever did so earlier forgot it first.
  if (last_leaf_ != page) return {};
  return guard;
}

Path Pages::path_to(Position position, WantedFences fences) const {
  fences.clear();
  Path path{{kRootPage, 0}};
  for (int level = kAnyLevel; level != 0;) {
    const ReadGuard page = read(path.back().page);
    expect_node(page.data(), page.page_no(), level);
    const Inner node(page.data());
    if (node.is_leaf()) break;
    const std::size_t index = node.find_child(position, Side::kAt);
    node.narrow(fences, index);
    path.push_back({node.child(index), index});
    level = node.level() - 1;
  }
  return path;
}

void Pages::expect_node(const char* data, PageNo page, int level) const {
  const Node node(data);
  if (page_kind(data) == PageKind::kBTree && data[kPageVersionOffset] != kLayoutVersion) {
    throw damaged(page, fmt::format("has the unknown B-tree layout version {}",
                                    static_cast<int>(data[kPageVersionOffset])));
  }
  if (!node.is_in_tree()) throw damaged(page, "is not a node of the tree");
  if (level != kAnyLevel && node.level() != level) throw damaged(page, "is at the wrong level");
}

}  // namespace sw::tree
