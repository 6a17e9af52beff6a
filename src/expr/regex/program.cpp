#include "expr/regex/program.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "base/function_ref.h"
#include "expr/regex/parser.h"
#include "types/utf8.h"

namespace sw::regex {
namespace {

constexpr std::size_t kMaxEdges = 500'000;

// Nothing here adds an edge into the state `from` that it is given, or out of `to`. So parts can
// share those states, and a path cannot slip from one part into the middle of another.
class NfaBuilder {
 public:
  // Connects two states by one round of a repetition.
  using RoundBuilder = FunctionRef<void(NfaState from, NfaState to)>;

  explicit NfaBuilder(const Syntax& syntax) : syntax_(syntax) {}

  NfaState add_state() { return state_count_++; }

  void add_edge(NfaState from, NfaState to, Edge::Kind kind = Edge::Kind::kEmpty,
                std::uint32_t value = 0) {
    if (arcs_.size() == kMaxEdges) throw too_complex();
    arcs_.push_back({from, {kind, value, to}});
  }

  void add_node(NodeId id, NfaState from, NfaState to) {
    check_pattern_depth();
    const Node& node = syntax_.nodes[id];
    switch (node.kind) {
      case Node::Kind::kCharacter:
        return add_edge(from, to, Edge::Kind::kCharacter, node.value);
      case Node::Kind::kAnchor:
        return add_constraint(from, to, Edge::Kind::kAnchor, node.value);
      case Node::Kind::kLookaround:
        return add_constraint(from, to, Edge::Kind::kLookaround, node.value);
      case Node::Kind::kBackReference:
        ++back_reference_depth_;
        add_node(syntax_.groups[node.value - 1], from, to);
        --back_reference_depth_;
        return;
      case Node::Kind::kRepeat:
        return add_repeat(node.children[0], node.quantifier, from, to);
      case Node::Kind::kSequence:
        return add_sequence(node.children, from, to);
      case Node::Kind::kGroup:
      case Node::Kind::kAlternation:
        for (const NodeId child : node.children) add_node(child, from, to);
    }
  }

  void add_sequence(std::span<const NodeId> items, NfaState from, NfaState to) {
    if (items.empty()) add_edge(from, to);
    for (const NodeId& item : items) {
      const NfaState next = &item == &items.back() ? to : add_state();
      add_node(item, std::exchange(from, next), next);
    }
  }

  void add_repeat(NodeId body, Quantifier quantifier, NfaState from, NfaState to) {
    add_rounds(quantifier, from, to,
               [&](NfaState start, NfaState end) { add_node(body, start, end); });
  }

  // Lays the rounds end to end. Without an upper bound, the last one loops.
  void add_rounds(Quantifier quantifier, NfaState from, NfaState to, RoundBuilder add_round) {
    const bool loops = quantifier.max == Quantifier::kUnbounded;
    const std::uint32_t rounds = loops ? std::max(quantifier.min, 1U) : quantifier.max;
    for (std::uint32_t done = 0; done < rounds; ++done) {
      if (done >= quantifier.min) add_edge(from, to);
      const NfaState start = add_state();
      const NfaState end = add_state();
      add_edge(from, start);
      add_round(start, end);
      if (loops && done + 1 == rounds) add_edge(end, start);
      from = end;
    }
    add_edge(from, to);
  }

  bool has_anchors() const {
    return std::ranges::any_of(arcs_,
                               [](const Arc& arc) { return arc.edge.kind == Edge::Kind::kAnchor; });
  }

  EdgeLists list_edges(Direction direction) const {
    const bool is_forward = direction == Direction::kForward;
    EdgeLists lists{std::vector<Edge>(arcs_.size()), std::vector<std::uint32_t>(state_count_ + 1)};
    for (const Arc& arc : arcs_) ++lists.starts[is_forward ? arc.source : arc.edge.target];
    std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
    for (Arc arc : arcs_) {
      if (!is_forward) std::swap(arc.source, arc.edge.target);
      lists.edges[--lists.starts[arc.source]] = arc.edge;
    }
    return lists;
  }

 private:
  struct Arc {
    NfaState source;
    Edge edge;
  };

