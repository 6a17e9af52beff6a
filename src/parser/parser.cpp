#include "parser/parser.h"

#include <memory>
#include <optional>
#include <utility>

#include "parser/grammar/grammar.h"

namespace sw {
namespace {

template <typename Rule>
auto parse_fragment(std::string_view text, Rule rule) {
  grammar::Parser p(text);
  auto fragment = rule(p);
  if (!p.at(Token::Kind::kEnd)) p.fail();
  if (const std::optional<SqlError> rejection = p.take_rejection()) throw SqlError(*rejection);
  return fragment;
}

}  // namespace

std::vector<ast::StatementPtr> parse(std::string_view text) {
  grammar::Parser p(text);
  std::vector<ast::StatementPtr> statements;
  while (!p.at(Token::Kind::kEnd)) {
    if (p.accept(";")) continue;
    const int offset = p.end_of_previous();
    p.begin_statement();
    auto statement = std::make_shared<ast::Statement>(grammar::statement(p));
    if (!p.at_statement_end()) p.fail();
    if (std::optional<SqlError> error = p.take_rejection()) statement->node = ast::Rejected{*error};
    statement->offset = offset;
    statement->length = p.offset() - offset;
    statements.push_back(std::move(statement));
  }
  return statements;
}

ast::ExprPtr parse_expression(std::string_view text) {
  return parse_fragment(text, grammar::expression);
}

ast::TypeName parse_type_name(std::string_view text) {
  return parse_fragment(text, grammar::type_name);
}

}  // namespace sw
