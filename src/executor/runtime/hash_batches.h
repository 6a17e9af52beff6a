// Divides keyed rows that do not fit in memory into batches on disk, so that equal keys share one.
// A batch that is still too big is divided again, at the next depth.
#pragma once

#include <vector>

#include "executor/runtime/runtime.h"
#include "sort/record_store.h"

namespace sw {

struct KeyedRow {
  Bytes key;
  Bytes row;
};

// Read once, from the start.
class HashBatch {
 public:
  explicit HashBatch(RecordStore records) : records_(std::move(records)) {}

  std::size_t size() const { return records_.size(); }
  // The bytes last until the next call.
  bool next(KeyedRow& out);

 private:
  RecordStore records_;
  RecordStore::Reader reader_;
  std::size_t position_ = 0;
};

class HashBatcher {
 public:
  static constexpr std::size_t kBatchCount = 32;

  HashBatcher(const Runtime& runtime, unsigned depth);

  void add(KeyedRow keyed);
  // Always kBatchCount of them. Batchers of one depth put a key in the same place.
  std::vector<HashBatch> finish();
  std::uint64_t spilled_bytes() const { return file_->size(); }

 private:
  unsigned depth_;
  std::shared_ptr<SpillFile> file_;
  std::vector<RecordStore> stores_;
};

}  // namespace sw
