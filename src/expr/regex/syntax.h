// A parsed pattern. Nodes refer to each other by number, so that destroying a deep tree does not
// recurse.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "expr/regex/char_set.h"

namespace sw::regex {

// What stands to one side of a position in the text.
enum class Neighbor : std::uint8_t { kEdge, kNewline, kWord, kOther };
constexpr unsigned kNeighborCount = 4;

enum class Anchor : std::uint8_t {
  kTextStart,
  kTextEnd,
  kLineStart,
  kLineEnd,
  kWordStart,
  kWordEnd,
  kWordEdge,
  kNotWordEdge,
};

enum class Preference : std::uint8_t { kNone, kLongest, kShortest };

struct Quantifier {
  static constexpr std::uint32_t kUnbounded = UINT32_MAX;

  std::uint32_t min = 1;
  std::uint32_t max = 1;
  Preference preference = Preference::kNone;
};

// What a part of the pattern contains.
struct Traits {
  // That of its first quantifier that has one.
  Preference preference = Preference::kNone;
  bool has_both_preferences = false;
  bool has_back_reference = false;
  // The numbers of its capturing groups, if it has any.
  std::uint32_t first_group = UINT32_MAX;
  std::uint32_t last_group = 0;

  bool has_group() const { return last_group != 0; }
  // Whether it matters only where it starts and ends, and not how it matches in between.
  bool is_opaque() const { return !has_group() && !has_back_reference; }

  Traits followed_by(const Traits& next) const {
    if (preference == Preference::kNone && next.preference != Preference::kNone) {
      return next.followed_by(*this);
    }
    const bool differs = next.preference != Preference::kNone && next.preference != preference;
    return {preference, has_both_preferences || next.has_both_preferences || differs,
            has_back_reference || next.has_back_reference, std::min(first_group, next.first_group),
            std::max(last_group, next.last_group)};
  }
};

using NodeId = std::uint32_t;

struct Node {
  enum class Kind : std::uint8_t {
    kCharacter,
    kAnchor,
    kLookaround,
    kBackReference,
    kGroup,
    kRepeat,
    kSequence,
    kAlternation,
  };

  Kind kind;
  // The Anchor, or the number of the set, lookaround or group.
  std::uint32_t value = 0;
  Quantifier quantifier;
  Traits traits;
  std::vector<NodeId> children;
};

struct Lookaround {
  bool is_ahead = false;
  bool is_negated = false;
  NodeId body = 0;
};

struct Syntax {
  NodeId root = 0;
  std::vector<Node> nodes;
  std::vector<CharSet> sets;
  // Each comes after those nested in it.
  std::vector<Lookaround> lookarounds;
  // The body of group 1 comes first.
  std::vector<NodeId> groups;
  bool ignores_case = false;
};

}  // namespace sw::regex
