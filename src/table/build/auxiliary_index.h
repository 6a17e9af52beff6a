// The roots that writers add to a table while an index is being built: an append-only, unlogged
// list that computes no keys, and spills if it grows.
#pragma once

#include <exception>
#include <memory>
#include <mutex>
#include <vector>

#include "base/function_ref.h"
#include "base/ids.h"
#include "io/file_system.h"

namespace sw {

class AuxiliaryIndex {
 public:
  explicit AuxiliaryIndex(const TempSpace& temp_space) : temp_space_(temp_space) {}

  // Thread-safe. A failure to spill is kept for the builder, and never fails the writer.
  void append(Tid root);

  // The rest requires that appends have ended.
  // Hands over the roots in batches, each in ascending order.
  void drain(FunctionRef<void(std::span<const Tid>)> consume);
  std::size_t size_bytes() const { return spilled_bytes_ + buffer_.size() * sizeof(Tid); }

 private:
  static constexpr std::size_t kBatchRoots = 64 * 1024;

  void spill();

  const TempSpace& temp_space_;
  std::mutex mutex_;
  std::vector<Tid> buffer_;
  std::unique_ptr<File> spill_file_;
  std::size_t spilled_bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace sw
