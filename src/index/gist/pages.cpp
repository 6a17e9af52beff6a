#include "index/gist/pages.h"

#include <cstring>

#include "index/gist/page_ops.h"

namespace sw::gist {

Pages::Pages(BufferPool& pool, std::shared_ptr<DataFile> data_file, std::string name)
    : IndexFile(pool, std::move(data_file), std::move(name)) {
  if (file().page_count() > kRootPage) return;
  WriteGuard meta = file().page_count() == 0 ? pool.extend(file()) : write(kMetaPage);
  WriteGuard root = pool.extend(file());
  PageChanges changes(pool);
  changes.add(meta, SetMeta{});
  changes.add(root, SetNode{});
  changes.apply();
}

ReadGuard Pages::read_node(PageNo page, int level) const {
  ReadGuard guard = read(page);
  expect_node(guard.data(), page, level);
  return guard;
}

WriteGuard Pages::write_node(PageNo page, int level) const {
  WriteGuard guard = write(page);
  expect_node(guard.data(), page, level);
  return guard;
}

void Pages::expect_node(const char* data, PageNo page, int level) const {
  if (page_kind(data) != PageKind::kGist) throw damaged(page, "is not a node of the tree");
  if (data[kPageVersionOffset] != kLayoutVersion) {
    throw damaged(page, fmt::format("has the unknown GiST layout version {}",
                                    static_cast<int>(data[kPageVersionOffset])));
  }
  const Node node(data);
  if (node.used_bytes() > kNodeCapacity) throw damaged(page, "holds more than it has room for");
  if (level != kAnyLevel && node.level() != level) throw damaged(page, "is at the wrong level");
}

void Pages::walk(Filter is_wanted, Inspector inspect) const {
  std::vector<PageNo> trail;
  walk_from(kRootPage, kAnyLevel, 0, trail, is_wanted, inspect);
}

void Pages::walk_from(PageNo page, int level, SplitNumber known, std::vector<PageNo>& trail,
                      Filter is_wanted, Inspector inspect) const {
  const auto copy = std::make_unique_for_overwrite<PageBuffer>();
  while (page != kNoPage) {
    std::memcpy(copy->bytes, read_node(page, level).data(), kPageBytes);
    const Node node(copy->bytes);
    trail.push_back(page);
    inspect(trail, node);
    if (!node.is_leaf()) {
      for (const Entry entry : node.entries()) {
        const Downlink link = Downlink::read(entry);
        if (!is_wanted(link)) continue;
        walk_from(link.child, node.level() - 1, node.header().last_child_split, trail, is_wanted,
                  inspect);
      }
    }
    trail.pop_back();
    page = node.continuation(known);
  }
}

}  // namespace sw::gist
