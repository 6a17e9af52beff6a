// A tsvector's elements are its lexemes, each with a zero byte after it. Positions and weights are
// left to the recheck.
#include <algorithm>
#include <iterator>

#include "base/stack_depth.h"
#include "index/gin/operator_class.h"
#include "types/builtin_types.h"
#include "types/text_search/query.h"
#include "types/text_search/vector.h"

namespace sw::gin {
namespace {

// OR multiplies the groups of its operands. Leaving some out only lets more rows through.
constexpr std::size_t kMaxDistributedGroups = 4;

template <typename T>
void move_smaller_into_larger(std::vector<T>& to, std::vector<T> from) {
  if (to.size() < from.size()) to.swap(from);
  std::ranges::move(from, std::back_inserter(to));
}

void widen(Requirement::Group& group, Requirement::Group other) {
  move_smaller_into_larger(group.elements, std::move(other.elements));
  move_smaller_into_larger(group.prefixes, std::move(other.prefixes));
}

Requirement require_either(Requirement left, Requirement right) {
  if (left.groups.size() < right.groups.size()) std::swap(left, right);
  if (right.groups.empty()) return {};
  Requirement either{.is_exact = left.is_exact && right.is_exact &&
                                 left.groups.size() * right.groups.size() <= kMaxDistributedGroups};
  if (left.groups.size() == 1) {
    either.groups = std::move(left.groups);
    widen(either.groups.front(), std::move(right.groups.front()));
    return either;
  }
  for (const Requirement::Group& one : left.groups) {
    for (const Requirement::Group& other : right.groups) {
      if (either.groups.size() == kMaxDistributedGroups) return either;
      widen(either.groups.emplace_back(one), other);
    }
  }
  return either;
}

Requirement requirement_of(const fts::QueryNode& node) {
  using enum fts::QueryNode::Kind;
  check_stack_depth();
  if (node.kind == kNot) return {};
  if (node.kind == kLexeme) {
    const std::string lexeme(node.lexeme);
    return {.groups = {node.is_prefix ? Requirement::Group{.prefixes = {lexeme}}
                                      : Requirement::Group{.elements = {lexeme + '\0'}}},
            .is_exact = node.weights == 0};
  }
  Requirement left = requirement_of(*node.left);
  Requirement right = requirement_of(*node.right);
  if (node.kind == kOr) return require_either(std::move(left), std::move(right));
  move_smaller_into_larger(left.groups, std::move(right.groups));
  left.is_exact = left.is_exact && right.is_exact && node.kind == kAnd;
  return left;
}

class TsvectorClass final : public OperatorClass {
 public:
  std::string_view name() const override { return "tsvector_ops"; }
  bool accepts(const Type& type) const override { return type.oid() == type_oid::kTsvector; }
  bool is_default() const override { return true; }
  bool has_strategy(SearchStrategy strategy) const override {
    return strategy == SearchStrategy::kMatchesQuery;
  }

  void extract(const Type& /*type*/, Value value, ElementSink sink) const override {
    std::string element;
    for (const fts::VectorEntry entry : fts::VectorView(value).entries()) {
      element.assign(entry.lexeme).push_back('\0');
      sink(element);
    }
  }

  Requirement require(const Type& /*type*/, SearchStrategy /*strategy*/,
                      Value argument) const override {
    Arena arena;
    const fts::QueryTree query = fts::read_query(argument, arena);
    return query == nullptr ? Requirement{.groups = {Requirement::Group()}}
                            : requirement_of(*query);
  }
};

}  // namespace

const OperatorClass& tsvector_class() {
  static const TsvectorClass kClass;
  return kClass;
}

}  // namespace sw::gin
