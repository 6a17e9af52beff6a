#include "base/injection.h"
#include "index/tree/leaf_builder.h"
#include "index/tree/node_editor.h"
#include "index/tree/page_ops.h"
#include "index/tree/split_point.h"
#include "index/tree/structure.h"

namespace sw::tree {
namespace {

void copy_leaf_part(const Leaf& leaf, std::size_t begin, std::size_t end, PageBuffer& to) {
  LeafBuilder builder(to.bytes, longest_prefix(leaf, begin, end));
  builder.add_all(leaf, begin, end, Duplicates::kKeep);
  builder.finish();
}

// Takes the separators from `begin` up to `end`, and the children around them.
void copy_inner_part(const Inner& node, std::size_t begin, std::size_t end, PageBuffer& to) {
  NodeEditor::format(to.bytes, node.level(), node.child(begin));
  NodeEditor editor(to.bytes);
  for (std::size_t slot = begin; slot < end; ++slot) editor.append(node.entry(slot));
}

}  // namespace

void Structure::split_for(Position incoming, int fillfactor) {
  pages_.forget_last_leaf();
  Fences fences;
  for (;;) {
    const Path path = pages_.path_to(incoming, fences.both());
    if (path.size() == 1) {
      if (Leaf(pages_.read(kRootPage).data()).can_hold(incoming.key, kSpareLeafBytes)) return;
      push_root_down();
    } else if (try_split_leaf(path, fences, incoming, fillfactor)) {
      if (!fences.upper.exists()) note_leaf_if_last(incoming);
      return;
    } else {
      split_inner(path, path.size() - 2);
    }
    injection_point("btree.split.after_making_room_above");
  }
}

void Structure::note_leaf_if_last(Position position) {
  Fence upper;
  const Path path = pages_.path_to(position, {.upper = &upper});
  if (!upper.exists()) pages_.note_last_leaf(path.back().page);
}

// Returns false if the parent has no room for the separator.
bool Structure::try_split_leaf(const Path& path, const Fences& fences, Position incoming,
                               int fillfactor) {
  WriteGuard parent = pages_.write(path[path.size() - 2].page);
  WriteGuard page = pages_.write(path.back().page);
  const Leaf leaf(page.data());
  if (leaf.can_hold(incoming.key, kSpareLeafBytes)) return true;

  const LeafSplit split = choose_leaf_split(leaf, fences, incoming, fillfactor);
  if (!Inner(parent.data()).has_room_for(split.separator.get())) return false;
  PageBuffer left;
  PageBuffer right;
  copy_leaf_part(leaf, 0, split.slot, left);
  copy_leaf_part(leaf, split.slot, leaf.count(), right);
  replace_with_halves(parent, page, path.back().index, left, split.separator.get(), right);
  return true;
}

// Splits the node, or else makes the room above it that this needs first.
void Structure::split_inner(const Path& path, std::size_t depth) {
  for (; depth > 0; --depth) {
    WriteGuard parent = pages_.write(path[depth - 1].page);
    WriteGuard page = pages_.write(path[depth].page);
    const Inner node(page.data());
    const std::size_t slot = choose_inner_split(node, path[depth + 1].index);
    const Position separator = node.entry(slot).separator;
    if (!Inner(parent.data()).has_room_for(separator)) continue;

    PageBuffer left;
    PageBuffer right;
    copy_inner_part(node, 0, slot, left);
    copy_inner_part(node, slot + 1, node.count(), right);
    replace_with_halves(parent, page, path[depth].index, left, separator, right);
    return;
  }
  push_root_down();
}

void Structure::replace_with_halves(WriteGuard& parent, WriteGuard& node, std::size_t index,
                                    const PageBuffer& left, Position separator,
                                    const PageBuffer& right) {
  NewPage added = allocate();
  PageChanges changes(pages_.pool());
  added.claim(changes);
  changes.add(parent, InsertChild{.slot = index, .entry = {separator, added.page.page_no()}});
  changes.add(node, SetNode{left.bytes});
  changes.add(added.page, SetNode{right.bytes});
  changes.apply();
}

// Moves the root's contents into its new, only child, which can then split like any other node.
void Structure::push_root_down() {
  WriteGuard root = pages_.write(kRootPage);
  NewPage added = allocate();
  PageChanges changes(pages_.pool());
  added.claim(changes);
  changes.add(added.page, SetNode{root.data()});
  changes.add(root,
              ResetNode{.level = Node(root.data()).level() + 1, .link = added.page.page_no()});
  changes.apply();
}

Structure::NewPage Structure::allocate() const {
  NewPage added{.meta = pages_.write(kMetaPage)};
  Meta meta = Meta::read(added.meta.data());
  if (meta.first_free != kNoPage) {
    added.page = pages_.write(meta.first_free);
    const Node node(added.page.data());
    if (node.level() != kFreeLevel)
      throw pages_.damaged(meta.first_free, "is both free and in use");
    meta.first_free = node.header().link;
  } else {
    added.page = pages_.write_or_extend(meta.first_unused);
    meta.first_unused = added.page.page_no() + 1;
  }
  added.meta_after = meta;
  return added;
}

void Structure::NewPage::claim(PageChanges& changes) { changes.add(meta, SetMeta{meta_after}); }

}  // namespace sw::tree
