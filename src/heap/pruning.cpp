#include "heap/pruning.h"

namespace sw {
namespace {

using PruneAction = HeapPrune::Action;

void prune_rolled_back(HeapPage page, SlotNo slot, const Horizon& horizon, HeapPrune& prune) {
  const Version version = page.version(slot);
  if (horizon.never_existed(version)) {
    const bool is_root = !version.has(Version::kHeapOnly);
    prune.edits.push_back({slot, is_root ? PruneAction::kKill : PruneAction::kFree});
  } else if (version.deleter().is_set() && horizon.is_rolled_back(version.deleter())) {
    prune.edits.push_back({slot, PruneAction::kClearDeleter});
  }
}

// Updates commit in the order of their chain, so the superseded versions are a prefix of it.
void prune_superseded(HeapPage page, SlotNo root, const Horizon& horizon, HeapPrune& prune) {
  const std::optional<SlotNo> start = page.chain_start(root);
  std::optional<SlotNo> slot = start;
  for (; slot && horizon.is_superseded(page.version(*slot)); slot = page.chain_next(*slot)) {
    if (*slot != root) prune.edits.push_back({*slot, PruneAction::kFree});
  }
  if (slot == start) return;
  prune.edits.push_back(
      {root, slot ? PruneAction::kRedirect : PruneAction::kKill, slot.value_or(0)});
}

}  // namespace

HeapPrune plan_pruning(HeapPage page, const Horizon& horizon) {
  HeapPrune prune;
  for (SlotNo slot = 0; slot < page.slot_count(); ++slot) {
    if (page.slot(slot).has_version()) prune_rolled_back(page, slot, horizon, prune);
    prune_superseded(page, slot, horizon, prune);
  }
  return prune;
}

}  // namespace sw
