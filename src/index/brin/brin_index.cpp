#include "index/brin/brin_index.h"

#include <vector>

#include "base/injection.h"
#include "index/brin/brin_cursor.h"

namespace sw::brin {
namespace {

class NoRows final : public InsertHints {
 public:
  bool is_dead(Tid /*root*/) override { return false; }
};

}  // namespace

PageNo BrinIndex::pages_per_range() {
  if (const PageNo known = pages_per_range_.load(); known != 0) return known;
  const std::scoped_lock lock(range_size_mutex_);
  tree::Cursor cursor(tree().pages(), {});
  cursor.seek_prefix(kRangeSizePrefix);
  if (IndexMatch match; cursor.next(match))
    return pages_per_range_ = range_size_of_key(cursor.key());

  // An index that was opened without being loaded.
  const auto wanted = static_cast<PageNo>(shape_.options.pages_per_range);
  insert_key(range_size_key(wanted));
  return pages_per_range_ = wanted;
}

void BrinIndex::insert_key(Bytes key) {
  NoRows hints;
  tree().insert(key, kNoRow, hints);
}

Summary BrinIndex::read_summary(RangeNo range, FunctionRef<void(Bytes key)> on_key) {
  Summary summary(shape_);
  tree::Cursor cursor(tree().pages(), {});
  cursor.seek_prefix(range_prefix(range));
  for (IndexMatch match; cursor.next(match);) {
    summary.add_key(cursor.key());
    on_key(cursor.key());
  }
  return summary;
}

void BrinIndex::insert(Row values, Tid root, InsertHints& /*hints*/) {
  const RangeNo range = root.page / pages_per_range();
  std::vector<std::string> old_keys;
  Summary summary = read_summary(range, [&](Bytes key) { old_keys.emplace_back(key); });
  if (!summary.add_row(values)) return;

  injection_point("brin.insert.before_widening");
  summary.for_each_key(range, [&](Bytes key) {
    if (std::erase(old_keys, key) == 0) insert_key(key);
  });
  injection_point("brin.insert.before_removing_old_bounds");
  for (const std::string& key : old_keys) tree().erase(key, kNoRow);
}

std::unique_ptr<IndexCursor> BrinIndex::open_cursor(const CursorOptions& /*options*/) {
  return std::make_unique<BrinCursor>(tree().pages(), shape_, pages_per_range());
}

bool BrinIndex::contains(Row values, Tid root) {
  return !read_summary(root.page / pages_per_range(), [](Bytes) {}).add_row(values);
}

IndexStatistics BrinIndex::check(FunctionRef<bool(Tid)> /*is_dead*/, const Interrupt& interrupt) {
  return tree().check([](Tid) { return false; }, interrupt);
}

}  // namespace sw::brin
