#include "expr/regex/submatches.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "base/stack_depth.h"
#include "types/utf8.h"

namespace sw::regex {

// Cuts a span that is not empty into the rounds of a loop. Each round is as long or as short as the
// loop's body prefers, whatever the quantifier does. The groups keep what the last round captured.
class Submatches::Loop {
 public:
  Loop(Submatches& owner, const Step& step, Span span)
      : owner_(owner),
        step_(step),
        body_(owner.program_.steps[step.children[0]]),
        span_(span),
        remainder_starts_(step.remainders.size()),
        cuts_{span.begin} {}

  bool assign() {
    // The end that was last tried for the current round.
    std::optional<std::size_t> rejected;
    while (true) {
      const Span rest{cuts_.back(), span_.end};
      const std::optional<std::size_t> end = next_end(rest, rejected);
      if (!end) {
        if (cuts_.size() == 1) return false;
        hopeless_.insert(progress(cuts_.size() - 1, rest.begin));
        rejected = rest.begin;
        cuts_.pop_back();
        continue;
      }
      const bool is_last = *end == span_.end;
      if ((is_last || body_.traits.has_back_reference) &&
          !owner_.assign(body_, {rest.begin, *end})) {
        rejected = end;
        continue;
      }
      if (is_last) return true;
      owner_.unset_groups(body_);
      cuts_.push_back(*end);
      rejected.reset();
    }
  }

 private:
  // All that the later rounds depend on: which remainder they are, and where they start.
  using Progress = std::pair<std::size_t, std::size_t>;

  Progress progress(std::size_t rounds_done, std::size_t position) const {
    return {std::min(rounds_done, step_.remainders.size()) - 1, position};
  }

  std::optional<std::size_t> next_end(Span rest, std::optional<std::size_t> rejected) {
    const std::size_t round = cuts_.size();
    const std::size_t min = step_.quantifier.min;
    const bool is_lazy = body_.traits.preference == Preference::kShortest;
    const std::vector<bool>& remainder_starts = find_remainder_starts(progress(round, 0).first);
    // A round is empty only if there are too few characters to go round.
    const bool may_be_empty =
        round < min && utf8_prefix(owner_.subject_.slice(rest), min - round).size() == rest.size();

    Scan scan{body_.fragment, rest.begin, rest.end};
    if (rejected && !is_lazy) scan.limit = *rejected;
    if (!body_.traits.has_back_reference && step_.remainders.size() == 1) {
      scan.dead_ends = &dead_ends_;
    }
    return owner_.dfa_.find_end(
        owner_.subject_, scan, body_.traits.preference, [&](std::size_t end) {
          if (rejected && (is_lazy ? end <= *rejected : end >= *rejected)) return false;
          if (end == rest.end) return round >= min;
          return (end > rest.begin || may_be_empty) && remainder_starts[end - span_.begin] &&
                 !hopeless_.contains(progress(round, end));
        });
  }

  // For each position in the span, whether that remainder matches from there to the span's end.
  const std::vector<bool>& find_remainder_starts(std::size_t index) {
    std::vector<bool>& starts = remainder_starts_[index];
    if (!starts.empty()) return starts;
    starts.resize(span_.size() + 1);
    owner_.dfa_.run<Direction::kBackward>(
        owner_.subject_, {step_.remainders[index], span_.end, span_.begin}, [&](std::size_t start) {
          starts[start - span_.begin] = true;
          return true;
        });
    return starts;
  }

