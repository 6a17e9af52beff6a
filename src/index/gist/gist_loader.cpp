#include "index/gist/gist_loader.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "base/injection.h"
#include "base/parallel.h"
#include "index/gist/gist_index.h"
#include "index/tree/level_writer.h"
#include "index/tree/posting_list.h"
#include "storage/storage.h"

namespace sw::gist {

// Packs entries into consecutive nodes of one level. Not thread-safe.
class LevelLoader {
 public:
  LevelLoader(BulkWriter& file, const Columns& columns, int level, std::size_t limit_bytes)
      : writer_(file), columns_(columns), level_(level), limit_bytes_(limit_bytes) {}

  void add(Entry entry) {
    if (used_bytes_ + entry.stored_bytes() > limit_bytes_) finish_node();
    used_bytes_ =
        static_cast<std::size_t>(entry.write(pending_.bytes + used_bytes_) - pending_.bytes);
  }

  // Returns the entries of the level above.
  std::string finish() {
    finish_node();
    const std::vector<tree::Downlink> nodes = writer_.finish();
    std::string downlinks;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      downlinks += Downlink::to(nodes[i].page, covers_[i]).encode();
    }
    return downlinks;
  }

  // Instead of finish(), if this is all of its level. Returns false if it is more than one node.
  bool try_finish_as_root() {
    if (!covers_.empty()) return false;
    write_pending();
    writer_.finish_as_root();
    return true;
  }

 private:
  Bytes pending() const { return {pending_.bytes, used_bytes_}; }
  void write_pending() {
    Node::write(writer_.start_node({}), {.level = static_cast<std::uint8_t>(level_)}, pending());
  }
  void finish_node() {
    if (used_bytes_ == 0) return;
    covers_.push_back(columns_.cover_of(Entries(pending()), level_));
    write_pending();
    used_bytes_ = 0;
  }

  tree::LevelWriter writer_;
  const Columns& columns_;
  int level_;
  std::size_t limit_bytes_;
  PageBuffer pending_;
  std::size_t used_bytes_ = 0;
  std::vector<Cover> covers_;
};

namespace {

constexpr std::size_t kLoadedInnerBytes = kNodeCapacity * 90 / 100;

void write_inner_levels(BulkWriter& file, const Columns& columns, std::string downlinks) {
  for (int level = 1;; ++level) {
    LevelLoader parents(file, columns, level, kLoadedInnerBytes);
    for (const Entry entry : Entries(downlinks)) parents.add(entry);
    if (parents.try_finish_as_root()) return;
    downlinks = parents.finish();
  }
}

}  // namespace

GistLoader::GistLoader(Storage& storage, std::string name, const IndexShape& shape,
                       const LoadOptions& options)
    : storage_(storage),
      name_(std::move(name)),
      columns_(shape),
      sorts_by_key_(columns_.key_is_its_load_position()),
      is_one_integer_(sorts_by_key_ && shape.keys[0].key.type->orders_as_integer()),
      leaf_bytes_(kNodeCapacity * static_cast<std::size_t>(fillfactor_of(shape.options)) / 100),
      persistence_(options.persistence),
      scratch_(options.workers),
      sorter_(storage.temp_space(), options.workers, options.memory_bytes, options.interrupt) {}

[[gnu::flatten]] void GistLoader::add(std::size_t worker, Row values, Tid root) {
  if (is_one_integer_ && !values[0].is_null()) {
    char key[kMaxIntegerKeyBytes];
    sorter_.add(worker, Bytes(key, write_integer_key(values[0].as_int(), key)), root.pack());
    return;
  }
  auto& [key, sort_key] = scratch_[worker];
  columns_.encode(values, key);
  if (key.size() > tree::kMaxKeyBytes) {
    throw index_row_too_long(key.size(), tree::kMaxKeyBytes, name_);
  }
  if (!sorts_by_key_) {
    sort_key.clear();
    columns_.append_load_position(key, sort_key);
    ByteWriter(sort_key.append(key)).fixed(static_cast<std::uint16_t>(key.size()));
  }
  sorter_.add(worker, sorts_by_key_ ? key : sort_key, root.pack());
}

Bytes GistLoader::key_in(Bytes sort_key) const {
  if (sorts_by_key_) return sort_key;
  const std::size_t end = sort_key.size() - sizeof(std::uint16_t);
  const std::size_t size = load<std::uint16_t>(sort_key.data() + end);
  return sort_key.substr(end - size, size);
}

[[gnu::flatten]] void GistLoader::load_leaves(sorting::Merger merger, LevelLoader& leaves) const {
  PageBuffer key_copy;
  Bytes pending_key;
  tree::PostingBuilder tids;
  while (const sorting::Record* record = merger.next()) {
    const Bytes key = key_in(record->key);
    if (tids.empty() || tids.is_full() || !same_keys(key, pending_key)) {
      if (!tids.empty()) leaves.add({pending_key, tids.bytes()});
      tids.clear();
      pending_key = Bytes(key_copy.bytes, put_bytes(key_copy.bytes, key));
    }
    tids.append(record->ordinal);
  }
  if (!tids.empty()) leaves.add({pending_key, tids.bytes()});
}

std::shared_ptr<DataFile> GistLoader::finish(DuplicateCheck /*check_duplicates*/) {
  sorter_.sort();
  const std::vector<sorting::Boundary> cuts = sorter_.divide();
  BulkWriter file(storage_, persistence_);
  file.allocate(kRootPage + 1);

  std::vector<std::string> downlinks(cuts.size() + 1);
  run_in_parallel(downlinks.size(), [&](std::size_t i) {
    LevelLoader leaves(file, columns_, 0, leaf_bytes_);
    load_leaves(sorter_.read({.begin = i > 0 ? &cuts[i - 1] : nullptr,
                              .end = i < cuts.size() ? &cuts[i] : nullptr}),
                leaves);
    if (!cuts.empty() || !leaves.try_finish_as_root()) downlinks[i] = leaves.finish();
  });
  injection_point("gist.load.after_leaves");
  std::string all_downlinks;
  for (const std::string& part : downlinks) all_downlinks += part;
  if (!all_downlinks.empty()) write_inner_levels(file, columns_, std::move(all_downlinks));

  PageBuffer meta;
  Meta{.first_unused = file.allocate(0)}.write(meta.bytes);
  file.write(kMetaPage, meta.bytes);
  return file.finish();
}

}  // namespace sw::gist
