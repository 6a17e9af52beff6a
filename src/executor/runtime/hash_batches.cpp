#include "executor/runtime/hash_batches.h"

#include "base/varint.h"
#include "executor/runtime/key_hash.h"

namespace sw {

bool HashBatch::next(KeyedRow& out) {
  if (position_ == records_.size()) return false;
  const Bytes record = reader_.at(records_, position_++);
  const char* from = record.data();
  const std::size_t key_bytes = take_varint(from);
  out = {Bytes(from, key_bytes), Bytes(from + key_bytes, record.data() + record.size())};
  return true;
}

HashBatcher::HashBatcher(const Runtime& runtime, unsigned depth)
    : depth_(depth), file_(std::make_shared<SpillFile>(runtime.context().temp_space)) {
  for (std::size_t i = 0; i < kBatchCount; ++i) stores_.emplace_back(file_, 0);
}

void HashBatcher::add(KeyedRow keyed) {
  const auto [key, row] = keyed;
  // Scrambled again, so that the keys of one batch still differ in every bit of their hashes.
  RecordStore& batch = stores_[scramble_bits(hash_row_key(key) + depth_) % kBatchCount];
  char* const to = batch.append(varint_bytes(key.size()) + key.size() + row.size());
  put_bytes(put_bytes(put_varint(to, key.size()), key), row);
}

std::vector<HashBatch> HashBatcher::finish() {
  std::vector<HashBatch> batches;
  for (RecordStore& records : stores_) {
    records.seal();
    batches.emplace_back(std::move(records));
  }
  stores_.clear();
  return batches;
}

}  // namespace sw
