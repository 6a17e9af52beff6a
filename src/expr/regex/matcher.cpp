#include "expr/regex/matcher.h"

#include <cstring>

#include "types/utf8.h"

namespace sw::regex {
namespace {

// Starting a scan costs about as much as scanning this many characters.
constexpr std::size_t kWorkToStartScan = 16;

}  // namespace

Matcher::Matcher(Regex& regex, std::string_view text, std::size_t from, const Interrupt* interrupt)
    : program_(regex.program),
      dfa_(regex.dfa),
      subject_{text, interrupt},
      submatches_(program_, dfa_, subject_),
      from_(from) {}

bool Matcher::has_match() {
  const Step& whole = program_.whole();
  if (program_.is_anchored || !program_.prefix.empty() || whole.traits.has_back_reference) {
    return search(whole.traits.has_back_reference ? whole.traits.preference
                                                  : Preference::kShortest);
  }
  if (from_ > subject_.text.size()) return false;
  evaluate_lookarounds();
  return earliest_end(from_).has_value();
}

bool Matcher::next() {
  if (!search(program_.whole().traits.preference)) return false;
  from_ = match_.size() == 0 ? after_character(match_.end) : match_.end;
  return true;
}

std::optional<Span> Matcher::group(std::size_t number) {
  if (number == 0) return match_;
  if (number > program_.group_count) return std::nullopt;
  if (!are_groups_assigned_) submatches_.assign(match_);
  are_groups_assigned_ = true;
  return submatches_.group(number);
}

// Candidates are tried in turn for as long as the failures have cost less than scanning the text up
// to them would have. After that, one backward scan finds the true starts in the rest of the text.
bool Matcher::search(Preference preference) {
  const bool has_back_reference = program_.whole().traits.has_back_reference;
  const std::size_t origin = from_;
  are_groups_assigned_ = has_back_reference;
  while (const std::optional<std::size_t> start = next_candidate(from_)) {
    evaluate_lookarounds();
    if (const std::optional<std::size_t> end = try_at(*start, preference)) {
      match_ = {*start, *end};
      return !has_back_reference || *start < subject_.text.size() || tries_end_of_text(origin);
    }
    if (program_.is_anchored) return false;
    from_ = after_character(*start);
    if (starts_.empty() && wasted_work_ > from_ + kWorkToStartScan) {
      starts_ = mark_matches<Direction::kBackward>(program_.whole().fragment, *start);
    }
  }
  return false;
}

std::optional<std::size_t> Matcher::next_candidate(std::size_t from) const {
  const std::string_view text = subject_.text;
  const std::string_view prefix = program_.prefix;
  if (from > text.size()) return std::nullopt;
  if (program_.is_anchored) {
    if (from > 0 || !text.starts_with(prefix)) return std::nullopt;
    return from;
  }
  if (!starts_.empty()) {
    for (; from <= text.size(); ++from) {
      if (starts_[from]) return from;
    }
    return std::nullopt;
  }
  if (prefix.empty()) return from;
  if (text.size() - from < prefix.size()) return std::nullopt;
  const void* found = memmem(text.data() + from, text.size() - from, prefix.data(), prefix.size());
  if (found == nullptr) return std::nullopt;
  return static_cast<const char*>(found) - text.data();
}

std::optional<std::size_t> Matcher::try_at(std::size_t start, Preference preference) {
  subject_.spend(kWorkToStartScan);
  if (program_.is_literal) return start + program_.prefix.size();
  if (program_.whole().traits.has_back_reference) return try_back_references_at(start, preference);

  std::optional<std::size_t> found;
  const Scan scan{program_.whole().fragment, start, subject_.text.size(), false,
                  program_.is_anchored ? nullptr : &dead_ends_};
  const std::size_t reached = dfa_.run<Direction::kForward>(subject_, scan, [&](std::size_t end) {
    found = end;
    return preference != Preference::kShortest;
  });
  if (!found) wasted_work_ += kWorkToStartScan + (reached - start);
  return found;
}

std::optional<std::size_t> Matcher::try_back_references_at(std::size_t start,
                                                           Preference preference) {
  const bool is_lazy = preference == Preference::kShortest;
  Scan scan{program_.whole().fragment, start, subject_.text.size()};
  std::optional<std::size_t> rejected;
  const auto is_untried = [&](std::size_t end) {
    return !rejected || (is_lazy ? end > *rejected : end < *rejected);
  };
  while (const auto end = dfa_.find_end(subject_, scan, preference, is_untried)) {
    if (submatches_.assign({start, *end})) return end;
    rejected = end;
    if (!is_lazy) scan.limit = *end;
  }
  wasted_work_ += scan.limit - start + kWorkToStartScan;
  return std::nullopt;
}

// With back references, PostgreSQL tries starts in batches, each up to where the NFA's next match
// could end. If a batch ends just before the last character, it overlooks an empty match after
// that.
bool Matcher::tries_end_of_text(std::size_t from) {
  const std::size_t size = subject_.text.size();
  do {
    const std::size_t batch_end = earliest_end(from).value_or(size);
    if (batch_end == size) return true;
    from = after_character(batch_end);
  } while (from < size);
  return false;
}

std::optional<std::size_t> Matcher::earliest_end(std::size_t from) {
  const Scan scan{program_.whole().fragment, from, subject_.text.size(), true};
  return dfa_.find_end(subject_, scan, Preference::kShortest, [](std::size_t) { return true; });
}

std::size_t Matcher::after_character(std::size_t position) const {
  return position + (position < subject_.text.size() ? utf8_char_size(subject_.text[position]) : 1);
}

// One scan of the text for each, where testing at each position would take quadratic time.
void Matcher::evaluate_lookarounds() {
  while (subject_.lookarounds.size() < program_.lookarounds.size()) {
    const auto [is_ahead, is_negated, fragment] = program_.lookarounds[subject_.lookarounds.size()];
    subject_.lookarounds.push_back(is_ahead ? mark_matches<Direction::kBackward>(fragment, 0)
                                            : mark_matches<Direction::kForward>(fragment, 0));
    if (is_negated) subject_.lookarounds.back().flip();
  }
}

template <Direction kDirection>
std::vector<bool> Matcher::mark_matches(FragmentId fragment, std::size_t from) {
  const std::size_t end = subject_.text.size();
  const Scan scan = kDirection == Direction::kForward ? Scan{fragment, from, end, true}
                                                      : Scan{fragment, end, from, true};
  std::vector<bool> marks(end + 1);
  dfa_.run<kDirection>(subject_, scan, [&](std::size_t position) {
    marks[position] = true;
    return true;
  });
  return marks;
}

}  // namespace sw::regex
