#include "expr/regex/parser.h"

#include <map>
#include <utility>
#include <vector>

#include "base/stack_depth.h"
#include "expr/regex/lexer.h"

namespace sw::regex {
namespace {

constexpr std::size_t kMaxNodes = 500'000;
constexpr int kMaxNesting = 10'000;
// Stands for the body of a group whose closing parenthesis is yet to come.
constexpr NodeId kUnclosed = UINT32_MAX;

SqlError unbalanced_parentheses() { return invalid_pattern("parentheses () not balanced"); }

// Whether PostgreSQL ignores a {1,1} or {1,1}? after this atom, where that ends a branch.
bool refuses_preference(const Node& atom) {
  return atom.kind != Node::Kind::kBackReference && !atom.traits.is_opaque() &&
         atom.traits.preference == Preference::kNone;
}

class PatternParser {
 public:
  PatternParser(std::string_view pattern, Options options, const Interrupt* interrupt)
      : lexer_(pattern, options, interrupt) {}

  Syntax parse() && {
    advance();
    syntax_.root = parse_alternation();
    if (token_.kind != Token::Kind::kEnd) throw unbalanced_parentheses();
    syntax_.ignores_case = lexer_.options().ignores_case;
    return std::move(syntax_);
  }

 private:
  void advance() { token_ = lexer_.next(syntax_.groups.size()); }

  bool is_at_branch_end() const {
    return token_.kind == Token::Kind::kEnd || token_.kind == Token::Kind::kBar ||
           token_.kind == Token::Kind::kClose;
  }

  // `own` is what the node contributes, before its children do.
  NodeId add(Node::Kind kind, std::uint32_t value, std::vector<NodeId> children = {},
             Traits own = {}) {
    if (syntax_.nodes.size() == kMaxNodes) throw too_complex();
    for (const NodeId child : children) own = own.followed_by(syntax_.nodes[child].traits);
    syntax_.nodes.push_back({kind, value, {}, own, std::move(children)});
    return static_cast<NodeId>(syntax_.nodes.size() - 1);
  }

  NodeId parse_alternation() {
    std::vector<NodeId> branches{parse_branch()};
    while (token_.kind == Token::Kind::kBar) {
      advance();
      branches.push_back(parse_branch());
    }
    if (branches.size() == 1) return branches[0];
    return add(Node::Kind::kAlternation, 0, std::move(branches), {Preference::kLongest});
  }

  NodeId parse_branch() {
    std::vector<NodeId> items;
    while (!is_at_branch_end()) {
      const bool is_constraint =
          token_.kind == Token::Kind::kAnchor || token_.kind == Token::Kind::kOpenLookaround;
      const NodeId atom = parse_atom();
      advance();
      items.push_back(is_constraint ? atom : parse_quantifier(atom));
    }
    return add(Node::Kind::kSequence, 0, std::move(items));
  }

  NodeId parse_quantifier(NodeId atom) {
    if (token_.kind != Token::Kind::kQuantifier) return atom;
    const Quantifier quantifier = token_.quantifier;
    advance();
    if (quantifier.max == 0) return add(Node::Kind::kSequence, 0);
    if (quantifier.min == 1 && quantifier.max == 1 && is_at_branch_end() &&
        refuses_preference(syntax_.nodes[atom])) {
      return atom;
    }
    const NodeId repeat = add(Node::Kind::kRepeat, 0, {atom}, {quantifier.preference});
    syntax_.nodes[repeat].quantifier = quantifier;
    return repeat;
  }

  // Stops at the atom's last token.
  NodeId parse_atom() {
    switch (token_.kind) {
      case Token::Kind::kCharacter:
        return add(Node::Kind::kCharacter, number_set(token_.set));
      case Token::Kind::kAnchor:
        return add(Node::Kind::kAnchor, static_cast<std::uint32_t>(token_.anchor));
      case Token::Kind::kBackReference:
        return add_back_reference(token_.group);
      case Token::Kind::kOpenGroup:
        return lookaround_depth_ == 0 ? parse_group() : parse_parenthesized();
      case Token::Kind::kOpenPlain:
        return parse_parenthesized();
      case Token::Kind::kOpenLookaround:
        return parse_lookaround();
      default:
        throw invalid_pattern("a quantifier has nothing to repeat");
    }
  }

  NodeId parse_parenthesized() {
    check_pattern_depth();
    if (++nesting_ > kMaxNesting) throw too_complex();
    advance();
    const NodeId body = parse_alternation();
    if (token_.kind != Token::Kind::kClose) throw unbalanced_parentheses();
    --nesting_;
    return body;
  }

  NodeId parse_group() {
    syntax_.groups.push_back(kUnclosed);
    const auto number = static_cast<std::uint32_t>(syntax_.groups.size());
    const NodeId body = parse_parenthesized();
    syntax_.groups[number - 1] = body;
    return add(Node::Kind::kGroup, number, {body}, {.first_group = number, .last_group = number});
  }

  NodeId parse_lookaround() {
    Lookaround lookaround = token_.lookaround;
    ++lookaround_depth_;
    lookaround.body = parse_parenthesized();
    --lookaround_depth_;
    syntax_.lookarounds.push_back(lookaround);
    return add(Node::Kind::kLookaround, static_cast<std::uint32_t>(syntax_.lookarounds.size() - 1));
  }

  NodeId add_back_reference(std::uint32_t group) {
    if (lookaround_depth_ > 0 || group > syntax_.groups.size() ||
        syntax_.groups[group - 1] == kUnclosed) {
      throw invalid_pattern("invalid back reference");
    }
    return add(Node::Kind::kBackReference, group, {}, {.has_back_reference = true});
  }

  std::uint32_t number_set(const CharSet& set) {
    const auto [entry, is_new] =
        set_numbers_.try_emplace(set, static_cast<std::uint32_t>(syntax_.sets.size()));
    if (is_new) syntax_.sets.push_back(set);
    return entry->second;
  }

  Lexer lexer_;
  Token token_;
  Syntax syntax_;
  std::map<CharSet, std::uint32_t> set_numbers_;
  int nesting_ = 0;
  int lookaround_depth_ = 0;
};

}  // namespace

Syntax parse(std::string_view pattern, Options options, const Interrupt* interrupt) {
  return PatternParser(pattern, options, interrupt).parse();
}

SqlError too_complex() { return invalid_pattern("regular expression is too complex"); }

void check_pattern_depth() {
  try {
    check_stack_depth();
  } catch (const SqlError&) {
    throw too_complex();
  }
}

}  // namespace sw::regex
