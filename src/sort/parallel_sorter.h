// Sorts pairs of a key and a 40-bit ordinal, which several threads add and several read.
//
// Each worker sorts what it adds in batches small enough for its cache, and packs them into runs,
// where a repeated key takes about two bytes. The readers then each merge one part of the order.
#pragma once

#include <memory>
#include <vector>

#include "base/function_ref.h"
#include "sort/merger.h"
#include "sort/sort_buffer.h"

namespace sw {

class ParallelSorter {
 public:
  // `memory_bytes` is for all workers together. `interrupt` may be null.
  ParallelSorter(const TempSpace& temp, std::size_t workers, std::size_t memory_bytes,
                 const Interrupt* interrupt);

  // One thread for each worker number. It is slow unless a worker's ordinals ascend.
  void add(std::size_t worker, Bytes key, std::uint64_t ordinal) {
    Worker& self = *workers_[worker];
    if (self.buffer.memory_bytes() >= self.batch_bytes || ordinal < self.last_ordinal) {
      finish_batch(self);
    }
    self.last_ordinal = ordinal;
    self.buffer.add(key, ordinal, {});
  }

  // Sorts the worker's batch if add() would soon have to, and then first calls `before_sorting`.
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting);

  // Call it once, after the last add().
  void sort();

  // Boundaries, in order, that cut the records into parts of about equal size: one for each worker,
  // unless the records are too few to be worth it.
  std::vector<sorting::Boundary> divide() const;
  // Thread-safe.
  sorting::Merger read(sorting::Part part) const;

  std::uint64_t spilled_bytes() const;

 private:
  struct alignas(64) Worker {
    sorting::SortBuffer buffer;
    std::size_t batch_bytes;
    std::uint64_t last_ordinal;
    sorting::RunWriter writer;
    std::vector<sorting::Run> runs;
  };

  void finish_batch(Worker& worker) const;

  const Interrupt* interrupt_;
  // What one worker may use for its batch, and later for the buffers of its merge.
  std::size_t working_bytes_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<sorting::Run> runs_;
};

}  // namespace sw
