// Aggregates, operators and casts, which are defined by naming functions.
#include "parser/grammar/routines.h"

namespace sw::grammar {
namespace {

ast::RoutineParameter bare_type(Parser& p) { return {.type = {type_name(p)}}; }

std::vector<ast::RoutineParameter> aggregate_parameters(Parser& p) {
  std::vector<ast::RoutineParameter> parameters;
  p.expect("(");
  if (!p.accept("*")) {
    if (!p.at("order")) parameters = list_of(p, routine_parameter);
    if (const int offset = p.offset(); p.accept("order by")) {
      p.refuse("a user's ordered-set aggregate", offset);
      each_of(p, routine_parameter);
    }
  }
  p.expect(")");
  return parameters;
}

ast::QualifiedName aggregate_signature(Parser& p) {
  ast::QualifiedName aggregate = function_name(p);
  return with_signature(std::move(aggregate), aggregate_parameters(p));
}

ast::QualifiedName operator_signature(Parser& p) {
  ast::QualifiedName op = dotted_operator(p);
  std::vector<ast::RoutineParameter> operands;
  p.expect("(");
  const bool is_prefix = p.accept("none");
  if (!is_prefix) operands.push_back(bare_type(p));
  if (!is_prefix && p.at(")")) {
    throw mistake("missing argument", p.offset())
        .hint("Use NONE to denote the missing argument of a unary operator.");
  }
  p.expect(",");
  if (!is_prefix && p.accept("none")) {
    p.reject(mistake("postfix operators are not supported"));
  } else {
    operands.push_back(bare_type(p));
  }
  p.expect(")");
  return with_signature(std::move(op), std::move(operands));
}

ast::QualifiedName cast_signature(Parser& p) {
  p.expect("(");
  std::vector types{bare_type(p)};
  p.expect("as");
  types.push_back(bare_type(p));
  p.expect(")");
  return with_signature({}, std::move(types));
}

ast::DefinitionItem definition_item(Parser& p) {
  ast::DefinitionItem item{.name = label(p)};
  if (!p.accept("=")) return item;
  if (at_signed_number(p)) {
    item.text = signed_number(p);
  } else if (p.token().is_string()) {
    item.text = string_constant(p);
  } else if (at_operator(p) || p.at("operator (")) {
    item.type = {operator_name(p)};
  } else if (!at_unreserved_word(p) || p.at("none")) {
    item.text = label(p);
  } else {
    const ast::RoutineType named = routine_type(p);
    if (named.is_set || !named.column.empty()) p.refuse("SETOF or %TYPE here");
    item.type = named.type;
  }
  if (item.type) item.text = item.type->name.name;
  return item;
}

// In the older syntax, an aggregate's argument is among these.
ast::DefinitionItem older_aggregate_item(Parser& p) {
  if (!at_identifier(p)) p.fail();
  if (!p.at("=", 1)) {
    p.advance();
    p.fail();
  }
  return definition_item(p);
}

}  // namespace

ast::QualifiedName signature_of_kind(Parser& p, ast::ObjectKind kind) {
  if (kind == ast::ObjectKind::kAggregate) return aggregate_signature(p);
  if (kind == ast::ObjectKind::kOperator) return operator_signature(p);
  return kind == ast::ObjectKind::kCast ? cast_signature(p) : routine_signature(p);
}

ast::CreateAggregate create_aggregate(Parser& p, bool or_replace) {
  ast::CreateAggregate aggregate{.or_replace = or_replace, .name = function_name(p)};
  const bool is_older = p.at("(") && p.peek(1).terminal == kNoTerminal && p.at("=", 2);
  if (!is_older) aggregate.parameters = aggregate_parameters(p);
  aggregate.items = parenthesized_list_of(p, is_older ? older_aggregate_item : definition_item);
  return aggregate;
}

ast::Statement alter_aggregate(Parser& p) {
  auto moved =
      optional_general_alteration(p, {ast::ObjectKind::kAggregate, aggregate_signature(p)});
  if (!moved) p.fail();
  return std::move(*moved);
}

ast::CreateOperator create_operator(Parser& p) {
  return {dotted_operator(p), parenthesized_list_of(p, definition_item)};
}

ast::Statement alter_operator(Parser& p) {
  const ast::ObjectRef op{ast::ObjectKind::kOperator, operator_signature(p)};
  if (p.at("rename")) p.fail();
  if (auto moved = optional_general_alteration(p, op)) return std::move(*moved);
  p.expect("set");
  p.refuse("ALTER OPERATOR ... SET");
  each_in_parentheses(p, definition_item);
  return {};
}

ast::CreateCast create_cast(Parser& p) {
  using enum ast::CreateCast::Context;
  const ast::QualifiedName types = cast_signature(p);
  ast::CreateCast cast{.source = types.signature->parameters[0].type.type,
                       .target = types.signature->parameters[1].type.type};
  if (p.accept("with function")) {
    cast.function = routine_signature(p);
  } else {
    cast.is_by_text = p.expect_choice<bool>({{"with inout", true}, {"without function", false}});
  }
  if (p.accept("as")) {
    cast.context = p.expect_choice<ast::CreateCast::Context>(
        {{"implicit", kImplicit}, {"assignment", kAssignment}});
  }
  return cast;
}

}  // namespace sw::grammar
