// Merges runs with a tree of losers. Not thread-safe, but several may read the same runs.
//
// While one run keeps winning, as with presorted input or few distinct keys, a record costs one
// comparison with the runner-up rather than one for each level of the tree.
#pragma once

#include <span>
#include <vector>

#include "sort/run.h"

namespace sw::sorting {

inline constexpr int kReaderBits = 20;
inline constexpr std::size_t kMaxFanIn = std::size_t{1} << kReaderBits;

class Merger {
 public:
  // The runs and the part's boundaries must outlive it. `interrupt` may be null.
  Merger(std::span<const Run> runs, Payloads payloads, Part part, const Interrupt* interrupt);

  // Null at the end. The record lasts until the next call.
  const Record* next() {
    if (winner_ == nullptr) return start();
    winner_->advance();
    const Rank rank = rank_of(*winner_, winner_number_);
    if (!precedes(rank, runner_up_)) replay(rank);
    return winner_->at_end() ? nullptr : &winner_->record();
  }

 private:
  // A reader's current record as one number, which settles nearly every comparison without a branch
  // or a look at the reader. From the top: the key's first eight bytes; in four bits its length, or
  // kLongKey or kAtEnd; the ordinal; the reader's number.
  using Rank = __uint128_t;
  static constexpr int kLengthShift = kOrdinalBits + kReaderBits;
  static constexpr std::uint64_t kLongKey = 9;
  static constexpr std::uint64_t kAtEnd = 15;
  // No rank precedes it.
  static constexpr Rank kUnknown = 0;

  static Rank rank_of(const RunReader& reader, std::size_t number) {
    const Record& record = reader.record();
    const std::uint64_t length = reader.at_end() ? kAtEnd : std::min(record.key.size(), kLongKey);
    return Rank{reader.head()} << 64 |
           (length << kLengthShift | record.ordinal << kReaderBits | number);
  }
  static std::size_t number_of(Rank rank) {
    return static_cast<std::size_t>(rank) & (kMaxFanIn - 1);
  }

  bool precedes(Rank left, Rank right) const {
    if (static_cast<std::uint64_t>(left) >> kLengthShift == kLongKey &&
        (left ^ right) >> kLengthShift == 0) {
      const Bytes left_key = readers_[number_of(left)].record().key;
      const int order = left_key.compare(readers_[number_of(right)].record().key);
      if (order != 0) return order < 0;
    }
    return left < right;
  }

  const Record* start();
  Rank play(std::size_t node);
  void replay(Rank rank);
  void crown(Rank rank);

  std::vector<RunReader> readers_;
  // Node n has the children 2n and 2n + 1, and reader i is node readers_.size() + i.
  std::vector<Rank> losers_;
  RunReader* winner_ = nullptr;
  std::size_t winner_number_ = 0;
  // Known only after a reader has won twice running.
  Rank runner_up_ = kUnknown;
};

// Merges some of the runs into longer ones, until a Merger of all needs at most `memory_bytes`.
void reduce_runs(std::vector<Run>& runs, Payloads payloads, RunWriter& writer,
                 std::size_t memory_bytes, const Interrupt* interrupt);

}  // namespace sw::sorting
