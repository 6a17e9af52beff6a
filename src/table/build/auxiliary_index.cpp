#include "table/build/auxiliary_index.h"

#include <algorithm>

#include "base/sql_error.h"

namespace sw {

void AuxiliaryIndex::append(Tid root) {
  const std::scoped_lock lock(mutex_);
  if (failure_) return;
  try {
    if (buffer_.size() == kBatchRoots) spill();
    buffer_.push_back(root);
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void AuxiliaryIndex::spill() {
  if (!spill_file_) spill_file_ = temp_space_.create();
  const Bytes bytes(reinterpret_cast<const char*>(buffer_.data()), buffer_.size() * sizeof(Tid));
  spill_file_->write(spilled_bytes_, bytes);
  spilled_bytes_ += bytes.size();
  buffer_.clear();
}

void AuxiliaryIndex::drain(FunctionRef<void(std::span<const Tid>)> consume) {
  if (failure_) std::rethrow_exception(failure_);
  const auto consume_sorted = [&](std::vector<Tid>& batch) {
    std::ranges::sort(batch);
    consume(batch);
  };
  constexpr std::size_t kBatchBytes = kBatchRoots * sizeof(Tid);
  for (std::size_t offset = 0; offset < spilled_bytes_; offset += kBatchBytes) {
    std::vector<Tid> batch(kBatchRoots);
    if (spill_file_->read(offset, {reinterpret_cast<char*>(batch.data()), kBatchBytes}) !=
        kBatchBytes) {
      throw SqlError(SqlState::kIoError, "could not read back the auxiliary index");
    }
    consume_sorted(batch);
  }
  consume_sorted(buffer_);
}

}  // namespace sw
