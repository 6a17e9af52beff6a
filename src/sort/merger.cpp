#include "sort/merger.h"

#include <algorithm>

namespace sw::sorting {

Merger::Merger(std::span<const Run> runs, Payloads payloads, Part part,
               const Interrupt* interrupt) {
  readers_.reserve(runs.size());
  for (const Run& run : runs) {
    readers_.emplace_back(run, payloads, part, interrupt);
    if (readers_.back().at_end()) readers_.pop_back();
  }
  losers_.resize(readers_.size());
}

const Record* Merger::start() {
  if (readers_.empty()) return nullptr;
  winner_ = play(1);
  return &winner_->record();
}

// Fills in the losers under `node`, and returns its winner.
RunReader* Merger::play(std::size_t node) {
  if (node >= readers_.size()) return &readers_[node - readers_.size()];
  RunReader* winner = play(2 * node);
  RunReader* loser = play(2 * node + 1);
  if (precedes(*loser, *winner)) std::swap(winner, loser);
  losers_[node] = loser;
  return winner;
}

void Merger::replay() {
  const std::size_t leaf = readers_.size() + static_cast<std::size_t>(winner_ - readers_.data());
  RunReader* best = winner_;
  for (std::size_t node = leaf / 2; node > 0; node /= 2) {
    // The outcome is a coin toss, so it picks an element rather than a branch.
    RunReader* const pair[] = {best, losers_[node]};
    const bool swapped = precedes(*pair[1], *pair[0]);
    best = pair[swapped];
    losers_[node] = pair[!swapped];
  }

  runner_up_ = nullptr;
  if (best == winner_) {
    for (std::size_t node = leaf / 2; node > 0; node /= 2) {
      if (runner_up_ == nullptr || precedes(*losers_[node], *runner_up_)) {
        runner_up_ = losers_[node];
      }
    }
  }
  winner_ = best;
}

void reduce_runs(std::vector<Run>& runs, Payloads payloads, RunWriter& writer,
                 std::size_t memory_bytes, const Interrupt* interrupt) {
  constexpr std::size_t kMinFanIn = 4;
  std::size_t buffer_bytes = sizeof(RunReader);
  for (const Run& run : runs) {
    for (const Block& block : run) {
      if (!block.resident) buffer_bytes = std::max(buffer_bytes, block.size);
    }
  }
  const std::size_t fan_in = std::max(kMinFanIn, memory_bytes / buffer_bytes);

  while (runs.size() > fan_in) {
    const std::size_t count = std::min(fan_in, runs.size() - fan_in + 1);
    Merger merger({runs.data(), count}, payloads, {}, interrupt);
    while (const Record* record = merger.next()) writer.add(*record);
    runs.erase(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(count));
    runs.push_back(writer.finish_run());
  }
}

}  // namespace sw::sorting
