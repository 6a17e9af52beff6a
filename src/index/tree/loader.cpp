#include "index/tree/loader.h"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "base/injection.h"
#include "base/parallel.h"
#include "base/scope_exit.h"
#include "index/tree/leaf_loader.h"
#include "index/tree/node_editor.h"
#include "storage/storage.h"

namespace sw::tree {
namespace {

constexpr std::size_t kLoadedInnerBytes = kNodeCapacity * 90 / 100;

// Watches sorted entries go by, and reports the groups that share their unique part.
class RivalFinder {
 public:
  explicit RivalFinder(const RivalCheck& check)
      : check_(check), compares_whole_keys_(check.covers_whole_keys()) {}

  void add(Position previous, Position entry, std::size_t shared_bytes) {
    const Bytes unique_part =
        compares_whole_keys_ ? previous.key : check_.unique_part(previous.key);
    const bool is_rival = shared_bytes >= unique_part.size();
    if (!is_rival) return end_group(previous.key);
    if (group_.empty()) group_.push_back(Tid::unpack(previous.tid));
    group_.push_back(Tid::unpack(entry.tid));
  }

  void end_group(Bytes last_key) {
    if (group_.empty()) return;
    check_.inspect(check_.unique_part(last_key), group_);
    group_.clear();
  }

 private:
  const RivalCheck& check_;
  const bool compares_whole_keys_;
  // Empty, or two or more.
  std::vector<Tid> group_;
};

// Gives up early if another part has failed.
[[gnu::flatten]] void load_part(sorting::Merger merger, const RivalCheck* rivals,
                                LeafLoader& leaves, const std::atomic<bool>& failed) {
  std::optional<RivalFinder> finder;
  if (rivals != nullptr) finder.emplace(*rivals);
  while (const sorting::Record* record = merger.next()) {
    if (failed.load(std::memory_order_relaxed)) return;
    const Position entry{record->key, record->ordinal};
    const std::size_t shared_bytes = leaves.shared_with_last(entry.key);
    if (finder && !leaves.is_empty()) finder->add(leaves.last_entry(), entry, shared_bytes);
    leaves.add(entry, shared_bytes);
  }
  if (finder) finder->end_group(leaves.last_entry().key);
}

void write_parents(std::span<const Downlink> children, int level, LevelWriter& out) {
  for (std::size_t i = 0; i < children.size();) {
    char* page = out.start_node(children[i].start.get());
    NodeEditor::format(page, level, children[i++].page);
    NodeEditor editor(page);
    for (std::size_t used = 0; i < children.size(); ++i) {
      const InnerEntry entry{children[i].start.get(), children[i].page};
      used += kSlotBytes + entry.stored_bytes();
      if (used > kLoadedInnerBytes) break;
      editor.append(entry);
    }
  }
}

void write_inner_levels(BulkWriter& file, std::vector<Downlink> children) {
  for (int level = 1;; ++level) {
    LevelWriter parents(file);
    write_parents(children, level, parents);
    if (parents.node_count() == 1) return parents.finish_as_root();
    children = parents.finish();
  }
}

// Joins the parts' leaves under one root.
void write_above_leaves(BulkWriter& file, std::span<const std::unique_ptr<LeafLoader>> parts) {
  std::size_t leaf_count = 0;
  for (const auto& part : parts) leaf_count += part->finish().node_count();
  if (leaf_count == 0) {
    PageBuffer root;
    NodeEditor::format_leaf(root.bytes, {});
    return file.write(kRootPage, root.bytes);
  }

  std::vector<Downlink> leaves;
  const LeafLoader* previous = nullptr;
  for (const auto& part : parts) {
    LevelWriter& level = part->finish();
    if (level.node_count() == 0) continue;
    if (leaf_count == 1) return level.finish_as_root();
    std::vector<Downlink> added = level.finish();
    if (previous != nullptr) {
      const OwnedPosition first = added.front().start;
      added.front().start.assign(separator_between(previous->last_entry(), first.get()));
    }
    std::ranges::move(added, std::back_inserter(leaves));
    previous = part.get();
  }
  write_inner_levels(file, std::move(leaves));
}

}  // namespace

Loader::Loader(Storage& storage, TreeOptions tree_options, const LoadOptions& options)
    : storage_(storage),
      tree_options_(tree_options),
      persistence_(options.persistence),
      sorter_(storage.temp_space(), options.workers, options.memory_bytes, options.interrupt) {}

std::shared_ptr<DataFile> Loader::finish(const RivalCheck* rivals) {
  sorter_.sort();
  std::vector<sorting::Boundary> cuts = sorter_.divide();
  if (rivals != nullptr) {
    for (sorting::Boundary& cut : cuts) cut = {std::string(rivals->unique_part(cut.key)), 0};
  }

  BulkWriter file(storage_, persistence_);
  file.allocate(kRootPage + 1);
  std::vector<std::unique_ptr<LeafLoader>> parts(cuts.size() + 1);
  std::atomic<bool> failed = false;
  run_in_parallel(parts.size(), [&](std::size_t i) {
    ScopeExit on_failure([&] { failed = true; });
    parts[i] = std::make_unique<LeafLoader>(file, tree_options_);
    const sorting::Part part{.begin = i > 0 ? &cuts[i - 1] : nullptr,
                             .end = i < cuts.size() ? &cuts[i] : nullptr};
    load_part(sorter_.read(part), rivals, *parts[i], failed);
    on_failure.dismiss();
  });
  injection_point("btree.load.after_leaves");
  write_above_leaves(file, parts);

  PageBuffer meta;
  Meta{.first_unused = file.allocate(0)}.write(meta.bytes);
  file.write(kMetaPage, meta.bytes);
  return file.finish();
}

}  // namespace sw::tree
