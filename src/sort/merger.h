// Merges runs with a tree of losers. Not thread-safe, but several may read the same runs.
//
// While one run keeps winning, as with presorted input or few distinct keys, a record costs one
// comparison with the runner-up rather than one for each level of the tree.
#pragma once

#include <span>
#include <vector>

#include "sort/run.h"

namespace sw::sorting {

class Merger {
 public:
  // The runs and the part's boundaries must outlive it. `interrupt` may be null.
  Merger(std::span<const Run> runs, Payloads payloads, Part part, const Interrupt* interrupt);

  // Null at the end. The record lasts until the next call.
  const Record* next() {
    if (winner_ == nullptr) return start();
    winner_->advance();
    if (runner_up_ == nullptr || precedes(*runner_up_, *winner_)) replay();
    return winner_->at_end() ? nullptr : &winner_->record();
  }

 private:
  static bool precedes(const RunReader& left, const RunReader& right) {
    if (left.head() != right.head()) return left.head() < right.head();
    if (left.at_end() || right.at_end()) return !left.at_end();
    const Record& first = left.record();
    const Record& second = right.record();
    if (first.key.size() > 8 || first.key.size() != second.key.size()) {
      if (const int order = compare_keys(first.key, second.key); order != 0) return order < 0;
    }
    return first.ordinal < second.ordinal;
  }

  const Record* start();
  RunReader* play(std::size_t node);
  void replay();

  std::vector<RunReader> readers_;
  // Node n has the children 2n and 2n + 1, and reader i is node readers_.size() + i.
  std::vector<RunReader*> losers_;
  RunReader* winner_ = nullptr;
  // Known only after a reader has won twice running.
  const RunReader* runner_up_ = nullptr;
};

// Merges some of the runs into longer ones, until a Merger of all needs at most `memory_bytes`.
void reduce_runs(std::vector<Run>& runs, Payloads payloads, RunWriter& writer,
                 std::size_t memory_bytes, const Interrupt* interrupt);

}  // namespace sw::sorting
