// The functions that make a tsquery of others, or take one apart.
#include <algorithm>
#include <set>

#include "base/stack_depth.h"
#include "expr/function_family.h"
#include "expr/text_search/query_rewriter.h"
#include "types/text_search/syntax.h"

namespace sw::fts {
namespace {

QueryTree query_argument(const Call& call, std::size_t index) {
  return read_query(call[index], call.arena());
}

template <QueryNode::Kind kKind>
Value join_arguments(const Call& call) {
  const std::int64_t distance = call.args.size() > 2 ? call.integer(2) : 1;
  check_phrase_distance(distance);
  return make_query(join_queries(kKind, query_argument(call, 0), query_argument(call, 1),
                                 call.arena(), static_cast<int>(distance)),
                    call.arena());
}

Value negate_query(const Call& call) {
  const QueryNode negation{.kind = QueryNode::Kind::kNot, .right = query_argument(call, 0)};
  return negation.right == nullptr ? call[0] : make_query(&negation, call.arena());
}

// Only the lexemes count, and not what joins them.
template <std::size_t kOuterIndex>
Value query_contains(const Call& call) {
  std::set<Bytes> outer;
  for (const QueryTree operand : lexemes_of(query_argument(call, kOuterIndex))) {
    outer.insert(operand->lexeme);
  }
  return Value::from_bool(
      std::ranges::all_of(lexemes_of(query_argument(call, 1 - kOuterIndex)),
                          [&](QueryTree operand) { return outer.contains(operand->lexeme); }));
}

Value count_query_nodes(const Call& call) {
  std::int64_t count = 0;
  for_each_node(query_argument(call, 0), [&](const QueryNode&) { ++count; });
  return Value::from_int(count);
}

// Null if any document might match.
QueryTree without_negations(const QueryNode& node, Arena& arena) {
  check_stack_depth();
  if (node.is_lexeme()) return &node;
  if (node.kind == QueryNode::Kind::kNot) return nullptr;
  const QueryTree left = without_negations(*node.left, arena);
  const QueryTree right = without_negations(*node.right, arena);
  if (node.kind == QueryNode::Kind::kOr && (left == nullptr || right == nullptr)) return nullptr;
  return join_queries(node.kind, left, right, arena, node.distance);
}

Value indexable_part(const Call& call) {
  const QueryTree query = query_argument(call, 0);
  if (query == nullptr) return call.copy("");
  std::string text;
  append_query_text(without_negations(*query, call.arena()), text);
  return call.copy(text.empty() ? "T" : text);
}

Value rewrite_query(const Call& call) {
  const QueryTree target = query_argument(call, 1);
  if (target == nullptr) return call[0];
  TsqueryRewriter rewriter(query_argument(call, 0), call.context.interrupt);
  rewriter.replace(target, query_argument(call, 2));
  return make_query(rewriter.result(call.arena()), call.arena());
}

}  // namespace
}  // namespace sw::fts

namespace sw {

void add_tsquery_functions(FunctionRegistry& registry) {
  using enum fts::QueryNode::Kind;
  const auto add_binary = [&](std::initializer_list<std::string> names, ScalarFunction join) {
    for (const std::string& name : names)
      registry.add(name + "(tsquery, tsquery) -> tsquery", join);
  };
  add_binary({"&&", "tsquery_and"}, fts::join_arguments<kAnd>);
  add_binary({"||", "tsquery_or"}, fts::join_arguments<kOr>);
  add_binary({"<->", "tsquery_phrase"}, fts::join_arguments<kPhrase>);
  registry.add("tsquery_phrase(tsquery, tsquery, int4) -> tsquery", fts::join_arguments<kPhrase>);
  registry.add("!!(tsquery) -> tsquery", fts::negate_query);
  registry.add("tsquery_not(tsquery) -> tsquery", fts::negate_query);
  registry.add("@>(tsquery, tsquery) -> bool", fts::query_contains<0>)
      .asks(SearchStrategy::kContains);
  registry.add("<@(tsquery, tsquery) -> bool", fts::query_contains<1>)
      .asks(SearchStrategy::kContainedBy);
  registry.add("numnode(tsquery) -> int4", fts::count_query_nodes);
  registry.add("querytree(tsquery) -> text", fts::indexable_part);
  registry.add("ts_rewrite(tsquery, tsquery, tsquery) -> tsquery", fts::rewrite_query);
}

}  // namespace sw
