#include "sort/merger.h"

#include <algorithm>

#include "base/check.h"

namespace sw::sorting {

Merger::Merger(std::span<const Run> runs, Payloads payloads, Part part,
               const Interrupt* interrupt) {
  SW_CHECK(runs.size() <= kMaxFanIn);
  readers_.reserve(runs.size());
  for (const Run& run : runs) {
    readers_.emplace_back(run, payloads, part, interrupt);
    if (readers_.back().at_end()) readers_.pop_back();
  }
  losers_.resize(readers_.size());
}

const Record* Merger::start() {
  if (readers_.empty()) return nullptr;
  crown(play(1));
  return &winner_->record();
}

void Merger::crown(Rank rank) {
  winner_number_ = number_of(rank);
  winner_ = &readers_[winner_number_];
}

// Fills in the losers under `node`, and returns its winner.
Merger::Rank Merger::play(std::size_t node) {
  if (node >= readers_.size()) {
    const std::size_t number = node - readers_.size();
    return rank_of(readers_[number], number);
  }
  Rank winner = play(2 * node);
  Rank loser = play(2 * node + 1);
  if (precedes(loser, winner)) std::swap(winner, loser);
  losers_[node] = loser;
  return winner;
}

// `rank` is that of the last winner's next record.
void Merger::replay(Rank rank) {
  const std::size_t parent = (readers_.size() + winner_number_) / 2;
  for (std::size_t node = parent; node > 0; node /= 2) {
    // The outcome is a coin toss, so it is a mask that swaps the two rather than a branch.
    const Rank rival = losers_[node];
    const std::uint64_t mask = 0 - std::uint64_t{precedes(rival, rank)};
    const Rank change = (rival ^ rank) & (Rank{mask} << 64 | mask);
    losers_[node] = rival ^ change;
    rank ^= change;
  }

  if (number_of(rank) != winner_number_) {
    runner_up_ = kUnknown;
    crown(rank);
    return;
  }
  runner_up_ = ~Rank{0};
  for (std::size_t node = parent; node > 0; node /= 2) {
    if (precedes(losers_[node], runner_up_)) runner_up_ = losers_[node];
  }
}

void reduce_runs(std::vector<Run>& runs, Payloads payloads, RunWriter& writer,
                 std::size_t memory_bytes, const Interrupt* interrupt) {
  constexpr std::size_t kMinFanIn = 4;
  // The runs of many workers may then be merged together.
  constexpr std::size_t kMaxReducedRuns = kMaxFanIn / 1024;
  std::size_t buffer_bytes = sizeof(RunReader);
  for (const Run& run : runs) {
    for (const Block& block : run) {
      if (!block.resident) buffer_bytes = std::max(buffer_bytes, block.size);
    }
  }
  const std::size_t fan_in = std::clamp(memory_bytes / buffer_bytes, kMinFanIn, kMaxReducedRuns);

  while (runs.size() > fan_in) {
    const std::size_t count = std::min(fan_in, runs.size() - fan_in + 1);
    Merger merger({runs.data(), count}, payloads, {}, interrupt);
    while (const Record* record = merger.next()) writer.add(*record);
    runs.erase(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(count));
    runs.push_back(writer.finish_run());
  }
}

}  // namespace sw::sorting