  Submatches& owner_;
  const Step& step_;
  const Step& body_;
  Span span_;
  std::vector<std::vector<bool>> remainder_starts_;
  // Where each round starts, up to the current one.
  std::vector<std::size_t> cuts_;
  std::set<Progress> hopeless_;
  DeadEnds dead_ends_;
};

bool Submatches::assign(Span match) {
  groups_.assign(program_.group_count + 1, std::nullopt);
  return assign(program_.whole(), match);
}

bool Submatches::assign(const Step& step, Span span) {
  check_stack_depth();
  switch (step.kind) {
    case Step::Kind::kOpaque:
      return true;
    case Step::Kind::kGroup:
      if (!assign(program_.steps[step.children[0]], span)) return false;
      groups_[step.group] = span;
      return true;
    case Step::Kind::kBackReference:
      return accepts(step, span);
    case Step::Kind::kSequence:
      return assign_sequence(step, 0, span);
    case Step::Kind::kAlternation:
      return assign_alternation(step, span);
    case Step::Kind::kLoop:
      break;
  }
  return assign_loop(step, span);
}

bool Submatches::assign_sequence(const Step& step, std::size_t first_child, Span span) {
  check_stack_depth();
  const Step& child = program_.steps[step.children[first_child]];
  if (first_child + 1 == step.children.size()) return assign(child, span);
  for (const std::size_t split : find_splits(step, first_child, span)) {
    if (!assign(child, {span.begin, split})) continue;
    if (assign_sequence(step, first_child + 1, {split, span.end})) return true;
    unset_groups(child);
  }
  return false;
}

bool Submatches::assign_alternation(const Step& step, Span span) {
  return std::ranges::any_of(step.children, [&](StepId id) {
    return accepts(program_.steps[id], span) && assign(program_.steps[id], span);
  });
}

bool Submatches::assign_loop(const Step& step, Span span) {
  const Step& body = program_.steps[step.children[0]];
  if (span.size() > 0) {
    return step.quantifier.max == 1 ? assign(body, span) : Loop(*this, step, span).assign();
  }
  // One empty round is better than none, unless the body is lazy. PostgreSQL never takes two.
  const std::size_t min = step.quantifier.min;
  if (min == 0 && body.traits.preference == Preference::kShortest) return true;
  return (min <= 1 && accepts(body, span) && assign(body, span)) || min == 0;
}

std::vector<std::size_t> Submatches::find_splits(const Step& step, std::size_t child, Span span) {
  const Step& head = program_.steps[step.children[child]];
  list_ends(head, span);
  // The sequence's fragment accepts the span, so a sole end of the head's fragment must do.
  if (ends_.empty() || (ends_.size() == 1 && head.kind != Step::Kind::kBackReference)) return ends_;

  const bool is_lazy = head.traits.preference == Preference::kShortest;
  const bool needs_all = step.traits.has_back_reference;
  std::vector<std::size_t> splits;
  const Scan remainder{step.remainders[child], span.end, ends_.front()};
  dfa_.run<Direction::kBackward>(subject_, remainder, [&](std::size_t start) {
    while (!ends_.empty() && ends_.back() > start) ends_.pop_back();
    if (ends_.empty() || ends_.back() != start) return true;
    if (!needs_all) splits.clear();
    splits.push_back(start);
    return needs_all || is_lazy;
  });
  if (is_lazy) std::ranges::reverse(splits);
  return splits;
}

void Submatches::list_ends(const Step& step, Span span) {
  ends_.clear();
  if (step.kind == Step::Kind::kBackReference) return list_back_reference_ends(step, span);
  dfa_.run<Direction::kForward>(subject_, {step.fragment, span.begin, span.end},
                                [&](std::size_t end) {
                                  ends_.push_back(end);
                                  return true;
                                });
}

// A reference to a group that took no part fails, even if it may be repeated zero times.
void Submatches::list_back_reference_ends(const Step& step, Span span) {
  subject_.spend(1);
  const std::optional<Span> original = groups_[step.group];
  if (!original) return;
  if (step.quantifier.min == 0 || original->size() == 0) ends_.push_back(span.begin);
  for (std::size_t copies = 1; copies <= step.quantifier.max && original->size() > 0; ++copies) {
    const std::optional<std::size_t> end = skip_copy(*original, span);
    if (!end) return;
    if (copies >= step.quantifier.min) ends_.push_back(*end);
    span.begin = *end;
  }
}

std::optional<std::size_t> Submatches::skip_copy(Span original, Span span) {
  subject_.spend(original.size());
  std::string_view wanted = subject_.slice(original);
  std::string_view rest = subject_.slice(span);
  if (rest.starts_with(wanted)) return span.begin + wanted.size();
  if (!program_.ignores_case) return std::nullopt;
  while (!wanted.empty()) {
    if (rest.empty()) return std::nullopt;
    if (lower_case_of(take_code_point(wanted)) != lower_case_of(take_code_point(rest))) {
      return std::nullopt;
    }
  }
  return span.end - rest.size();
}

bool Submatches::accepts(const Step& step, Span span) {
  list_ends(step, span);
  return !ends_.empty() && ends_.back() == span.end;
}

void Submatches::unset_groups(const Step& step) {
  for (std::size_t number = step.traits.first_group; number <= step.traits.last_group; ++number) {
    groups_[number].reset();
  }
}

}  // namespace sw::regex
