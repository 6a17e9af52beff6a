// Shares a match out among the groups, from the outside in and from left to right: each step gives
// its first child the longest or shortest piece that leaves a match for the remainder. Without back
// references no choice is ever undone. With them this is also what decides whether there is a
// match.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "expr/regex/dfa.h"
#include "expr/regex/program.h"
#include "expr/regex/subject.h"

namespace sw::regex {

class Submatches {
 public:
  Submatches(const Program& program, Dfa& dfa, Subject& subject)
      : program_(program), dfa_(dfa), subject_(subject) {}

  // False if the back references rule the match out. Requires: the program's NFA accepts it.
  bool assign(Span match);
  // Counting from one. Nothing if the group took no part in the match.
  std::optional<Span> group(std::size_t number) const { return groups_[number]; }

 private:
  class Loop;

  // These require that the step's fragment accepts the span, and that its groups are unset. They
  // leave them so if they fail.
  bool assign(const Step& step, Span span);
  bool assign_sequence(const Step& step, std::size_t first_child, Span span);
  bool assign_alternation(const Step& step, Span span);
  bool assign_loop(const Step& step, Span span);

  // Where that child of a sequence may end, the best place first.
  std::vector<std::size_t> find_splits(const Step& step, std::size_t child, Span span);
  // Sets `ends_` to where a match of the step that starts with the span may end in it, in order.
  void list_ends(const Step& step, Span span);
  void list_back_reference_ends(const Step& step, Span span);
  // The end of a copy of `original` that starts with the span and lies within it.
  std::optional<std::size_t> skip_copy(Span original, Span span);
  bool accepts(const Step& step, Span span);
  void unset_groups(const Step& step);

  const Program& program_;
  Dfa& dfa_;
  Subject& subject_;
  std::vector<std::optional<Span>> groups_;
  std::vector<std::size_t> ends_;
};

}  // namespace sw::regex
