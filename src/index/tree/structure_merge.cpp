#include <vector>

#include "index/tree/leaf_builder.h"
#include "index/tree/page_ops.h"
#include "index/tree/structure.h"

namespace sw::tree {
namespace {

// Leaves room, so that a merged leaf does not soon split again.
constexpr std::size_t kMaxMergedBytes = kNodeCapacity * 70 / 100;

bool build_merged(const Leaf& left, const Leaf& right, PageBuffer& to) {
  if (left.used_bytes() + right.used_bytes() > kNodeCapacity) return false;
  std::string prefix = longest_prefix(left, 0, left.count());
  prefix.resize(common_prefix_bytes(prefix, longest_prefix(right, 0, right.count())));
  LeafBuilder builder(to.bytes, prefix, kMaxMergedBytes);
  const bool fits = builder.add_all(left, 0, left.count(), Duplicates::kKeep) &&
                    builder.add_all(right, 0, right.count(), Duplicates::kKeep);
  builder.finish();
  return fits;
}

}  // namespace

void Structure::reclaim(Position position) {
  pages_.forget_last_leaf();
  const Path path = pages_.path_to(position);
  if (path.size() == 1) return;
  const PageNo parent = path[path.size() - 2].page;
  const std::size_t index = path.back().index;
  if (try_unlink(path) || (index > 0 && try_merge(parent, index - 1)) || try_merge(parent, index)) {
    pull_root_up();
  }
}

// Frees an empty leaf, with the ancestors that lead to nothing else.
bool Structure::try_unlink(const Path& path) {
  std::size_t top = path.size() - 1;
  while (top > 0 && Node(pages_.read(path[top - 1].page).data()).count() == 0) --top;
  if (top == 0) return false;

  WriteGuard parent = pages_.write(path[top - 1].page);
  std::vector<WriteGuard> chain;
  for (std::size_t depth = top; depth < path.size(); ++depth) {
    chain.push_back(pages_.write(path[depth].page));
  }
  if (Node(chain.back().data()).count() > 0) return false;

  PageChanges changes(pages_.pool());
  changes.add(parent, RemoveChild{path[top].index});
  free_and_apply(changes, chain);
  return true;
}

bool Structure::try_merge(PageNo parent_page, std::size_t left_index) {
  WriteGuard parent = pages_.write(parent_page);
  const Inner node(parent.data());
  if (left_index == node.count()) return false;
  WriteGuard left = pages_.write(node.child(left_index));
  WriteGuard right = pages_.write(node.child(left_index + 1));
  PageBuffer merged;
  if (!build_merged(Leaf(left.data()), Leaf(right.data()), merged)) return false;

  PageChanges changes(pages_.pool());
  changes.add(parent, RemoveChild{left_index + 1});
  changes.add(left, SetNode{merged.bytes});
  free_and_apply(changes, {&right, 1});
  return true;
}

// While the root has only one child, it takes that child's place.
void Structure::pull_root_up() {
  for (;;) {
    WriteGuard root = pages_.write(kRootPage);
    const Inner node(root.data());
    if (node.is_leaf() || node.count() > 0) return;
    WriteGuard child = pages_.write(node.child(0));
    PageChanges changes(pages_.pool());
    changes.add(root, SetNode{child.data()});
    free_and_apply(changes, {&child, 1});
  }
}

// The pages can be reused at once: a search trusts a pointer only while its source is unchanged.
void Structure::free_and_apply(PageChanges& changes, std::span<WriteGuard> pages) const {
  WriteGuard meta_page = pages_.write(kMetaPage);
  Meta meta = Meta::read(meta_page.data());
  for (WriteGuard& page : pages) {
    changes.add(page, ResetNode{.level = kFreeLevel, .link = meta.first_free});
    meta.first_free = page.page_no();
  }
  changes.add(meta_page, SetMeta{meta});
  changes.apply();
}

}  // namespace sw::tree
