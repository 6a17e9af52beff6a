#include "index/brin/brin_cursor.h"

namespace sw::brin {

void BrinCursor::seek(std::span<const ScanKey> keys) {
  for (ColumnCondition& condition : conditions_) condition.clear();
  for (const ScanKey& key : keys) {
    conditions_[key.column].restrict_to(shape_.keys[key.column].key, key);
  }
  for (ColumnCondition& condition : conditions_) condition.finish();
  cursor_.seek(range_prefix(0), tree::key_after_all());
  step();
}

void BrinCursor::step() {
  IndexMatch unused;
  has_key_ = cursor_.next(unused);
}

bool BrinCursor::next(IndexMatch& match) {
  while (has_key_) {
    const RangeNo range = range_of_key(cursor_.key());
    summary_.clear();
    for (; has_key_ && range_of_key(cursor_.key()) == range; step())
      summary_.add_key(cursor_.key());
    if (!summary_.may_match(conditions_)) continue;
    match = {.root = {range * pages_per_range_, 0},
             .needs_recheck = true,
             .page_count = pages_per_range_};
    return true;
  }
  return false;
}

}  // namespace sw::brin
