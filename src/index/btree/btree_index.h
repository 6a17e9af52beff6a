#pragma once

#include "index/btree/key_codec.h"
#include "index/tree/tree_index.h"

namespace sw::btree {

class BTreeIndex final : public tree::TreeIndex {
 public:
  BTreeIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
             const IndexShape& shape)
      : TreeIndex(pool, std::move(file), std::move(name), shape.options), codec_(shape) {}

  void insert(Row values, Tid root, InsertHints& hints) override;
  bool insert_unique(Row values, UniqueJudge& judge, InsertHints& hints) override;
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& options) override;
  bool contains(Row values, Tid root) override;

 private:
  std::size_t encode_for_insert(Row values, std::string& key);

  KeyCodec codec_;
};

}  // namespace sw::btree
