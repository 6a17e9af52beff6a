// Reading, printing and matching lquery and ltxtquery.
#include <algorithm>
#include <charconv>
#include <optional>

#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/extensions/ltree.h"

namespace sw {
namespace {

std::optional<std::size_t> take_label_count(std::string_view& text) {
  const Bytes digits = take_while(text, is_digit);
  if (digits.empty()) return std::nullopt;
  std::size_t count = SIZE_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  check_label_count(count);
  return count;
}

}  // namespace

Lquery::Lquery(std::string_view text) {
  do {
    levels_.push_back(take_level(text));
    check_label_count(levels_.size());
  } while (take_char(text, '.'));
  if (!text.empty()) throw ltree_syntax_error("lquery", text);
}

Lquery::Level Lquery::take_level(std::string_view& text) {
  Level level;
  if (take_char(text, '*')) {
    level.least = 0;
    level.most = kMaxLtreeLabels;
  } else {
    level.is_negated = take_char(text, '!');
    do {
      level.choices.push_back(LabelPattern::take(text, "lquery"));
    } while (take_char(text, '|'));
  }
  level.has_count = take_char(text, '{');
  if (!level.has_count) return level;

  const std::optional<std::size_t> least = take_label_count(text);
  const bool is_range = take_char(text, ',');
  level.least = least.value_or(0);
  level.most = is_range ? take_label_count(text).value_or(kMaxLtreeLabels) : level.least;
  if ((!least && !is_range) || level.least > level.most || !take_char(text, '}')) {
    throw ltree_syntax_error("lquery", text);
  }
  return level;
}

bool Lquery::Level::accepts(Bytes label, InterruptPacer& pacer) const {
  pacer.step(choices.size());
  const auto fits = [&](const LabelPattern& choice) { return choice.matches(label); };
  return choices.empty() || std::ranges::any_of(choices, fits) != is_negated;
}

// Level by level it works out after which numbers of labels a match so far can end. That takes one
// pass over the path for each level, where backtracking could take exponential time.
bool Lquery::matches(LtreeLabels labels, InterruptPacer& pacer) const {
  std::vector<bool> can_end(labels.size() + 1);
  std::vector<bool> could_end(labels.size() + 1);
  can_end[0] = true;
  for (const Level& level : levels_) {
    can_end.swap(could_end);
    // The level accepts every label from `run_start` up to `end`.
    std::size_t run_start = 0;
    // The last place where it can start and still take enough labels.
    std::optional<std::size_t> start;
    bool is_alive = false;
    for (std::size_t end = 0; end <= labels.size(); ++end) {
      if (end > 0 && !level.accepts(labels[end - 1], pacer)) run_start = end;
      if (end >= level.least && could_end[end - level.least]) start = end - level.least;
      can_end[end] = start && *start >= run_start && end - *start <= level.most;
      is_alive = is_alive || can_end[end];
    }
    if (!is_alive) return false;
  }
  return can_end.back();
}

std::vector<Bytes> Lquery::fixed_start() const {
  std::vector<Bytes> labels;
  for (const Level& level : levels_) {
    if (level.choices.size() != 1 || level.is_negated || level.has_count) break;
    if (!level.choices.front().is_exact()) break;
    labels.push_back(level.choices.front().name);
  }
  return labels;
}

std::string Lquery::text() const {
  std::string out;
  for (const Level& level : levels_) {
    if (!out.empty()) out += '.';
    if (level.choices.empty()) out += '*';
    if (level.is_negated) out += '!';
    for (const LabelPattern& choice : level.choices) {
      if (&choice != level.choices.data()) out += '|';
      choice.append_text(out);
    }
    const std::string least = level.least == 0 ? "" : std::to_string(level.least);
    const std::string most = level.most == kMaxLtreeLabels ? "" : std::to_string(level.most);
    if (!level.has_count || (level.choices.empty() && least.empty() && most.empty())) continue;
    out += level.least == level.most ? fmt::format("{{{}}}", level.least)
                                     : fmt::format("{{{},{}}}", least, most);
  }
  return out;
}

Ltxtquery::Ltxtquery(std::string_view text) {
  take_chain(text, '|');
  if (!text.empty()) throw ltree_syntax_error("ltxtquery", text);
}

std::size_t Ltxtquery::take_chain(std::string_view& text, char op) {
  const auto take_link = [&] { return op == '|' ? take_chain(text, '&') : take_operand(text); };
  std::size_t left = take_link();
  while (take_char(text, op)) {
    const std::size_t right = take_link();
    terms_.push_back({.op = op, .left = left, .right = right});
    left = terms_.size() - 1;
  }
  return left;
}

std::size_t Ltxtquery::take_operand(std::string_view& text) {
  check_stack_depth();
  skip_spaces(text);
  if (take_char(text, '!')) {
    const std::size_t operand = take_operand(text);
    terms_.push_back({.op = '!', .left = operand});
  } else if (take_char(text, '(')) {
    take_chain(text, '|');
    if (!take_char(text, ')')) throw ltree_syntax_error("ltxtquery", text);
  } else {
    terms_.push_back({.word = LabelPattern::take(text, "ltxtquery")});
  }
  skip_spaces(text);
  return terms_.size() - 1;
}

bool Ltxtquery::matches(LtreeLabels labels, InterruptPacer& pacer) const {
  std::vector<bool> holds;
  for (const Term& term : terms_) {
    pacer.step(labels.size());
    if (term.op == 0) {
      holds.push_back(
          std::ranges::any_of(labels, [&](Bytes label) { return term.word.matches(label); }));
      continue;
    }
    const bool left = holds[term.left];
    const bool right = holds[term.right];
    holds.push_back(term.op == '!' ? !left : (term.op == '&' ? left && right : left || right));
  }
  return holds.back();
}

std::string Ltxtquery::text() const {
  std::string out;
  append_term(terms_.size() - 1, /*is_enclosed=*/true, out);
  return out;
}

void Ltxtquery::append_term(std::size_t position, bool is_enclosed, std::string& out) const {
  check_stack_depth();
  const Term& term = terms_[position];
  if (term.op == 0) return term.word.append_text(out);
  const bool is_negation = term.op == '!';
  const bool needs_parentheses =
      is_negation ? terms_[term.left].op != 0 : term.op == '|' && !is_enclosed;
  if (is_negation) out += '!';
  if (needs_parentheses) out += "( ";
  append_term(term.left, is_negation, out);
  if (!is_negation) {
    out += fmt::format(" {} ", term.op);
    append_term(term.right, /*is_enclosed=*/false, out);
  }
  if (needs_parentheses) out += " )";
}

}  // namespace sw
