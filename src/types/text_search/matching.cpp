// Outside a phrase the operators are Boolean. Within one they work on sets of places: those at
// which a match of the operand ends. NOT gives a complement, so that `!a <-> b` finds each b that
// follows something other than a.
#include "types/text_search/matching.h"

#include <algorithm>
#include <iterator>

#include "base/stack_depth.h"

namespace sw::fts {
namespace {

struct PhraseMatches {
  bool is_empty() const { return !is_unknown && !is_complement && ends.empty(); }

  // In ascending order.
  std::vector<int> ends;
  // It matches everywhere but at `ends`.
  bool is_complement = false;
  bool is_unknown = false;
  // From the first lexeme of a match to its last.
  int width = 0;
};

void shift_ends(PhraseMatches& matches, int places) {
  for (int& end : matches.ends) end += places;
}

PhraseMatches complement_of(PhraseMatches matches) {
  matches.is_complement = !matches.is_complement;
  return matches;
}

PhraseMatches intersection_of(const PhraseMatches& left, const PhraseMatches& right, int width) {
  PhraseMatches both{.is_complement = left.is_complement && right.is_complement, .width = width};
  const auto out = std::back_inserter(both.ends);
  if (both.is_complement) {
    std::ranges::set_union(left.ends, right.ends, out);
  } else if (left.is_complement) {
    std::ranges::set_difference(right.ends, left.ends, out);
  } else if (right.is_complement) {
    std::ranges::set_difference(left.ends, right.ends, out);
  } else {
    std::ranges::set_intersection(left.ends, right.ends, out);
  }
  return both;
}

class QueryEvaluator {
 public:
  QueryEvaluator(Locator locate, InterruptPacer& pacer) : locate_(locate), pacer_(pacer) {}

  bool holds(const QueryNode& node) {
    using enum QueryNode::Kind;
    check_stack_depth();
    pacer_.step();
    if (node.kind == kLexeme) return locate_(node, nullptr) != Presence::kAbsent;
    if (node.kind == kNot) return !holds(*node.right);
    if (node.kind == kAnd) return holds(*node.left) && holds(*node.right);
    if (node.kind == kOr) return holds(*node.left) || holds(*node.right);
    const PhraseMatches matches = matches_of(node);
    return !matches.is_unknown && !matches.is_empty();
  }

 private:
  PhraseMatches matches_of(const QueryNode& node) {
    using enum QueryNode::Kind;
    check_stack_depth();
    if (node.kind == kLexeme) return places_of(node);
    if (node.kind == kNot) return complement_of(matches_of(*node.right));

    PhraseMatches left = matches_of(*node.left);
    if (node.kind != kOr && left.is_empty()) return {};
    PhraseMatches right = matches_of(*node.right);
    if (right.is_empty() && (node.kind != kOr || left.is_empty())) return {};
    if (left.is_unknown || right.is_unknown) return {.is_unknown = true};
    pacer_.step(left.ends.size() + right.ends.size());

    if (node.kind == kPhrase) {
      shift_ends(left, node.distance + right.width);
      return intersection_of(left, right, left.width + node.distance + right.width);
    }
    // The operands of AND and OR start at the same place, and the narrower counts as padded.
    const int width =
        std::max(left.is_empty() ? 0 : left.width, right.is_empty() ? 0 : right.width);
    shift_ends(left, width - left.width);
    shift_ends(right, width - right.width);
    if (node.kind == kAnd) return intersection_of(left, right, width);
    return complement_of(
        intersection_of(complement_of(std::move(left)), complement_of(std::move(right)), width));
  }

  PhraseMatches places_of(const QueryNode& operand) {
    PhraseMatches matches;
    std::vector<int>& ends = matches.ends;
    matches.is_unknown = locate_(operand, &ends) == Presence::kUnplaced;
    pacer_.step(ends.size());
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    return matches;
  }

  Locator locate_;
  InterruptPacer& pacer_;
};

}  // namespace

bool satisfies(QueryTree query, Locator locate, InterruptPacer& pacer) {
  return query != nullptr && QueryEvaluator(locate, pacer).holds(*query);
}

bool vector_matches(const VectorView& vector, QueryTree query, InterruptPacer& pacer) {
  const auto locate = [&](const QueryNode& operand, std::vector<int>* places) {
    for (const std::size_t index : vector.find(operand.lexeme, operand.is_prefix)) {
      const VectorEntry entry = vector[index];
      pacer.step();
      // A stripped lexeme passes for any weight.
      if (entry.position_count() == 0) return Presence::kUnplaced;
      for (const Position position : entry.positions()) {
        if (!operand.accepts_weight(position.weight())) continue;
        if (places == nullptr) return Presence::kPresent;
        places->push_back(position.place());
      }
    }
    return places == nullptr || places->empty() ? Presence::kAbsent : Presence::kPresent;
  };
  return satisfies(query, locate, pacer);
}

}  // namespace sw::fts
