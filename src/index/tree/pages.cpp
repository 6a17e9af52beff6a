#include "index/tree/pages.h"

#include <optional>
#include <type_traits>

#include "base/injection.h"
#include "base/prefetch.h"
#include "index/tree/page_ops.h"

namespace sw::tree {
namespace {

constexpr int kAnyLevel = -1;

void clear_fences(Fences* fences) {
  if (fences == nullptr) return;
  fences->lower.clear();
  fences->upper.clear();
}

// A leaf is seldom in the cache. This asks at once for its prefix and for the slots of one that is
// full of short keys, where a search would wait for each in turn.
[[gnu::always_inline]] inline void prefetch_leaf(const char* page) {
  if (page == nullptr) return;
  __builtin_prefetch(page + kPageBytes - 1);
  prefetch(page, kPageBytes / 4);
}

PageNo choose_child(const Inner& node, const Search& search) {
  const std::size_t index = node.find_child(search.position, search.side);
  if (search.fences != nullptr) node.narrow(*search.fences, index);
  return node.child(index);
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
  clear_fences(search.fences);
  std::optional<OptimisticRead> parent = pool().peek(file(), kRootPage);
  if (!parent) return {};
  PageNo page = kRootPage;
  int level = Node(parent->data()).level();
  for (; level > 0; --level) {
    const Inner node(parent->data());
    if (!node.is_in_tree() || node.level() != level) return {};
    page = choose_child(node, search);
    if (!parent->is_valid()) return {};
    if (level == 1) continue;
    const std::optional<OptimisticRead> child = pool().peek(file(), page);
    if (!child || !parent->is_valid()) return {};
    parent = child;
  }

  // Whatever splits, merges or frees the leaf also changes its parent while holding the leaf.
  injection_point("btree.descend.before_leaf_latch");
  prefetch_leaf(pool().address_of(file(), page));
  Guard leaf = latch<Guard>(page, search.access);
  if (page != kRootPage && !parent->is_valid()) return {};
  const Node node(leaf.data());
  if (!node.is_in_tree() || !node.is_leaf()) return {};
  // Usually the entry that was added last, and in a packed leaf the highest.
  __builtin_prefetch(leaf.data() + node.header().entries_offset);
  return leaf;
}

template <typename Guard>
Guard Pages::descend_with_latches(const Search& search) const {
  injection_point("btree.descend.with_latches");
  clear_fences(search.fences);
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
    const PageNo page = choose_child(node, search);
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

Path Pages::path_to(Position position, Fences* fences) const {
  clear_fences(fences);
  Path path{{kRootPage, 0}};
  for (int level = kAnyLevel; level != 0;) {
    const ReadGuard page = read(path.back().page);
    expect_node(page.data(), page.page_no(), level);
    const Inner node(page.data());
    if (node.is_leaf()) break;
    const std::size_t index = node.find_child(position, Side::kAt);
    if (fences != nullptr) node.narrow(*fences, index);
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
