#include "index/btree/btree_index.h"

#include "index/btree/btree_cursor.h"

namespace sw::btree {
namespace {

// Borrows the thread's buffer, so that an insert does not allocate. One that is nested in another,
// through a judge, finds none and is merely slower.
class BorrowedKey {
 public:
  BorrowedKey() : buffer_(lender_ ? std::move(lender_) : std::make_unique<std::string>()) {}
  ~BorrowedKey() {
    if (buffer_->size() <= tree::kMaxKeyBytes) lender_ = std::move(buffer_);
  }

  std::string& bytes() { return *buffer_; }

 private:
  static std::unique_ptr<std::string>& spare() {
    thread_local std::unique_ptr<std::string> buffer;
    return buffer;
  }

  std::unique_ptr<std::string>& lender_ = spare();
  std::unique_ptr<std::string> buffer_;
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
