// The changes that follow cleanup: narrower covers, and free pages.
#include "index/gist/page_ops.h"
#include "index/gist/structure.h"

namespace sw::gist {

std::optional<Entry> find_downlink(const Node& node, PageNo child) {
  if (node.is_leaf()) return std::nullopt;
  for (const Entry entry : node.entries()) {
    if (Downlink::read(entry).child == child) return entry;
  }
  return std::nullopt;
}

void Structure::tidy(Trail trail) {
  const std::optional<Path> path = retrace(trail);
  if (!path || path->size() == 1) return;
  if (Node(pages_.read_node(path->back().page).data()).used_bytes() == 0) {
    return free_if_empty(*path);
  }
  for (std::size_t depth = path->size() - 1; depth > 0 && narrow(*path, depth);) --depth;
}

std::optional<Structure::Path> Structure::retrace(Trail trail) const {
  Path path(1);
  for (const PageNo child : trail.subspan(1)) {
    const ReadGuard page = pages_.read_node(path.back().page);
    const Node node(page.data());
    const std::optional<Entry> downlink = find_downlink(node, child);
    if (!downlink) return std::nullopt;
    path.push_back(Step::along(node, *downlink));
  }
  return path;
}

// The ancestors that have no other child go too. The tree's last leaf stays.
void Structure::free_if_empty(const Path& path) {
  std::size_t top = path.size() - 1;
  while (Node(pages_.read_node(path[top - 1].page).data()).used_bytes() == path[top].entry_bytes) {
    if (--top == 0) return;
  }

  WriteGuard parent = pages_.write_node(path[top - 1].page);
  std::vector<WriteGuard> freed;
  for (const Step& step : std::span(path).subspan(top)) {
    freed.push_back(pages_.write_node(step.page));
  }
  if (Node(freed.back().data()).used_bytes() > 0) return;
  WriteGuard meta_page = pages_.write(kMetaPage);
  Meta meta = Meta::read(meta_page.data());

  PageChanges changes(pages_.pool());
  changes.add(parent, Splice{path[top].offset, path[top].entry_bytes, {}});
  for (WriteGuard& page : freed) {
    NodeHeader header = Node(page.data()).header();
    header.is_free = 1;
    header.next_free = std::exchange(meta.first_free, page.page_no());
    changes.add(page, SetNode{header, {}});
  }
  changes.add(meta_page, SetMeta{meta});
  changes.apply();
  pages_.visitors()->note_pages_freed();
}

// The TIDs keep their range, which the next inserts would only widen again.
bool Structure::narrow(const Path& path, std::size_t depth) {
  const Step& step = path[depth];
  ReadGuard child = pages_.read_node(step.page);
  const Node node(child.data());
  const Cover cover{columns_.cover_of(node.entries(), node.level()).keys, step.cover.tids};
  const Lsn lsn = child.lsn();
  child.release();
  if (cover.keys == step.cover.keys) return false;

  // An insert that the old cover admitted holds the parent until it has the leaf.
  WriteGuard parent = pages_.write_node(path[depth - 1].page);
  if (pages_.read_node(step.page).lsn() != lsn) return false;
  const std::string downlink = Downlink::to(step.page, cover).encode();
  if (Node(parent.data()).free_bytes() + step.entry_bytes < downlink.size()) return false;
  log_and_apply(pages_.pool(), parent, Splice{step.offset, step.entry_bytes, downlink});
  return true;
}

std::size_t Structure::count_free_pages() const {
  std::size_t count = 0;
  for (PageNo page = Meta::read(pages_.read(kMetaPage).data()).first_free; page != kNoPage;) {
    const NodeHeader header = Node(pages_.read_node(page).data()).header();
    if (header.is_free == 0) throw pages_.damaged(page, "is both free and in use");
    if (++count > pages_.file().page_count()) throw pages_.damaged(page, "is free twice");
    page = header.next_free;
  }
  return count;
}

}  // namespace sw::gist
