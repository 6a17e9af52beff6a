#include "expr/text_search/query_rewriter.h"

#include <algorithm>

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "types/text_search/vector.h"

namespace sw::fts {
namespace {

bool is_chain(const QueryNode& node) {
  return node.kind == QueryNode::Kind::kAnd || node.kind == QueryNode::Kind::kOr;
}

template <typename T>
int greater_first(T left, T right) {
  return left == right ? 0 : left > right ? -1 : 1;
}

}  // namespace

TsqueryRewriter::TsqueryRewriter(QueryTree query, const Interrupt* interrupt)
    : pacer_(interrupt), root_(term_of(query)) {}

void TsqueryRewriter::replace(QueryTree target, QueryTree substitute) {
  if (root_ == nullptr) return;
  normalize();
  Term& sought = *term_of(target);
  normalize(sought);
  root_ = replace_in(root_, sought, substitute);
}

void TsqueryRewriter::normalize() {
  if (root_ != nullptr) normalize(*root_);
}

QueryTree TsqueryRewriter::result(Arena& arena) const {
  return root_ == nullptr ? nullptr : tree_of(*root_, arena);
}

TsqueryRewriter::Term* TsqueryRewriter::term_of(QueryTree tree) {
  if (tree == nullptr) return nullptr;
  check_stack_depth();
  pacer_.step();
  Term& term = terms_.emplace_back(Term{.node = tree});
  for (const QueryTree operand : {tree->right, tree->left}) {
    if (operand != nullptr) term.operands.push_back(term_of(operand));
  }
  return &term;
}

void TsqueryRewriter::normalize(Term& term) {
  check_stack_depth();
  pacer_.step();
  term.is_new = false;
  std::vector<Term*> pending(term.operands.rbegin(), term.operands.rend());
  term.operands.clear();
  while (!pending.empty()) {
    Term* const operand = pending.back();
    pending.pop_back();
    if (is_chain(*term.node) && operand->node->kind == term.node->kind) {
      pending.insert(pending.end(), operand->operands.rbegin(), operand->operands.rend());
    } else {
      normalize(*operand);
      term.operands.push_back(operand);
    }
  }
  if (is_chain(*term.node)) sort_operands(term);
}

void TsqueryRewriter::sort_operands(Term& term) {
  std::ranges::stable_sort(term.operands,
                           [&](Term* left, Term* right) { return compare(*left, *right) < 0; });
}

void TsqueryRewriter::sort_throughout(Term& term) {
  check_stack_depth();
  for (Term* operand : term.operands) sort_throughout(*operand);
  if (is_chain(*term.node)) sort_operands(term);
}

int TsqueryRewriter::compare(const Term& left, const Term& right) {
  check_stack_depth();
  pacer_.step();
  const QueryNode& one = *left.node;
  const QueryNode& other = *right.node;
  if (one.kind != other.kind) return greater_first(one.kind, other.kind);
  if (one.is_lexeme()) {
    const int order = greater_first(lexeme_checksum(one.lexeme), lexeme_checksum(other.lexeme));
    return order != 0 ? order : one.lexeme.compare(other.lexeme);
  }
  if (const int order = greater_first(left.operands.size(), right.operands.size())) return order;
  for (std::size_t i = 0; i < left.operands.size(); ++i) {
    if (const int order = compare(*left.operands[i], *right.operands[i])) return order;
  }
  return greater_first(one.distance, other.distance);
}

TsqueryRewriter::Term* TsqueryRewriter::replace_in(Term* term, const Term& target,
                                                   QueryTree substitute) {
  check_stack_depth();
  if (term->is_new) return term;
  if (compare(*term, target) == 0) return substitute_term(substitute);
  if (term->node->is_lexeme()) return term;
  std::vector<Term*>& operands = term->operands;
  if (remove_operands(*term, target) && substitute != nullptr) {
    operands.push_back(substitute_term(substitute));
    sort_throughout(*term);
  }
  for (Term*& operand : operands) operand = replace_in(operand, target, substitute);
  std::erase(operands, nullptr);
  if (operands.empty()) return nullptr;
  return operands.size() == 1 && term->node->kind != QueryNode::Kind::kNot ? operands[0] : term;
}

// Takes the operands of `target` out of a longer chain of its kind, if that has them all.
bool TsqueryRewriter::remove_operands(Term& term, const Term& target) {
  if (term.node->kind != target.node->kind || term.operands.size() <= target.operands.size()) {
    return false;
  }
  std::vector<Term*> others;
  std::ranges::set_difference(term.operands, target.operands, std::back_inserter(others),
                              [&](Term* left, Term* right) { return compare(*left, *right) < 0; });
  if (others.size() + target.operands.size() != term.operands.size()) return false;
  term.operands = std::move(others);
  return true;
}

// Each rule can multiply the query's size, so waiting for the result to prove too large won't do.
TsqueryRewriter::Term* TsqueryRewriter::substitute_term(QueryTree substitute) {
  const std::size_t terms_before = terms_.size();
  Term* const term = term_of(substitute);
  substituted_terms_ += terms_.size() - terms_before;
  if (substituted_terms_ > kMaxContentBytes) {
    throw SqlError(SqlState::kProgramLimitExceeded, "tsquery is too large");
  }
  if (term != nullptr) term->is_new = true;
  return term;
}

// After its first two operands, a chain takes the others from the last.
QueryTree TsqueryRewriter::tree_of(const Term& term, Arena& arena) {
  check_stack_depth();
  if (term.node->is_lexeme()) return term.node;
  QueryNode node = *term.node;
  node.right = tree_of(*term.operands[0], arena);
  if (term.operands.size() > 1) node.left = tree_of(*term.operands[1], arena);
  for (std::size_t i = term.operands.size() - 1; i > 1; --i) {
    node.right = make_node(node, arena);
    node.left = tree_of(*term.operands[i], arena);
  }
  return make_node(node, arena);
}

}  // namespace sw::fts
