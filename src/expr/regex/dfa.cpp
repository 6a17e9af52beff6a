#include "expr/regex/dfa.h"

#include <utility>

#include <boost/container_hash/hash.hpp>

#include "types/utf8.h"

namespace sw::regex {
namespace {

constexpr std::size_t kDfaBudgetBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxNotedVisits = std::size_t{1} << 21;
constexpr std::size_t kStartsPerFragment = 2 * 2 * kNeighborCount;

bool anchor_holds(Anchor anchor, Neighbor before, Neighbor after) {
  const bool is_word_edge = (before == Neighbor::kWord) != (after == Neighbor::kWord);
  switch (anchor) {
    case Anchor::kTextStart:
      return before == Neighbor::kEdge;
    case Anchor::kTextEnd:
      return after == Neighbor::kEdge;
    case Anchor::kLineStart:
      return before == Neighbor::kEdge || before == Neighbor::kNewline;
    case Anchor::kLineEnd:
      return after == Neighbor::kEdge || after == Neighbor::kNewline;
    case Anchor::kWordStart:
      return is_word_edge && after == Neighbor::kWord;
    case Anchor::kWordEnd:
      return is_word_edge && before == Neighbor::kWord;
    case Anchor::kWordEdge:
      return is_word_edge;
    case Anchor::kNotWordEdge:
      break;
  }
  return !is_word_edge;
}

}  // namespace

bool DeadEnds::revisits(std::uint64_t generation, std::uint32_t state, std::size_t position) {
  if (generation != generation_ || visits_.size() == kMaxNotedVisits) visits_ = {};
  generation_ = generation;
  return !visits_.insert((std::uint64_t{state} << 32) | position).second;
}

std::size_t Dfa::StateHash::operator()(const State& state) const {
  std::size_t hash = state.fragment;
  boost::hash_combine(hash, state.behind);
  boost::hash_combine(hash, state.reached);
  boost::hash_combine(hash, state.answers);
  return hash;
}

Dfa::Dfa(const Program& program)
    : program_(program),
      alphabet_(program),
      starts_(program.fragments.size() * kStartsPerFragment, kUnknown),
      last_seen_(program.state_count()) {}

Dfa::Character Dfa::decode(std::string_view text, std::size_t position, Direction direction) {
  const bool is_forward = direction == Direction::kForward;
  std::string_view rest =
      is_forward ? text.substr(position)
                 : text.substr(0, position).substr(utf8_clip(text, position - 1).size());
  const std::size_t size_before = rest.size();
  const char32_t code = take_code_point(rest);
  // What is left of a character read backward can only be stray bytes, which must not be skipped.
  if (!is_forward && !rest.empty()) check_utf8(rest);
  return {code, static_cast<std::uint32_t>(size_before - rest.size())};
}

char32_t Dfa::peek(std::string_view text, std::size_t position, Direction direction) {
  if (direction == Direction::kForward) {
    return position == text.size() ? kNoCharacter : read<Direction::kForward>(text, position).code;
  }
  return position == 0 ? kNoCharacter : read<Direction::kBackward>(text, position).code;
}

Dfa::RowOffset Dfa::start(std::string_view text, const Scan& scan, Direction direction) {
  const bool is_forward = direction == Direction::kForward;
  const Direction back = is_forward ? Direction::kBackward : Direction::kForward;
  const Neighbor behind =
      program_.has_anchors ? alphabet_.neighbor(peek(text, scan.from, back)) : Neighbor::kOther;
  const std::size_t variant = (is_forward ? 2 : 0) + (scan.is_floating ? 1 : 0);
  RowOffset& row = starts_[scan.fragment * kStartsPerFragment + variant * kNeighborCount +
                           static_cast<std::size_t>(behind)];
  if (row == kUnknown) {
    if (is_over_budget()) forget_states();
    const Fragment& fragment = program_.fragments[scan.fragment];
    State state{scan.fragment, direction, scan.is_floating, behind};
    if (!scan.is_floating) state.reached.push_back(is_forward ? fragment.entry : fragment.exit);
    row = intern(std::move(state));
  }
  return row;
}

Dfa::Transition Dfa::resolve(RowOffset row, char32_t code, Subject& subject, std::size_t position) {
  Symbol symbol = alphabet_.find(code);
  if (symbol == Alphabet::kUnclassified) {
    subject.spend(program_.sets.size());
    // The table grows first, so that running out of memory leaves no symbol without a column.
    if (alphabet_.symbol_limit() == width_) row = forget_states_but(row, width_ * 2);
    symbol = alphabet_.classify(code);
  }
  while (true) {
    if (is_over_budget()) row = forget_states_but(row, width_);
    Transition next = table_[row + symbol];
    if (next == kUnknown) {
      next = make_transition(state_at(row), code, subject);
      table_[row + symbol] = next;
    }
    if (next < kAsks) return next;
    const std::uint32_t question = next & kPayload;
    subject.spend(1);
    row = inform(row, question, subject.lookarounds[questions_[question].lookaround][position]);
  }
}

Dfa::Transition Dfa::make_transition(const State& state, char32_t code, Subject& subject) {
  const bool is_forward = state.direction == Direction::kForward;
  const Fragment& fragment = program_.fragments[state.fragment];
  const EdgeLists& edges = is_forward ? program_.forward : program_.backward;
  const NfaState goal = is_forward ? fragment.exit : fragment.entry;
  const NfaState fence = is_forward ? fragment.exit : fragment.fence;
  const Neighbor ahead = alphabet_.neighbor(code);
  const Neighbor before = is_forward ? state.behind : ahead;
  const Neighbor after = is_forward ? ahead : state.behind;

  State next{state.fragment, state.direction, state.is_floating, ahead};
  Transition flags = 0;
  ++transitions_made_;
  pending_ = state.reached;
  if (state.is_floating) pending_.push_back(is_forward ? fragment.entry : fragment.exit);
  while (!pending_.empty()) {
    const NfaState source = pending_.back();
    pending_.pop_back();
    if (std::exchange(last_seen_[source], transitions_made_) == transitions_made_) continue;
    if (source == goal) flags |= kEndsMatch;
    if (source == fence) continue;
    subject.spend(edges.leaving(source).size());
    for (const auto& [kind, value, target] : edges.leaving(source)) {
      if (kind == Edge::Kind::kCharacter) {
        if (code != kNoCharacter && program_.sets[value].contains(code)) {
          next.reached.push_back(target);
        }
      } else if (kind == Edge::Kind::kLookaround) {
        const auto answer = std::ranges::lower_bound(state.answers, 2 * value);
        if (answer == state.answers.end() || *answer / 2 != value) {
          questions_.push_back({value});
          cached_bytes_ += sizeof(Question);
          return kAsks | static_cast<Transition>(questions_.size() - 1);
        }
        if (*answer % 2 == 1) pending_.push_back(target);
      } else if (kind == Edge::Kind::kEmpty ||
                 anchor_holds(static_cast<Anchor>(value), before, after)) {
        pending_.push_back(target);
      }
    }
  }

  if (next.reached.empty() && !state.is_floating) return flags | kDead;
  std::ranges::sort(next.reached);
  next.reached.erase(std::ranges::unique(next.reached).begin(), next.reached.end());
  return flags | intern(std::move(next));
}

Dfa::RowOffset Dfa::inform(RowOffset row, std::uint32_t question, bool holds) {
  RowOffset& informed = questions_[question].informed[holds ? 1 : 0];
  if (informed == kUnknown) {
    State state = state_at(row);
    const std::uint32_t answer = 2 * questions_[question].lookaround + (holds ? 1 : 0);
    state.answers.insert(std::ranges::lower_bound(state.answers, answer), answer);
    informed = intern(std::move(state));
  }
  return informed;
}

Dfa::RowOffset Dfa::intern(State state) {
  if (const auto found = rows_.find(state); found != rows_.end()) return found->second;
  // Whatever can fail comes before anything refers to the new row. A failure wastes that row.
  const std::size_t index = states_.size();
  const auto row = static_cast<RowOffset>(index * width_);
  cached_bytes_ += 2 * sizeof(State) + width_ * sizeof(Transition) +
                   (state.reached.capacity() + state.answers.capacity()) * sizeof(NfaState);
  table_.resize(row + width_, kUnknown);
  states_.push_back(nullptr);
  states_[index] = &rows_.emplace(std::move(state), row).first->first;
  return row;
}

// One state may be as large as the budget, and a scan must still get on.
bool Dfa::is_over_budget() const { return cached_bytes_ > kDfaBudgetBytes && states_.size() > 2; }

void Dfa::forget_states() {
  table_.clear();
  rows_.clear();
  states_.clear();
  questions_.clear();
  std::ranges::fill(starts_, kUnknown);
  cached_bytes_ = 0;
  ++generation_;
}

Dfa::RowOffset Dfa::forget_states_but(RowOffset row, std::size_t new_width) {
  State kept = state_at(row);
  forget_states();
  width_ = new_width;
  return intern(std::move(kept));
}

}  // namespace sw::regex
