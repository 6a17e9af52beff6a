// Runs any fragment of a program over a text, in either direction, in time linear in the text.
//
// States and transitions are made when a text first needs them. When they outgrow their budget they
// are all dropped, and the scan goes on from the state that it is in. For one thread at a time.
//
// Whether an anchor holds depends on the characters to both sides. So a state remembers the kind of
// character that led to it, its empty edges are followed only when the next one is known, and it is
// the transition on that character which tells whether a match ended before it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "expr/regex/alphabet.h"
#include "expr/regex/program.h"
#include "expr/regex/subject.h"

namespace sw::regex {

// Keeps a series of forward scans linear. To find the longest match of a|a.*b in "aaaa...", a scan
// must read to the end, and so must the next, from one character on. But a scan that comes to a
// position in the state in which an earlier one did can find nothing that the earlier did not.
//
// Requires: the scans have the same limit, and each starts no sooner than the last position that an
// earlier one had a use for.
class DeadEnds {
 public:
  // Notes the visit, and tells whether there was one before. States of different generations of
  // the DFA cannot be compared.
  bool revisits(std::uint64_t generation, std::uint32_t state, std::size_t position);

 private:
  std::uint64_t generation_ = 0;
  std::unordered_set<std::uint64_t> visits_;
};

struct Scan {
  FragmentId fragment;
  std::size_t from;
  std::size_t limit;
  // Matches may start anywhere on the way, and not only at `from`.
  bool is_floating = false;
  DeadEnds* dead_ends = nullptr;
};

class Dfa {
 public:
  explicit Dfa(const Program& program);

  // Calls visit(position) wherever a match of the fragment ends, in the order of the scan, for as
  // long as that returns true. It must not use the DFA. Returns how far the scan came.
  template <Direction kDirection, typename Visit>
  std::size_t run(Subject& subject, const Scan& scan, Visit visit);

  // Of the ends of a forward scan that is_usable(position) admits, the preferred one.
  template <typename IsUsable>
  std::optional<std::size_t> find_end(Subject& subject, const Scan& scan, Preference preference,
                                      IsUsable is_usable) {
    std::optional<std::size_t> found;
    run<Direction::kForward>(subject, scan, [&](std::size_t end) {
      if (!is_usable(end)) return true;
      found = end;
      return preference != Preference::kShortest;
    });
    return found;
  }

  std::size_t size_bytes() const { return cached_bytes_ + alphabet_.size_bytes(); }

 private:
  // A state, as the offset of its row in the table.
  using RowOffset = std::uint32_t;
  // The next state's row, with these flags.
  using Transition = std::uint32_t;
  static constexpr Transition kEndsMatch = 1U << 29;
  static constexpr Transition kDead = 1U << 30;
  // It depends on a lookaround, and in place of a row has the number of a Question.
  static constexpr Transition kAsks = 1U << 31;
  static constexpr Transition kPayload = kEndsMatch - 1;
  static constexpr Transition kUnknown = UINT32_MAX;

  // Between two of these pauses a scan does nothing but follow transitions.
  static constexpr std::size_t kBlockBytes = 128;

  struct State {
    FragmentId fragment;
    Direction direction;
    bool is_floating;
    Neighbor behind;
    // Where the last character led, in order.
    std::vector<NfaState> reached;
    // What is known of the lookarounds at this position: twice the number, plus one if it holds.
    std::vector<std::uint32_t> answers;

    bool operator==(const State&) const = default;
  };

  struct StateHash {
    std::size_t operator()(const State& state) const;
  };

  struct Question {
    std::uint32_t lookaround;
    // The asking state with either answer added.
    RowOffset informed[2] = {kUnknown, kUnknown};
  };

  struct Character {
    char32_t code;
    std::uint32_t size;
  };

  // The one that a scan at `position` comes to next. Requires: there is one.
  template <Direction kDirection>
  static Character read(std::string_view text, std::size_t position) {
    const auto byte = static_cast<unsigned char>(
        text[kDirection == Direction::kForward ? position : position - 1]);
    if (byte < 0x80) [[likely]] {
      return {byte, 1};
    }
    return decode(text, position, kDirection);
  }
  static Character decode(std::string_view text, std::size_t position, Direction direction);
  // As read(), or kNoCharacter.
  static char32_t peek(std::string_view text, std::size_t position, Direction direction);

  RowOffset start(std::string_view text, const Scan& scan, Direction direction);
  // The transition, without kAsks. Rows that the caller holds are stale afterwards.
  Transition resolve(RowOffset row, char32_t code, Subject& subject, std::size_t position);
  Transition make_transition(const State& state, char32_t code, Subject& subject);
  RowOffset inform(RowOffset row, std::uint32_t question, bool holds);
  RowOffset intern(State state);
  const State& state_at(RowOffset row) const { return *states_[row / width_]; }
  bool is_over_budget() const;
  void forget_states();
  // Returns the new row of the one state that it keeps.
  RowOffset forget_states_but(RowOffset row, std::size_t new_width);

  const Program& program_;
  Alphabet alphabet_;

  // A column for each symbol. That of Alphabet::kUnclassified stays unknown.
  std::vector<Transition> table_;
  std::size_t width_ = 16;
  std::unordered_map<State, RowOffset, StateHash> rows_;
  std::vector<const State*> states_;
  std::vector<Question> questions_;
  // For each fragment, direction, is_floating and neighbor.
  std::vector<RowOffset> starts_;
  std::size_t cached_bytes_ = 0;
  std::uint64_t generation_ = 0;

  // For make_transition(): the states to expand, and the last call that saw each.
  std::vector<NfaState> pending_;
  std::vector<std::uint64_t> last_seen_;
  std::uint64_t transitions_made_ = 0;
};

template <Direction kDirection, typename Visit>
std::size_t Dfa::run(Subject& subject, const Scan& scan, Visit visit) {
  constexpr bool kIsForward = kDirection == Direction::kForward;
  const auto precedes = [](std::size_t a, std::size_t b) { return kIsForward ? a < b : a > b; };
  const std::string_view text = subject.text;
  subject.spend(kBlockBytes);
  RowOffset row = start(text, scan, kDirection);
  std::size_t at = scan.from;

  while (precedes(at, scan.limit)) {
    // Forward scans pause at the same positions, wherever they began, so that they can meet there.
    const std::size_t pause = kIsForward ? std::min(scan.limit, at - at % kBlockBytes + kBlockBytes)
                                         : at - std::min(at - scan.limit, kBlockBytes);
    do {
      const auto [code, size] = read<kDirection>(text, at);
      Transition next = table_[row + alphabet_.find(code)];
      if (next > kPayload) {
        if (next >= kAsks) next = resolve(row, code, subject, at);
        if ((next & kEndsMatch) != 0 && !visit(at)) return at;
        if ((next & kDead) != 0) return at;
        next &= kPayload;
      }
      row = next;
      at = kIsForward ? at + size : at - size;
    } while (precedes(at, pause));

    subject.spend(kBlockBytes);
    const bool is_worth_noting = scan.dead_ends != nullptr && at - scan.from >= kBlockBytes;
    if (is_worth_noting && scan.dead_ends->revisits(generation_, row, at)) return at;
  }

  const char32_t beyond = peek(text, at, kDirection);
  Transition last = table_[row + alphabet_.find(beyond)];
  if (last >= kAsks) last = resolve(row, beyond, subject, at);
  if ((last & kEndsMatch) != 0) visit(at);
  return at;
}

}  // namespace sw::regex
