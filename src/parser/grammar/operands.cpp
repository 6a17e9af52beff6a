// What operators apply to: literals, columns, rows, arrays, CASE and subqueries.
#include <algorithm>
#include <charconv>
#include <limits>

#include "parser/fingerprint.h"
#include "parser/grammar/grammar.h"
#include "parser/token_value.h"

namespace sw::grammar {
namespace {

bool is_star(const ast::IndirectionStep& step) {
  const auto* field = std::get_if<ast::FieldSelection>(&step);
  return field != nullptr && field->name.empty();
}

ast::Subscript subscript(Parser& p) {
  ast::Subscript result;
  if (!p.at(":")) result.upper = expression(p);
  if (p.accept(":")) {
    result.is_slice = true;
    result.lower = std::exchange(result.upper, p.at("]") ? nullptr : expression(p));
  }
  p.expect("]");
  return result;
}

ast::ExprPtr with_indirection(Parser& p, ast::ExprPtr base) {
  if (!p.at_any(". [")) return base;
  return make_expr(p, ast::Indirection{std::move(base), indirection(p)}, -1);
}

ast::ExprPtr parameter(Parser& p) {
  const int offset = p.offset();
  const std::string_view digits = p.token().text.substr(1);
  // One that overflows stays too large for any statement.
  ast::Parameter node{std::numeric_limits<int>::max()};
  std::from_chars(digits.data(), digits.data() + digits.size(), node.number);
  p.advance();
  return with_indirection(p, make_expr(p, node, offset));
}

ast::Row explicit_row(Parser& p) {
  p.expect("row (");
  ast::Row row;
  if (!p.at(")")) row.fields = expressions(p);
  p.expect(")");
  return row;
}

// What follows the first field of (a, b).
ast::Row rest_of_row(Parser& p, ast::ExprPtr first) {
  ast::Row row{{std::move(first)}};
  if (!p.at(",")) p.fail();
  while (p.accept(",")) row.fields.push_back(expression(p));
  p.expect(")");
  return row;
}

ast::ExprPtr row_or_overlaps(Parser& p, ast::Row left, int offset) {
  const int overlaps_offset = p.offset();
  if (!p.accept("overlaps")) return make_expr(p, std::move(left), offset);

  const int right_offset = p.offset();
  const ast::Row right = p.accept("(") ? rest_of_row(p, expression(p)) : explicit_row(p);
  if (left.fields.size() != 2) {
    throw mistake("wrong number of parameters on left side of OVERLAPS expression", offset);
  }
  if (right.fields.size() != 2) {
    throw mistake("wrong number of parameters on right side of OVERLAPS expression", right_offset);
  }
  left.fields.insert(left.fields.end(), right.fields.begin(), right.fields.end());
  return built_in_call(p, "overlaps", std::move(left.fields), overlaps_offset);
}

ast::ExprPtr scalar_subquery(Parser& p) { return with_indirection(p, subquery(p, {}, p.offset())); }

ast::ExprPtr parenthesized_operand(Parser& p) {
  if (p.peek().opens_query) return scalar_subquery(p);
  const int offset = p.offset();
  p.expect("(");
  ast::ExprPtr first = expression(p);
  if (p.accept(")")) return with_indirection(p, std::move(first));
  return row_or_overlaps(p, rest_of_row(p, std::move(first)), offset);
}

ast::ExprPtr array_elements(Parser& p, int offset) {
  const Subtree subtree(p);
  ast::Array array;
  p.expect("[");
  if (p.at("[")) {
    array.elements =
        list_of(p, [](Parser& inner) { return array_elements(inner, inner.offset()); });
  } else if (!p.at("]")) {
    array.elements = expressions(p);
  }
  p.expect("]");
  return make_expr(p, std::move(array), offset);
}

ast::ExprPtr case_expression(Parser& p, int offset) {
  ast::Case node;
  if (!p.at("when")) node.operand = expression(p);
  p.expect("when");
  do {
    ast::ExprPtr condition = expression(p);
    p.expect("then");
    node.whens.push_back({std::move(condition), expression(p)});
  } while (p.accept("when"));
  if (p.accept("else")) node.otherwise = expression(p);
  p.expect("end");
  return make_expr(p, std::move(node), offset);
}

// A column, a call or a typed literal.
ast::ExprPtr named_operand(Parser& p) {
  const int offset = p.offset();
  const bool may_be_column = at_name(p);
  bool may_be_function = at_type_or_function_name(p);
  ast::ColumnRef column;
  column.names.push_back(unreserved_word(p));
  while (may_be_column && p.at(".") && !p.at("*", 1)) {
    p.advance();
    column.names.push_back(label(p));
    may_be_function = true;
  }

  if (may_be_function && p.at("(")) {
    return call_after_name(p, qualified(p, std::move(column.names), offset));
  }
  if (may_be_function && p.token().is_string()) {
    return make_expr(
        p, ast::Cast{string_literal(p), {.name = qualified(p, std::move(column.names), offset)}},
        -1);
  }
  if (!may_be_column) p.fail();
  if (!p.at(".")) return with_indirection(p, make_expr(p, std::move(column), offset));
  // It is `.*`, after which indirection() allows nothing.
  indirection(p);
  column.star = true;
  return make_expr(p, std::move(column), offset);
}

// Null if the next word starts no such operand.
ast::ExprPtr optional_keyword_operand(Parser& p) {
  using enum ast::Subquery::Kind;
  const int offset = p.offset();
  if (p.accept("null")) return make_expr(p, ast::Literal(), offset);
  if (p.at_any("true false"))
    return make_expr(p, ast::Literal{LiteralKind::kBool, label(p)}, offset);
  if (p.accept("case")) return case_expression(p, offset);
  if (p.accept("array")) {
    return p.at("(") ? subquery(p, {.kind = kArray}, offset) : array_elements(p, offset);
  }
  if (p.at("exists (")) {
    p.advance();
    return subquery(p, {.kind = kExists}, offset);
  }
  if (p.at("row (")) return row_or_overlaps(p, explicit_row(p), offset);
  if (p.at("grouping (")) {
    p.advance();
    return make_expr(p, ast::Grouping{parenthesized(p, expressions)}, offset);
  }
  if (at_keyword_typed_literal(p)) return keyword_typed_literal(p);
  return nullptr;
}

}  // namespace

ast::ExprPtr operand(Parser& p) {
  const Token token = p.token();
  if (token.is_number()) return number_literal(p);
  if (token.is_string()) return string_literal(p);
  if (token.kind == Token::Kind::kParameter) return parameter(p);
  if (token.kind == Token::Kind::kBitString) {
    const int offset = p.offset();
    const std::string digits = token.text.front() + string_value(token, offset);
    p.advance();
    return make_expr(p, ast::Literal{LiteralKind::kBits, digits}, offset);
  }
  if (p.at("(")) return parenthesized_operand(p);
  if (!at_identifier(p)) {
    if (ast::ExprPtr result = optional_keyword_operand(p)) return result;
  }
  return at_special_call(p) ? special_call(p) : named_operand(p);
}

std::vector<ast::IndirectionStep> indirection(Parser& p) {
  std::vector<ast::IndirectionStep> steps;
  while (p.at_any(". [")) {
    if (p.accept(".")) {
      steps.emplace_back(ast::FieldSelection{p.accept("*") ? "" : label(p)});
    } else {
      p.advance();
      steps.emplace_back(subscript(p));
    }
  }
  if (!steps.empty() && std::any_of(steps.begin(), steps.end() - 1, is_star)) {
    p.fail("improper use of \"*\"");
  }
  return steps;
}

ast::ExprPtr subquery(Parser& p, ast::Subquery node, int offset) {
  node.query = parenthesized_query(p);
  node.op.offset = offset;
  node.fingerprint = fingerprint_of(node);
  return make_expr(p, std::move(node), offset);
}

}  // namespace sw::grammar
