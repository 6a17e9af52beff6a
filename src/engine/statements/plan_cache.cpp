#include "engine/statements/plan_cache.h"

#include <utility>

#include "base/injection.h"
#include "catalog/catalog_snapshot.h"

namespace sw {
namespace {

// More than one, so that the sweep outruns the additions.
constexpr int kSweptPerAddition = 2;
// Bounds the time under the mutex when sessions hold most of the cache.
constexpr int kMostHeldEntriesPassed = 64;

std::size_t bytes_of_plan_key(std::string_view key) {
  constexpr std::size_t kNodeBytes = 256;
  return kNodeBytes + key.size();
}

bool is_held_by_a_session(const PlanCache::Item& item) { return item.source.use_count() > 1; }

}  // namespace

PlanCache::Item PlanCache::find(std::string_view key) {
  injection_point("plan_cache.lock");
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return {};
  move_to_front(found->second);
  return found->second->item;
}

bool PlanCache::add(std::string_view key, Item item, const CatalogSnapshot& catalog) {
  PlanSource* const source = item.source.get();
  const std::size_t source_bytes = source == nullptr ? 0 : source->estimate_bytes(key.size());
  Entries added;
  added.push_back({std::string(key), std::move(item)});

  Removed removed;
  injection_point("plan_cache.lock");
  const std::scoped_lock lock(mutex_);
  if (const auto old = by_key_.find(key); old != by_key_.end()) remove(old->second, removed);
  remove_some_outdated(catalog, removed);
  if (!make_room(bytes_of_plan_key(key) + source_bytes, removed)) return false;

  by_key_.emplace(added.front().key, added.begin());
  entries_.splice(entries_.begin(), added);
  *account_ += bytes_of_plan_key(key);
  if (source != nullptr) source->charge(account_, source_bytes);
  return true;
}

void PlanCache::forget(std::string_view key, const PlanSource& source) {
  Removed removed;
  injection_point("plan_cache.lock");
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  if (found != by_key_.end() && found->second->item.source.get() == &source) {
    remove(found->second, removed);
  }
}

void PlanCache::remove(Entries::iterator entry, Removed& removed) {
  if (entry == sweep_) ++sweep_;
  *account_ -= bytes_of_plan_key(entry->key);
  if (entry->item.source != nullptr && !is_held_by_a_session(entry->item)) {
    removed.bytes += entry->item.source->charged_bytes();
  }
  by_key_.erase(entry->key);
  removed.entries.splice(removed.entries.end(), entries_, entry);
}

void PlanCache::remove_some_outdated(const CatalogSnapshot& catalog, Removed& removed) {
  for (int count = 0; count < kSweptPerAddition && !entries_.empty(); ++count) {
    if (sweep_ == entries_.end()) sweep_ = entries_.begin();
    const auto entry = sweep_++;
    const PlanSource* source = entry->item.source.get();
    // An older catalog can say nothing about it.
    if (source == nullptr || source->catalog_version() > catalog.version()) continue;
    std::uint64_t version = source->catalog_version();
    if (!source->reads().hold_in(catalog, version)) remove(entry, removed);
  }
}

bool PlanCache::make_room(std::size_t bytes, Removed& removed) {
  if (bytes > limit_bytes_) return false;
  for (int passed = 0; *account_ - removed.bytes + bytes > limit_bytes_;) {
    if (entries_.empty() || passed == kMostHeldEntriesPassed) return false;
    const auto oldest = std::prev(entries_.end());
    if (is_held_by_a_session(oldest->item)) {
      // Hits in a session do not come here, so being held is what shows that it is in use.
      move_to_front(oldest);
      ++passed;
    } else {
      remove(oldest, removed);
    }
  }
  return true;
}

void PlanCache::move_to_front(Entries::iterator entry) {
  if (entry == sweep_) ++sweep_;
  entries_.splice(entries_.begin(), entries_, entry);
}

}  // namespace sw