  // A back reference repeats its group's characters, and not the conditions on their surroundings.
  void add_constraint(NfaState from, NfaState to, Edge::Kind kind, std::uint32_t value) {
    add_edge(from, to, back_reference_depth_ == 0 ? kind : Edge::Kind::kEmpty, value);
  }

  const Syntax& syntax_;
  std::vector<Arc> arcs_;
  NfaState state_count_ = 0;
  int back_reference_depth_ = 0;
};

// Makes the steps, and the NFA along with them.
class StepBuilder {
 public:
  StepBuilder(const Syntax& syntax, NfaBuilder& nfa, Program& program)
      : syntax_(syntax), nfa_(nfa), program_(program) {}

  // Between two new states.
  StepId add_apart(NodeId id) {
    const NfaState entry = nfa_.add_state();
    return add(id, entry, nfa_.add_state());
  }

 private:
  // Requires: no other part leaves `from` or reaches `to`.
  StepId add(NodeId id, NfaState from, NfaState to) {
    check_pattern_depth();
    const Node& node = syntax_.nodes[id];
    Step step{.traits = node.traits};
    if (node.traits.is_opaque()) {
      nfa_.add_node(id, from, to);
    } else if (const Node* reference = back_reference_in(node)) {
      step.kind = Step::Kind::kBackReference;
      step.group = reference->value;
      step.quantifier = node.quantifier;
      nfa_.add_node(id, from, to);
    } else if (node.kind == Node::Kind::kGroup) {
      step.kind = Step::Kind::kGroup;
      step.group = node.value;
      step.children.push_back(add(node.children[0], from, to));
    } else if (node.kind == Node::Kind::kAlternation) {
      fill_alternation(node, from, to, step);
    } else if (node.kind == Node::Kind::kSequence) {
      fill_sequence(node, from, to, step);
    } else {
      fill_repeat(node, from, to, step);
    }
    return finish(std::move(step), from, to);
  }

  // If the node is one, perhaps with a quantifier.
  const Node* back_reference_in(const Node& node) const {
    const Node& atom = node.kind == Node::Kind::kRepeat ? syntax_.nodes[node.children[0]] : node;
    return atom.kind == Node::Kind::kBackReference ? &atom : nullptr;
  }

  void fill_alternation(const Node& node, NfaState from, NfaState to, Step& step) {
    step.kind = Step::Kind::kAlternation;
    for (const NodeId branch : node.children) {
      step.children.push_back(add_apart(branch));
      const Fragment fragment = program_.fragments[program_.steps[step.children.back()].fragment];
      nfa_.add_edge(from, fragment.entry);
      nfa_.add_edge(fragment.exit, to);
    }
  }

  // Neighboring opaque items that agree in their preference form one child, and take their share
  // together: before a group, a?(?:ab)? takes all of "ab", though a? alone would take the "a".
  void fill_sequence(const Node& node, NfaState from, NfaState to, Step& step) {
    step.kind = Step::Kind::kSequence;
    for (std::span<const NodeId> items = node.children; !items.empty();) {
      Traits shared;
      std::size_t count = 0;
      for (; count < items.size(); ++count) {
        const Traits joined = shared.followed_by(syntax_.nodes[items[count]].traits);
        if (!joined.is_opaque() || joined.has_both_preferences) break;
        shared = joined;
      }
      const std::span<const NodeId> run = items.first(std::max<std::size_t>(count, 1));
      items = items.subspan(run.size());
      const NfaState next = items.empty() ? to : nfa_.add_state();
      if (count == 0) {
        step.children.push_back(add(run[0], from, next));
      } else {
        nfa_.add_sequence(run, from, next);
        step.children.push_back(finish({.traits = shared}, from, next));
      }
      if (!items.empty()) step.remainders.push_back(add_fragment({next, to, next}));
      from = next;
    }
  }

