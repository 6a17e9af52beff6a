#include "sort/parallel_sorter.h"

#include <algorithm>
#include <iterator>

#include "base/interrupt.h"
#include "base/parallel.h"

namespace sw {
namespace {

constexpr std::size_t kMinWorkingBytes = 16 * 1024;
constexpr std::size_t kFirstBatchBytes = 2 * 1024 * 1024;
// Batches grow with the input, so that the runs do not become too many to merge at once.
constexpr std::size_t kRunsPerBatchSize = 48;
// make_room() leaves at least this share of a batch free.
constexpr std::size_t kHeadroomDivisor = 16;
// Fewer records than this are not worth a thread.
constexpr std::size_t kMinRecordsPerThread = 16 * 1024;

}  // namespace

ParallelSorter::ParallelSorter(const TempSpace& temp, std::size_t workers, std::size_t memory_bytes,
                               const Interrupt* interrupt)
    : interrupt_(interrupt),
      working_bytes_(std::max(kMinWorkingBytes, memory_bytes / workers / 3)) {
  const std::size_t resident_bytes = memory_bytes / workers / 3 * 2;
  for (std::size_t i = 0; i < workers; ++i) {
    workers_.push_back(std::make_unique<Worker>(Worker{
        .buffer = {sorting::Payloads::kAbsent, interrupt},
        .batch_bytes = std::min(kFirstBatchBytes, working_bytes_),
        .last_ordinal = 0,
        .writer = {temp, sorting::Payloads::kAbsent, resident_bytes},
    }));
  }
}

void ParallelSorter::make_room(std::size_t worker, FunctionRef<void()> before_sorting) {
  Worker& self = *workers_[worker];
  if (self.buffer.memory_bytes() < self.batch_bytes - self.batch_bytes / kHeadroomDivisor) return;
  before_sorting();
  finish_batch(self);
}

void ParallelSorter::finish_batch(Worker& worker) const {
  if (interrupt_ != nullptr) interrupt_->check();
  if (worker.buffer.size() == 0) return;
  worker.runs.push_back(worker.writer.drain(worker.buffer));
  if (worker.runs.size() % kRunsPerBatchSize == 0) {
    worker.batch_bytes = std::min(4 * worker.batch_bytes, working_bytes_);
  }
}

void ParallelSorter::sort() {
  const bool is_large = std::ranges::any_of(workers_, [](const auto& worker) {
    return !worker->runs.empty() || worker->buffer.size() >= kMinRecordsPerThread;
  });
  const std::size_t threads = is_large ? workers_.size() : 1;
  run_in_parallel(threads, [&](std::size_t thread) {
    for (std::size_t i = thread; i < workers_.size(); i += threads) {
      Worker& worker = *workers_[i];
      finish_batch(worker);
      worker.buffer = {sorting::Payloads::kAbsent, interrupt_};
      // Every reader will merge the runs of every worker.
      reduce_runs(worker.runs, sorting::Payloads::kAbsent, worker.writer,
                  working_bytes_ / workers_.size(), interrupt_);
    }
  });
  for (const auto& worker : workers_) std::ranges::move(worker->runs, std::back_inserter(runs_));
}

std::vector<sorting::Boundary> ParallelSorter::divide() const {
  std::vector<const sorting::Block*> blocks;
  std::size_t total = 0;
  for (const sorting::Run& run : runs_) {
    for (const sorting::Block& block : run) {
      blocks.push_back(&block);
      total += block.record_count;
    }
  }
  std::ranges::sort(blocks, [](auto* left, auto* right) { return left->first < right->first; });

  const std::size_t parts = std::min(workers_.size(), total / kMinRecordsPerThread);
  std::vector<sorting::Boundary> boundaries;
  std::size_t passed = 0;
  for (const sorting::Block* block : blocks) {
    const std::size_t next = boundaries.size() + 1;
    if (next < parts && passed >= total / parts * next) boundaries.push_back(block->first);
    passed += block->record_count;
  }
  return boundaries;
}

sorting::Merger ParallelSorter::read(sorting::Part part) const {
  return {runs_, sorting::Payloads::kAbsent, part, interrupt_};
}

std::uint64_t ParallelSorter::spilled_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto& worker : workers_) bytes += worker->writer.spilled_bytes();
  return bytes;
}

}  // namespace sw
