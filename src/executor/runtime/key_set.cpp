#include "executor/runtime/key_set.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::size_t kKeysPerLandmark = 512;

}  // namespace

void KeySet::add(Bytes key) {
  if (sorter_) {
    sorter_->add(key, {});
    return;
  }
  if (!table_.insert(key).is_new || table_.memory_bytes() <= runtime_.hash_mem_bytes()) return;
  sorter_.emplace(runtime_.make_sorter());
  table_.for_each_key([&](Bytes stored) { sorter_->add(stored, {}); });
  table_ = KeyTable();
}

void KeySet::finish() {
  if (!sorter_) return;
  sorter_->sort();
  sorted_.emplace(runtime_.context().temp_space, runtime_.work_mem_bytes());
  std::string last;
  for (SortRecord record; sorter_->next(record);) {
    if (!landmarks_.empty() && record.key == last) continue;
    if (sorted_->size() % kKeysPerLandmark == 0) landmarks_.emplace_back(record.key);
    sorted_->add(record.key);
    last = record.key;
  }
  sorter_.reset();
}

bool KeySet::contains(Bytes key) {
  if (!sorted_) return table_.find(key) != nullptr;
  const auto after = std::upper_bound(landmarks_.begin(), landmarks_.end(), key);
  if (after == landmarks_.begin()) return false;

  std::size_t low = static_cast<std::size_t>(after - landmarks_.begin() - 1) * kKeysPerLandmark;
  std::size_t high = std::min(low + kKeysPerLandmark, sorted_->size());
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    const int order = compare_keys(reader_.at(*sorted_, middle), key);
    if (order == 0) return true;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

}  // namespace sw
