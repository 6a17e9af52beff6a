// Shortcuts from SQL text to a part of its syntax tree. Each throws if the tree has another shape.
#pragma once

#include <string_view>
#include <variant>

#include "parser/ast/statement.h"
#include "parser/parser.h"

namespace sw::test {

template <typename Node>
Node parsed(std::string_view text) {
  const ast::StatementPtr statement = parse(text).at(0);
  if (const auto* rejected = statement->as<ast::Rejected>()) throw SqlError(rejected->error);
  return std::get<Node>(statement->node);
}

template <typename Node>
Node parsed_expr(std::string_view text) {
  return std::get<Node>(parse_expression(text)->node);
}

inline ast::SelectCore parsed_core(std::string_view text) {
  return std::get<ast::SelectCore>(parsed<ast::Select>(text).body);
}

inline std::string literal_text(const ast::ExprPtr& expr) {
  return std::get<ast::Literal>(expr->node).text;
}

}  // namespace sw::test
