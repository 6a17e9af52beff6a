#include "index/hash/hash_cursor.h"

#include <algorithm>

#include "base/check.h"

namespace sw::hashing {
namespace {

Row values_wanted_by(const ScanKey& key) {
  SW_CHECK(key.is_equality());
  return key.op == ScanKey::Op::kIn ? key.list : Row(&key.argument, 1);
}

}  // namespace

void HashCursor::seek(std::span<const ScanKey> keys) {
  SW_CHECK(!keys.empty());
  cursor_.stop();
  wanted_.clear();

  // The most selective key is enough, since the recheck applies them all.
  const Row values = values_wanted_by(
      *std::ranges::min_element(keys, {}, [](auto& key) { return values_wanted_by(key).size(); }));
  for (const Value value : values) {
    if (!value.is_null()) wanted_.emplace_back(type_, value);
  }
  std::ranges::sort(wanted_);
  wanted_.erase(std::unique(wanted_.begin(), wanted_.end()), wanted_.end());
}

bool HashCursor::next(IndexMatch& match) {
  while (!cursor_.next(match)) {
    if (wanted_.empty()) return false;
    cursor_.seek_prefix(wanted_.back().bytes());
    wanted_.pop_back();
  }
  match.needs_recheck = true;
  return true;
}

}  // namespace sw::hashing
