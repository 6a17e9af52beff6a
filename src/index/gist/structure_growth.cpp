// The changes that inserts need: wider covers, and splits.
#include <cstring>

#include "base/injection.h"
#include "index/gist/leaf_packing.h"
#include "index/gist/page_ops.h"
#include "index/gist/structure.h"

namespace sw::gist {
namespace {

// Merging duplicates logs the whole leaf, so it must make room for many inserts.
constexpr std::size_t kMostBytesAfterMerging = kNodeCapacity * 88 / 100;

// Overshoots by the old width, or TIDs that keep rising would widen it at every insert.
TidRange widened_generously(TidRange range, TidRange added) {
  TidRange wider = range.united_with(added);
  if (wider.first < range.first) wider.first -= std::min(wider.first, range.width());
  if (wider.last > range.last)
    wider.last = std::min(wider.last + range.width(), tree::kAfterAllTids);
  return wider;
}

}  // namespace

std::optional<Entry> find_including(const Columns& columns, const Node& node, const Cover& wanted) {
  for (const Entry entry : node.entries()) {
    if (columns.includes(Downlink::read(entry), wanted)) return entry;
  }
  return std::nullopt;
}

Structure::Step Structure::Step::along(const Node& parent, Entry downlink) {
  const Downlink link = Downlink::read(downlink);
  return {link.child, link.cover(), parent.offset_of(downlink), downlink.stored_bytes()};
}

WriteGuard Structure::prepare_leaf(const Cover& incoming, std::size_t entry_bytes, int fillfactor) {
  for (;;) {
    const Path path = choose_path(incoming);
    std::optional<std::size_t> full_depth = path.size() - 1;
    if (Node(pages_.read_node(path.back().page).data()).free_bytes() >= entry_bytes) {
      full_depth = widen(path, incoming);
    }
    if (full_depth) {
      make_room(path, *full_depth, incoming, entry_bytes, fillfactor);
      injection_point("gist.insert.after_making_room");
      continue;
    }
    injection_point("gist.insert.covered");
    WriteGuard leaf = pages_.write_node(path.back().page, 0);
    if (Node(leaf.data()).free_bytes() >= entry_bytes) return leaf;
  }
}

Structure::Path Structure::choose_path(const Cover& incoming) const {
  Path path(1);
  for (int level = kAnyLevel; level != 0;) {
    const ReadGuard page = pages_.read_node(path.back().page, level);
    const Node node(page.data());
    if (node.is_leaf()) break;
    if (node.used_bytes() == 0) throw pages_.damaged(page.page_no(), "has no children");
    path.push_back(Step::along(node, least_widened(node, incoming)));
    level = node.level() - 1;
  }
  return path;
}

// Earlier columns count for more than later ones, and the TIDs least.
Entry Structure::least_widened(const Node& node, const Cover& incoming) const {
  if (const std::optional<Entry> found = find_including(columns_, node, incoming)) return *found;

  Entry best = *node.entries().begin();
  std::vector<double> best_penalties;
  std::vector<double> penalties;
  for (const Entry entry : node.entries()) {
    penalties.assign(1, columns_.penalty(entry.key, incoming.keys, 0));
    if (!best_penalties.empty() && penalties.front() > best_penalties.front()) continue;
    for (std::size_t column = 1; column < columns_.count(); ++column) {
      penalties.push_back(columns_.penalty(entry.key, incoming.keys, column));
    }
    const TidRange tids = Downlink::read(entry).tids;
    penalties.push_back(
        static_cast<double>(tids.united_with(incoming.tids).width() - tids.width()));
    if (best_penalties.empty() || penalties < best_penalties) {
      best = entry;
      best_penalties.swap(penalties);
    }
  }
  return best;
}

// Works the covers out from the leaf up, but logs them from the root down, so that after any record
// each still includes those below it.
std::optional<std::size_t> Structure::widen(const Path& path, const Cover& incoming) {
  std::vector<std::string> downlinks(path.size());
  Cover needed = incoming;
  std::size_t depth = path.size() - 1;
  for (; depth > 0; --depth) {
    const Step& step = path[depth];
    if (columns_.includes(Downlink::to(step.page, step.cover), needed)) break;
    needed = {columns_.union_of(std::array<Bytes, 2>{step.cover.keys, needed.keys}),
              widened_generously(step.cover.tids, needed.tids)};
    downlinks[depth] = Downlink::to(step.page, needed).encode();
  }

  for (++depth; depth < path.size(); ++depth) {
    const Step& step = path[depth];
    WriteGuard parent = pages_.write_node(path[depth - 1].page);
    if (Node(parent.data()).free_bytes() + step.entry_bytes < downlinks[depth].size()) {
      return depth - 1;
    }
    log_and_apply(pages_.pool(), parent, Splice{step.offset, step.entry_bytes, downlinks[depth]});
  }
  return std::nullopt;
}

// Takes one step toward room in the node, which may be to make room above it. It works on a copy,
// to keep latches short, and does nothing if a leaf has changed meanwhile.
void Structure::make_room(const Path& path, std::size_t depth, const Cover& incoming,
                          std::size_t entry_bytes, int fillfactor) {
  PageBuffer copy;
  std::memcpy(copy.bytes, pages_.read_node(path[depth].page).data(), kPageBytes);
  const Node node(copy.bytes);
  const Lsn lsn = page_lsn(copy.bytes);
  injection_point("gist.split.copied");

  const std::string entries =
      node.is_leaf() ? merge_duplicates(node.entries()) : std::string(node.entries().bytes());
  if (node.is_leaf() && entries.size() + entry_bytes <= kMostBytesAfterMerging) {
    WriteGuard leaf = pages_.write_node(path[depth].page);
    if (leaf.lsn() == lsn) log_and_apply(pages_.pool(), leaf, SetNode{node.header(), entries});
  } else if (depth == 0) {
    push_root_down();
  } else if (!split(
                 path, depth, lsn,
                 split_entries(columns_, Entries(entries), node.level(), incoming, fillfactor))) {
    make_room(path, depth - 1, incoming, entry_bytes, fillfactor);
  }
}

bool Structure::split(const Path& path, std::size_t depth, Lsn lsn_when_read,
                      const std::array<Half, 2>& halves) {
  const Step& step = path[depth];
  WriteGuard parent = pages_.write_node(path[depth - 1].page);
  WriteGuard page = pages_.write_node(step.page);
  if (page.lsn() != lsn_when_read) return true;
  const auto downlinks_with = [&](PageNo right) {
    return Downlink::to(step.page, halves[0].cover).encode() +
           Downlink::to(right, halves[1].cover).encode();
  };
  if (Node(parent.data()).free_bytes() + step.entry_bytes < downlinks_with(kNoPage).size()) {
    return false;
  }

  NewPage added = allocate();
  const NodeHeader before = Node(page.data()).header();
  NodeHeader left = before;
  left.last_split = ++added.meta.last_split;
  left.right = added.page.page_no();

  PageChanges changes(pages_.pool());
  changes.add(added.meta_page, SetMeta{added.meta});
  changes.add(page, SetNode{left, halves[0].entries});
  changes.add(added.page, SetNode{before, halves[1].entries});
  changes.add(parent, Splice{step.offset, step.entry_bytes, downlinks_with(left.right)});
  changes.add(parent, NoteChildSplit{left.last_split});
  changes.apply();
  return true;
}

// Moves the root's entries into its new, only child, which can then split like any other node.
void Structure::push_root_down() {
  WriteGuard root = pages_.write_node(kRootPage);
  const Node node(root.data());
  // Cleanup may have emptied a root that is a leaf.
  if (node.used_bytes() == 0) return;
  NewPage added = allocate();
  NodeHeader above = node.header();
  ++above.level;
  const Cover cover = columns_.cover_of(node.entries(), node.level());

  PageChanges changes(pages_.pool());
  changes.add(added.meta_page, SetMeta{added.meta});
  changes.add(added.page, SetNode{node.header(), node.entries().bytes()});
  changes.add(root, SetNode{above, Downlink::to(added.page.page_no(), cover).encode()});
  changes.apply();
}

Structure::NewPage Structure::allocate() const {
  NewPage added{.meta_page = pages_.write(kMetaPage)};
  Meta& meta = added.meta = Meta::read(added.meta_page.data());
  if (meta.first_free != kNoPage && pages_.visitors()->can_reuse_pages()) {
    added.page = pages_.write_node(meta.first_free);
    const NodeHeader header = Node(added.page.data()).header();
    if (header.is_free == 0) throw pages_.damaged(meta.first_free, "is both free and in use");
    meta.first_free = header.next_free;
  } else {
    added.page = pages_.write_or_extend(meta.first_unused);
    meta.first_unused = added.page.page_no() + 1;
  }
  return added;
}

}  // namespace sw::gist