  void fill_repeat(const Node& node, NfaState from, NfaState to, Step& step) {
    const NodeId body = node.children[0];
    Quantifier quantifier = node.quantifier;
    if (quantifier.min == 1 && quantifier.max == 1) {
      step.kind = Step::Kind::kSequence;
      step.children.push_back(add(body, from, to));
    } else if (quantifier.min > 0 && !node.traits.has_back_reference) {
      // Only the last round captures, and the earlier ones take their share together.
      --quantifier.min;
      if (quantifier.max != Quantifier::kUnbounded) --quantifier.max;
      const NfaState last = nfa_.add_state();
      nfa_.add_repeat(body, quantifier, from, last);
      step.kind = Step::Kind::kSequence;
      step.children.push_back(finish({.traits = {node.traits.preference}}, from, last));
      step.children.push_back(add(body, last, to));
      step.remainders.push_back(add_fragment({last, to, last}));
    } else {
      step.kind = Step::Kind::kLoop;
      step.quantifier = quantifier;
      nfa_.add_rounds(quantifier, from, to, [&](NfaState start, NfaState end) {
        if (step.children.empty()) {
          step.children.push_back(add(body, start, end));
        } else {
          nfa_.add_node(body, start, end);
        }
        step.remainders.push_back(add_fragment({end, to, from}));
      });
    }
  }

  FragmentId add_fragment(Fragment fragment) {
    program_.fragments.push_back(fragment);
    return static_cast<FragmentId>(program_.fragments.size() - 1);
  }

  StepId finish(Step step, NfaState from, NfaState to) {
    step.fragment = add_fragment({from, to, from});
    program_.steps.push_back(std::move(step));
    return static_cast<StepId>(program_.steps.size() - 1);
  }

  const Syntax& syntax_;
  NfaBuilder& nfa_;
  Program& program_;
};

// Appends what every match of the node begins with. True if that is all of the match.
bool append_prefix(const Syntax& syntax, NodeId id, std::string& prefix) {
  check_pattern_depth();
  const Node& node = syntax.nodes[id];
  switch (node.kind) {
    case Node::Kind::kCharacter: {
      const std::optional<char32_t> code = syntax.sets[node.value].only_member();
      const bool is_encodable = code && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF);
      if (is_encodable) append_code_point(*code, prefix);
      return is_encodable;
    }
    case Node::Kind::kAnchor:
    case Node::Kind::kLookaround:
      return true;
    case Node::Kind::kGroup:
    case Node::Kind::kSequence:
      return std::ranges::all_of(
          node.children, [&](NodeId child) { return append_prefix(syntax, child, prefix); });
    case Node::Kind::kRepeat:
      if (node.quantifier.min > 0) append_prefix(syntax, node.children[0], prefix);
      return false;
    default:
      return false;
  }
}

bool starts_with_text(const Syntax& syntax, NodeId id) {
  check_pattern_depth();
  const Node& node = syntax.nodes[id];
  switch (node.kind) {
    case Node::Kind::kAnchor:
      return static_cast<Anchor>(node.value) == Anchor::kTextStart;
    case Node::Kind::kGroup:
    case Node::Kind::kSequence:
      return !node.children.empty() && starts_with_text(syntax, node.children[0]);
    case Node::Kind::kAlternation:
      return std::ranges::all_of(node.children,
                                 [&](NodeId child) { return starts_with_text(syntax, child); });
    default:
      return false;
  }
}

}  // namespace

std::size_t Program::size_bytes() const {
  return 2 * (forward.edges.size() * sizeof(Edge) + state_count() * sizeof(NfaState)) +
         sets.size() * sizeof(CharSet) + fragments.size() * sizeof(Fragment) +
         steps.size() * sizeof(Step);
}

Program compile(Syntax syntax) {
  Program program;
  NfaBuilder nfa(syntax);
  StepBuilder steps(syntax, nfa, program);
  program.root = steps.add_apart(syntax.root);
  for (const auto& [is_ahead, is_negated, body] : syntax.lookarounds) {
    const StepId step = steps.add_apart(body);
    program.lookarounds.push_back({is_ahead, is_negated, program.steps[step].fragment});
  }
  program.forward = nfa.list_edges(Direction::kForward);
  program.backward = nfa.list_edges(Direction::kBackward);
  program.has_anchors = nfa.has_anchors();
  program.is_literal = append_prefix(syntax, syntax.root, program.prefix) && !program.has_anchors &&
                       program.lookarounds.empty();
  program.is_anchored = starts_with_text(syntax, syntax.root);
  program.group_count = syntax.groups.size();
  program.ignores_case = syntax.ignores_case;
  program.sets = std::move(syntax.sets);
  return program;
}

}  // namespace sw::regex
