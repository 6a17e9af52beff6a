#include "index/btree/btree_index.h"

#include "base/thread_spare.h"
#include "index/btree/btree_cursor.h"

namespace sw::btree {
namespace {

class BorrowedKey {
 public:
  // A key that was refused for its size may have been huge.
  ~BorrowedKey() {
    if (buffer_->size() > tree::kMaxKeyBytes) std::string().swap(*buffer_);
  }

  std::string& bytes() { return *buffer_; }

 private:
  ThreadSpare<std::string> buffer_;
};

}  // namespace

std::size_t BTreeIndex::encode_for_insert(Row values, std::string& key) {
  const std::size_t unique_bytes = codec_.encode(values, key);
  if (key.size() > tree::kMaxKeyBytes) throw_key_too_long(key.size(), tree().pages().name());
  return unique_bytes;
}

void BTreeIndex::insert(Row values, Tid root, InsertHints& hints) {
  BorrowedKey key;
  encode_for_insert(values, key.bytes());
  tree().insert(key.bytes(), root, hints);
}

bool BTreeIndex::insert_unique(Row values, UniqueJudge& judge, InsertHints& hints) {
  BorrowedKey key;
  const std::size_t unique_bytes = encode_for_insert(values, key.bytes());
  if (!codec_.is_exempt(values))
    return tree().insert_unique(key.bytes(), unique_bytes, judge, hints);
  if (const Tid root = judge.admit(); root.is_valid()) tree().insert(key.bytes(), root, hints);
  return true;
}

std::unique_ptr<IndexCursor> BTreeIndex::open_cursor(const CursorOptions& options) {
  return std::make_unique<BTreeCursor>(tree().pages(), codec_, options);
}

bool BTreeIndex::contains(Row values, Tid root) {
  BorrowedKey key;
  codec_.encode(values, key.bytes());
  return tree().contains(key.bytes(), root);
}

}  // namespace sw::btree
