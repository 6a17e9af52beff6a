// Finds the successive matches of a pattern in one text. Without back references, finding them all
// takes time linear in the text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/interrupt.h"
#include "expr/regex/dfa.h"
#include "expr/regex/regex.h"
#include "expr/regex/subject.h"
#include "expr/regex/submatches.h"

namespace sw::regex {

class Matcher {
 public:
  // No match starts before `from`, though constraints see the text there. If that is past the end
  // there is none at all. The interrupt may be null.
  Matcher(Regex& regex, std::string_view text, std::size_t from, const Interrupt* interrupt);
  Matcher(const Matcher&) = delete;
  Matcher& operator=(const Matcher&) = delete;

  // Quicker than next(), and instead of it.
  bool has_match();
  // The next match starts where the last one ended, or one character later if that was empty.
  bool next();

  // These require that next() has found a match.
  Span match() const { return match_; }
  // Zero is the whole match. Nothing if there is no such group, or it took no part.
  std::optional<Span> group(std::size_t number);

  std::size_t group_count() const { return program_.group_count; }

 private:
  bool search(Preference preference);
  std::optional<std::size_t> next_candidate(std::size_t from) const;
  std::optional<std::size_t> try_at(std::size_t start, Preference preference);
  std::optional<std::size_t> try_back_references_at(std::size_t start, Preference preference);
  bool tries_end_of_text(std::size_t from);
  // Among the NFA's matches that start at `from` or later.
  std::optional<std::size_t> earliest_end(std::size_t from);
  std::size_t after_character(std::size_t position) const;
  void evaluate_lookarounds();
  // The positions from `from` on at which a match of the fragment starts, or else ends.
  template <Direction kDirection>
  std::vector<bool> mark_matches(FragmentId fragment, std::size_t from);

  const Program& program_;
  Dfa& dfa_;
  Subject subject_;
  Submatches submatches_;
  std::size_t from_;
  Span match_;
  bool are_groups_assigned_ = false;

  DeadEnds dead_ends_;
  std::size_t wasted_work_ = 0;
  // Where the NFA has a match start. Empty until trying positions one by one has proved wasteful.
  std::vector<bool> starts_;
};

}  // namespace sw::regex
