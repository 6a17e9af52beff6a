#include "index/gist/gist_index.h"

#include <vector>

#include "base/injection.h"
#include "index/gist/gist_cursor.h"
#include "index/gist/page_ops.h"
#include "index/gist/structure.h"
#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

// As RemoveTids counts them.
std::vector<std::size_t> ordinals_of_dead(const Node& leaf, const DeadTids& dead) {
  std::vector<std::size_t> ordinals;
  std::size_t ordinal = 0;
  for (const Entry entry : leaf.entries()) {
    for (tree::PostingReader reader(entry.payload); reader.next(); ++ordinal) {
      if (dead.contains(Tid::unpack(reader.tid()))) ordinals.push_back(ordinal);
    }
  }
  return ordinals;
}

bool list_has(Bytes list, PackedTid tid) {
  tree::PostingReader reader(list);
  while (reader.next() && reader.tid() < tid) {
  }
  return reader.tid() == tid;
}

}  // namespace

GistIndex::GistIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
                     const IndexShape& shape)
    : pages_(pool, std::move(file), std::move(name)),
      columns_(shape),
      fillfactor_(fillfactor_of(shape.options)) {}

Cover GistIndex::cover_of_row(Bytes key, Tid root) const {
  return {columns_.cover_of({&key, 1}), {root.pack(), root.pack()}};
}

void GistIndex::insert(Row values, Tid root, InsertHints& /*hints*/) {
  std::string key;
  columns_.encode(values, key);
  if (key.size() > tree::kMaxKeyBytes) {
    throw index_row_too_long(key.size(), tree::kMaxKeyBytes, pages_.name());
  }
  const Cover cover = cover_of_row(key, root);
  tree::PostingBuilder tids;
  tids.append(root.pack());
  std::string entry;
  Entry{key, tids.bytes()}.append_to(entry);

  WriteGuard leaf = find_ready_leaf(cover, entry.size());
  if (!leaf) {
    injection_point("gist.insert.before_structure_latch");
    leaf = Structure(pages_, columns_, structure_latch_)
               .prepare_leaf(cover, entry.size(), fillfactor_);
  }
  log_and_apply(pages_.pool(), leaf, Splice{Node(leaf.data()).used_bytes(), 0, entry});
}

WriteGuard GistIndex::find_ready_leaf(const Cover& incoming, std::size_t entry_bytes) const {
  WriteGuard leaf;
  ReadGuard parent = pages_.read_node(kRootPage);
  if (Node(parent.data()).is_leaf()) {
    parent.release();
    leaf = pages_.write_node(kRootPage);
  }
  while (!leaf) {
    const Node node(parent.data());
    const std::optional<Entry> downlink = find_including(columns_, node, incoming);
    if (!downlink) return {};
    const PageNo child = Downlink::read(*downlink).child;
    if (child == parent.page_no()) throw pages_.damaged(child, "is its own child");
    if (node.level() == 1) {
      leaf = pages_.write_node(child, 0);
    } else {
      parent = pages_.read_node(child, node.level() - 1);
    }
  }
  // The root may have grown while it was not latched.
  const Node node(leaf.data());
  return node.is_leaf() && node.free_bytes() >= entry_bytes ? std::move(leaf) : WriteGuard();
}

std::unique_ptr<IndexCursor> GistIndex::open_cursor(const CursorOptions& options) {
  return std::make_unique<GistCursor>(pages_, columns_, options);
}

void GistIndex::remove(const DeadTids& dead, const Interrupt& interrupt) {
  for (bool root_has_grown = true; root_has_grown;) {
    root_has_grown = false;
    pages_.walk([](const Downlink&) { return true; },
                [&](Trail trail, const Node& copy) {
                  interrupt.check();
                  if (!copy.is_leaf()) return;
                  const bool has_dead = !ordinals_of_dead(copy, dead).empty();
                  injection_point("gist.remove.copied_leaf");
                  if (has_dead) {
                    root_has_grown =
                        !remove_from_leaf(trail.back(), copy.header().last_split, dead);
                  }
                  if (has_dead || copy.used_bytes() == 0) {
                    Structure(pages_, columns_, structure_latch_).tidy(trail);
                  }
                });
  }
}

bool GistIndex::remove_from_leaf(PageNo page, SplitNumber known, const DeadTids& dead) {
  while (page != kNoPage) {
    WriteGuard guard = pages_.write_node(page);
    const Node leaf(guard.data());
    if (!leaf.is_leaf()) return false;
    const std::vector<std::size_t> ordinals = ordinals_of_dead(leaf, dead);
    if (!ordinals.empty()) log_and_apply(pages_.pool(), guard, RemoveTids{ordinals});
    page = leaf.continuation(known);
  }
  return true;
}

bool GistIndex::contains(Row values, Tid root) {
  std::string key;
  columns_.encode(values, key);
  const Cover cover = cover_of_row(key, root);
  bool found = false;
  const Visitors::Visit visit(pages_.visitors());
  pages_.walk([&](const Downlink& link) { return !found && columns_.includes(link, cover); },
              [&](Trail /*trail*/, const Node& node) {
                if (!node.is_leaf()) return;
                for (const Entry entry : node.entries()) {
                  found =
                      found || (same_keys(entry.key, key) && list_has(entry.payload, root.pack()));
                }
              });
  return found;
}

void GistIndex::configure(std::string name, const IndexOptions& options) {
  pages_.rename(std::move(name));
  fillfactor_ = fillfactor_of(options);
}

}  // namespace sw::gist
