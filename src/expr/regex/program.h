// A compiled pattern: an NFA that can be run in either direction, and the steps that share a match
// out among the groups. Immutable.
//
// In the NFA a back reference stands for whatever its group could match. So the NFA accepts all
// that the pattern does, and with back references possibly more, which the steps then rule out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "expr/regex/char_set.h"
#include "expr/regex/syntax.h"

namespace sw::regex {

enum class Direction : std::uint8_t { kForward, kBackward };

using NfaState = std::uint32_t;

struct Edge {
  enum class Kind : std::uint8_t { kEmpty, kCharacter, kAnchor, kLookaround };

  Kind kind = Kind::kEmpty;
  // As in Node.
  std::uint32_t value = 0;
  NfaState target = 0;
};

// The NFA's edges in one direction.
struct EdgeLists {
  std::span<const Edge> leaving(NfaState state) const {
    return {edges.data() + starts[state], edges.data() + starts[state + 1]};
  }

  std::vector<Edge> edges;
  // For each state, and one more.
  std::vector<std::uint32_t> starts;
};

// The part of the NFA that matches one part of the pattern. A forward run goes no further than
// `exit`, and a backward run no further than `fence`; either could otherwise come back in through
// an enclosing loop. The fence differs from the entry where that lies within a loop of the part.
struct Fragment {
  NfaState entry;
  NfaState exit;
  NfaState fence;
};

using FragmentId = std::uint32_t;
using StepId = std::uint32_t;

struct Step {
  enum class Kind : std::uint8_t {
    kOpaque,
    kGroup,
    kBackReference,
    kSequence,
    kAlternation,
    kLoop,
  };

  Kind kind = Kind::kOpaque;
  FragmentId fragment = 0;
  Traits traits;
  std::uint32_t group = 0;
  // Of a loop or a back reference.
  Quantifier quantifier;
  std::vector<StepId> children;
  // What is left to match after each child of a sequence but the last, or after each round of a
  // loop. The last one of a loop also serves for all later rounds.
  std::vector<FragmentId> remainders;
};

struct Program {
  struct LookaroundTest {
    bool is_ahead;
    bool is_negated;
    FragmentId fragment;
  };

  std::size_t state_count() const { return forward.starts.size() - 1; }
  const Step& whole() const { return steps[root]; }
  // Roughly.
  std::size_t size_bytes() const;

  EdgeLists forward;
  EdgeLists backward;
  std::vector<CharSet> sets;
  std::vector<Fragment> fragments;
  // Each comes after those nested in it.
  std::vector<LookaroundTest> lookarounds;
  std::vector<Step> steps;
  StepId root = 0;
  std::size_t group_count = 0;
  bool ignores_case = false;
  bool has_anchors = false;

  // Every match begins with this.
  std::string prefix;
  // The prefix is all there is to the pattern.
  bool is_literal = false;
  // Every match begins where the text does.
  bool is_anchored = false;
};

// Throws 2201B if the program would be too large.
Program compile(Syntax syntax);

}  // namespace sw::regex
