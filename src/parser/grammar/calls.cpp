// Calls of functions by name.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// PostgreSQL 18 gives these a syntax of their own.
constexpr std::pair<std::string_view, std::string_view> kJsonConstructs[] = {
    {"json_exists", "JSON_EXISTS"}, {"json_query", "JSON_QUERY"}, {"json_scalar", "JSON_SCALAR"},
    {"json_table", "JSON_TABLE"},   {"json_value", "JSON_VALUE"},
};

// Returns whether it refused the call, and so skipped the rest of it.
bool refuse_json_construct(Parser& p, const ast::FunctionCall& call) {
  const ast::QualifiedName& function = call.name;
  if (!function.schema.empty() || !function.name.starts_with("json_")) return false;
  for (const auto& [word, feature] : kJsonConstructs) {
    if (function.name != word) continue;
    p.refuse_parenthesized(feature, function.offset);
    return true;
  }
  return false;
}

// Returns whether it was a mere list of arguments, perhaps with an order.
bool call_arguments(Parser& p, ast::FunctionCall& call) {
  p.expect("(");
  if (refuse_json_construct(p, call) || p.accept(")")) return false;
  call.star = p.accept("*");
  bool is_quantified = false;
  if (!call.star) {
    call.distinct = p.at("distinct");
    is_quantified = p.accept_any("all distinct");
    do {
      call.variadic = !is_quantified && p.accept("variadic");
      call.arguments.push_back(argument(p));
    } while (!call.variadic && p.accept(","));
    call.order_by = order_by_clause(p);
  }
  p.expect(")");
  return !call.star && !call.variadic && !is_quantified;
}

// What looked like a call is `type(modifiers) 'literal'`.
ast::ExprPtr typed_literal(Parser& p, ast::FunctionCall call) {
  ast::ExprPtr value = string_literal(p);
  for (const ast::ExprPtr& modifier : call.arguments) {
    if (modifier->as<ast::NamedArgument>() == nullptr) continue;
    throw mistake("type modifier cannot have parameter name", modifier->offset);
  }
  if (!call.order_by.empty()) {
    throw mistake("type modifier cannot have ORDER BY", call.order_by.front().expr->offset);
  }
  return make_expr(
      p, ast::Cast{std::move(value), {std::move(call.name), type_modifiers(p, call.arguments)}},
      -1);
}

void within_group_clause(Parser& p, ast::FunctionCall& call) {
  const int offset = p.offset();
  if (!p.accept("within")) return;
  p.expect("group (");
  if (!p.at("order")) p.fail();
  std::vector<ast::SortItem> order = order_by_clause(p);
  p.expect(")");
  if (!call.order_by.empty()) {
    throw mistake("cannot use multiple ORDER BY clauses with WITHIN GROUP", offset);
  }
  if (call.distinct) throw mistake("cannot use DISTINCT with WITHIN GROUP", offset);
  if (call.variadic) throw mistake("cannot use VARIADIC with WITHIN GROUP", offset);
  call.order_by = std::move(order);
  call.within_group = true;
}

std::shared_ptr<const ast::Window> over_clause(Parser& p) {
  if (!p.accept("over")) return nullptr;
  if (p.at("(")) return std::make_shared<const ast::Window>(window_specification(p));
  const int offset = p.offset();
  return std::make_shared<const ast::Window>(ast::Window{.name = name(p), .offset = offset});
}

}  // namespace

bool at_call(const Parser& p) {
  if (at_special_call(p)) return true;
  // Such a word can only name a function.
  if (!at_name(p)) return at_type_or_function_name(p);
  std::size_t ahead = 1;
  while (p.at(".", ahead)) ahead += 2;
  return p.at("(", ahead) && (ahead > 1 || at_type_or_function_name(p));
}

ast::ExprPtr plain_call(Parser& p) {
  const Subtree subtree(p);
  return at_special_call(p) ? special_call(p) : call_by_name(p);
}

ast::ExprPtr call_by_name(Parser& p) {
  const int offset = p.offset();
  ast::FunctionCall call{.name = function_name(p)};
  call_arguments(p, call);
  return make_expr(p, std::move(call), offset);
}

ast::ExprPtr call_after_name(Parser& p, ast::QualifiedName function) {
  const int offset = function.offset;
  ast::FunctionCall call{.name = std::move(function)};
  if (call_arguments(p, call) && p.token().is_string()) return typed_literal(p, std::move(call));
  within_group_clause(p, call);
  filter_and_over_clauses(p, call);
  return make_expr(p, std::move(call), offset);
}

void filter_and_over_clauses(Parser& p, ast::FunctionCall& call) {
  if (p.accept("filter")) {
    p.expect("( where");
    call.filter = expression(p);
    p.expect(")");
  }
  call.over = over_clause(p);
}

bool at_named_argument(const Parser& p) {
  return p.at_any("=> :=", 1) && at_type_or_function_name(p);
}

ast::ExprPtr argument(Parser& p) {
  if (!at_named_argument(p)) return expression(p);
  const Subtree subtree(p);
  const int offset = p.offset();
  std::string parameter_name = label(p);
  p.advance();
  return make_expr(p, ast::NamedArgument{std::move(parameter_name), expression(p)}, offset);
}

ast::ExprPtr built_in_call(Parser& p, std::string_view function, ast::ExprList arguments,
                           int offset) {
  ast::FunctionCall call{
      .name = {.schema = "pg_catalog", .name = std::string(function), .offset = offset},
      .arguments = std::move(arguments)};
  return make_expr(p, std::move(call), offset);
}

}  // namespace sw::grammar
