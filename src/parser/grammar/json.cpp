// The SQL/JSON constructors, and IS JSON.
#include "parser/fingerprint.h"
#include "parser/grammar/grammar.h"
#include "types/conversion.h"

namespace sw::grammar {
namespace {

using ConstructorKind = ast::JsonConstructor::Kind;

ast::JsonFormat json_format_clause(Parser& p) {
  if (!at_json_format(p)) return ast::JsonFormat::kNone;
  p.advance(2);
  if (!p.accept("encoding")) return ast::JsonFormat::kJson;
  const int offset = p.offset();
  const std::string encoding = name(p);
  if (equals_ignoring_case(encoding, "utf16") || equals_ignoring_case(encoding, "utf32")) {
    p.refuse("a JSON encoding other than UTF8", offset);
  } else if (!equals_ignoring_case(encoding, "utf8")) {
    p.reject(SqlError(SqlState::kInvalidParameterValue,
                      fmt::format("unrecognized JSON encoding: {}", encoding))
                 .at(offset));
  }
  return ast::JsonFormat::kJsonInUtf8;
}

ast::JsonValue json_value(Parser& p) { return {expression(p), json_format_clause(p)}; }

// What follows a key.
void add_json_member(Parser& p, ast::ExprPtr key, ast::JsonConstructor& node) {
  p.expect_any(": value");
  node.arguments.push_back({std::move(key)});
  node.arguments.push_back(json_value(p));
}

void json_null_clause(Parser& p, ast::JsonConstructor& node) {
  const bool is_absent = p.accept_word("absent");
  if (!is_absent && !p.accept("null")) return;
  p.expect("on null");
  node.skips_nulls = is_absent;
}

bool json_uniqueness_clause(Parser& p) {
  const bool is_unique = p.accept("with unique");
  if (is_unique || p.accept("without unique")) p.accept_word("keys");
  return is_unique;
}

void json_returning_clause(Parser& p, ast::JsonConstructor& node) {
  if (!p.accept("returning")) return;
  node.returning = std::make_shared<const ast::TypeName>(type_name(p));
  node.returning_format = json_format_clause(p);
}

ast::ExprPtr finish_json_call(Parser& p, ast::JsonConstructor node, int offset) {
  json_returning_clause(p, node);
  p.expect(")");
  return make_expr(p, std::move(node), offset);
}

ast::ExprPtr finish_json_aggregate(Parser& p, ast::JsonConstructor node, ast::FunctionCall clauses,
                                   int offset) {
  json_returning_clause(p, node);
  p.expect(")");
  filter_and_over_clauses(p, clauses);
  node.aggregation = std::make_shared<const ast::FunctionCall>(std::move(clauses));
  return make_expr(p, std::move(node), offset);
}

// In JSON_ARRAY((SELECT 1)) the query is a value, and in JSON_ARRAY((SELECT 1) LIMIT 1) it is not.
bool at_json_array_query(const Parser& p) {
  return p.at_any("select with table") || p.at("values (") || p.peek().opens_continued_query;
}

// It is short for (SELECT JSON_ARRAYAGG(q.* ...) AS json_array FROM (query) AS q).
ast::ExprPtr json_array_of_query(Parser& p, int offset) {
  const ast::SubqueryRef source{std::make_shared<const ast::Select>(query(p)), {.name = "q"}};
  ast::JsonConstructor aggregate{.kind = ConstructorKind::kArrayOfQuery,
                                 .skips_nulls = true,
                                 .aggregation = std::make_shared<const ast::FunctionCall>()};
  aggregate.arguments.push_back(
      {make_expr(p, ast::ColumnRef{.names = {"q"}, .star = true}, offset), json_format_clause(p)});
  ast::SelectCore core{
      .targets = {{finish_json_call(p, std::move(aggregate), offset), "json_array", offset}},
      .from = {std::make_shared<const ast::FromItem>(ast::FromItem{source})}};
  ast::Subquery node{.query =
                         std::make_shared<const ast::Select>(ast::Select{.body = std::move(core)})};
  node.fingerprint = fingerprint_of(node);
  return make_expr(p, std::move(node), offset);
}

ast::ExprPtr json_array_call(Parser& p, int offset) {
  if (at_json_array_query(p)) return json_array_of_query(p, offset);
  ast::JsonConstructor node{.kind = ConstructorKind::kArray, .skips_nulls = true};
  if (!p.at_any(") returning")) {
    node.arguments = list_of(p, json_value);
    json_null_clause(p, node);
  }
  return finish_json_call(p, std::move(node), offset);
}

// Without keys and values it is the ordinary function, which takes arrays of text.
ast::ExprPtr json_object_call(Parser& p, int offset) {
  ast::JsonConstructor node{.kind = ConstructorKind::kObject};
  if (p.at_any(") returning")) return finish_json_call(p, std::move(node), offset);

  ast::ExprPtr first = argument(p);
  if (first->as<ast::NamedArgument>() != nullptr || !p.at_any(": value")) {
    ast::FunctionCall call{.name = {.name = "json_object", .offset = offset}, .arguments = {first}};
    while (p.accept(",")) call.arguments.push_back(argument(p));
    p.expect(")");
    return make_expr(p, std::move(call), offset);
  }
  add_json_member(p, std::move(first), node);
  while (p.accept(",")) add_json_member(p, expression(p), node);
  json_null_clause(p, node);
  node.has_unique_keys = json_uniqueness_clause(p);
  return finish_json_call(p, std::move(node), offset);
}

ast::ExprPtr json_arrayagg_call(Parser& p, int offset) {
  ast::JsonConstructor node{
      .kind = ConstructorKind::kArrayAggregate, .arguments = {json_value(p)}, .skips_nulls = true};
  ast::FunctionCall clauses{.order_by = order_by_clause(p)};
  json_null_clause(p, node);
  return finish_json_aggregate(p, std::move(node), std::move(clauses), offset);
}

ast::ExprPtr json_objectagg_call(Parser& p, int offset) {
  ast::JsonConstructor node{.kind = ConstructorKind::kObjectAggregate};
  add_json_member(p, expression(p), node);
  json_null_clause(p, node);
  node.has_unique_keys = json_uniqueness_clause(p);
  return finish_json_aggregate(p, std::move(node), {}, offset);
}

ast::ExprPtr json_serialize_call(Parser& p, int offset) {
  return finish_json_call(p, {.kind = ConstructorKind::kSerialize, .arguments = {json_value(p)}},
                          offset);
}

// Each of these reads what follows the opening parenthesis. PostgreSQL 15 has no such keywords, so
// they are known by their spelling.
using JsonRule = ast::ExprPtr (*)(Parser& p, int offset);
constexpr std::pair<std::string_view, JsonRule> kJsonCalls[] = {
    {"json_array", json_array_call},         {"json_arrayagg", json_arrayagg_call},
    {"json_object", json_object_call},       {"json_objectagg", json_objectagg_call},
    {"json_serialize", json_serialize_call},
};

JsonRule next_json_rule(const Parser& p) {
  if (!p.at("(", 1)) return nullptr;
  for (const auto& [word, rule] : kJsonCalls) {
    if (p.token().is_word(word)) return rule;
  }
  return nullptr;
}

}  // namespace

bool at_json_call(const Parser& p) { return next_json_rule(p) != nullptr; }

ast::ExprPtr json_call(Parser& p) {
  const int offset = p.offset();
  const JsonRule rule = next_json_rule(p);
  p.advance(2);
  return rule(p, offset);
}

bool at_json_format(const Parser& p) {
  return p.token().is_word("format") && p.token(1).is_word("json");
}

ast::ExprPtr json_predicate(Parser& p, ast::ExprPtr operand, int offset) {
  using enum ast::IsJson::Kind;
  ast::IsJson test{.operand = std::move(operand)};
  test.kind = p.accept_word("scalar")
                  ? kScalar
                  : p.accept_choice<ast::IsJson::Kind>(
                         {{"value", kValue}, {"array", kArray}, {"object", kObject}})
                        .value_or(kValue);
  test.has_unique_keys = json_uniqueness_clause(p);
  return make_expr(p, std::move(test), offset);
}

}  // namespace sw::grammar
