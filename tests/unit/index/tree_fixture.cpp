#include "index/tree_fixture.h"

#include <algorithm>

namespace sw::test {

std::string tree_key(std::uint32_t number, std::size_t before, std::size_t after) {
  std::string key(before, 'b');
  ByteWriter(key).fixed(__builtin_bswap32(number));
  return key.append(after, 'a');
}

Entries drain(tree::Cursor& cursor) {
  Entries entries;
  for (IndexMatch match; cursor.next(match);) entries.emplace_back(cursor.key(), match.root);
  return entries;
}

void TreeFixture::open_tree(std::shared_ptr<DataFile> file) {
  tree_ = std::make_unique<tree::Tree>(storage_->pool(), std::move(file), "test", options_);
}

void TreeFixture::flush_log() { flush_changes_to(tree_->pages().file()); }

void TreeFixture::crash_and_recover(std::uint64_t seed) {
  const FileId id = tree_->pages().file().id();
  tree_.reset();
  storage_.reset();
  files_.crash(seed);
  open_storage();
  open_tree(storage_->open_file(id));
}

void TreeFixture::insert(const std::string& key, Tid tid) {
  tree_->insert(key, tid, heap_);
  model_.emplace(key, tid);
}

void TreeFixture::remove_if(FunctionRef<bool(const Entry&)> is_doomed) {
  FakeHeap doomed;
  for (const Entry& entry : model_) {
    if (is_doomed(entry)) doomed.dead.insert(entry.second);
  }
  tree_->remove(doomed, interrupt_);
  std::erase_if(model_, [&](const Entry& entry) { return doomed.contains(entry.second); });
}

Entries TreeFixture::scan(Bytes low, Bytes high, bool backward) {
  tree::Cursor cursor(tree_->pages(), {.backward = backward});
  cursor.seek(low, high);
  return drain(cursor);
}

IndexStatistics TreeFixture::check() {
  return tree_->check([&](Tid tid) { return heap_.is_dead(tid); }, interrupt_);
}

void TreeFixture::expect_matches_model() {
  EXPECT_EQ(check().entries, model_.size());
  EXPECT_TRUE(scan_all() == Entries(model_.begin(), model_.end()));
  EXPECT_TRUE(scan({}, tree::key_after_all(), true) == Entries(model_.rbegin(), model_.rend()));
}

}  // namespace sw::test
