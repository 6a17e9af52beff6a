// Names of objects, roles and operators.
#include <fmt/format.h>

#include "parser/grammar/grammar.h"
#include "parser/token_value.h"

namespace sw::grammar {
namespace {

bool at_label(const Parser& p) {
  return p.at(Token::Kind::kWord) || p.at(Token::Kind::kQuotedName);
}

SqlError too_many_dots(const ast::NameList& parts, int offset) {
  return mistake(
      fmt::format("improper qualified name (too many dotted names): {}", fmt::join(parts, ".")),
      offset);
}

}  // namespace

bool at_identifier(const Parser& p) { return at_label(p) && p.peek().terminal == kNoTerminal; }

bool at_name(const Parser& p, std::size_t ahead) {
  const Keyword::Category category = p.peek(ahead).category;
  return category == Keyword::Category::kUnreserved || category == Keyword::Category::kColumnName;
}

bool at_type_or_function_name(const Parser& p) {
  return at_unreserved_word(p) && p.peek().category != Keyword::Category::kColumnName;
}

bool at_unreserved_word(const Parser& p) {
  return p.peek().category != Keyword::Category::kReserved;
}

bool at_bare_label(const Parser& p) {
  return at_identifier(p) || (at_label(p) && !grammar_keywords()[p.peek().terminal].needs_as);
}

std::string name(Parser& p) {
  if (!at_name(p)) p.fail();
  return label(p);
}

std::string unreserved_word(Parser& p) {
  if (!at_unreserved_word(p)) p.fail();
  return label(p);
}

std::string label(Parser& p) {
  if (!at_label(p)) p.fail();
  // The N of N'...' stands for this keyword too.
  std::string value = p.at("nchar") ? "nchar" : name_value(p.token(), p.offset());
  p.advance();
  return value;
}

ast::NameList name_list(Parser& p) { return parenthesized_list_of(p, name); }

ast::NameList optional_name_list(Parser& p) { return p.at("(") ? name_list(p) : ast::NameList(); }

ast::NameList dotted_names(Parser& p) {
  ast::NameList parts{name(p)};
  while (p.accept(".")) parts.push_back(label(p));
  return parts;
}

ast::QualifiedName qualified(Parser& p, ast::NameList parts, int offset) {
  const std::size_t count = parts.size();
  if (count > 3) p.reject(too_many_dots(parts, offset));
  ast::QualifiedName result{.name = std::move(parts.back()), .offset = offset};
  if (count > 1) result.schema = std::move(parts[count - 2]);
  if (count > 2) result.database = std::move(parts[count - 3]);
  return result;
}

ast::QualifiedName simple_name(Parser& p) { return {.name = name(p)}; }

ast::QualifiedName object_name(Parser& p) { return qualified(p, dotted_names(p)); }

ast::QualifiedName relation_name(Parser& p) {
  const int offset = p.offset();
  ast::NameList parts{name(p)};
  for (ast::IndirectionStep& step : indirection(p)) {
    auto* field = std::get_if<ast::FieldSelection>(&step);
    if (field == nullptr || field->name.empty()) p.fail();
    parts.push_back(std::move(field->name));
  }
  if (parts.size() > 3) throw too_many_dots(parts, offset);
  return qualified(p, std::move(parts), offset);
}

ast::QualifiedName relation_with_children(Parser& p) {
  if (p.accept("only")) return p.at("(") ? parenthesized(p, relation_name) : relation_name(p);
  ast::QualifiedName relation = relation_name(p);
  p.accept("*");
  return relation;
}

ast::QualifiedName function_name(Parser& p) {
  const int offset = p.offset();
  if (!at_name(p)) return qualified(p, {unreserved_word(p)}, offset);
  const bool needs_schema = !at_type_or_function_name(p);
  ast::QualifiedName function = relation_name(p);
  if (needs_schema && function.schema.empty()) p.fail();
  return function;
}

ast::RoleName role_name(Parser& p) {
  using enum ast::RoleName::Kind;
  if (p.accept_any("current_role current_user")) return {kCurrentUser};
  if (p.accept("session_user")) return {kSessionUser};
  const int offset = p.offset();
  std::string word = unreserved_word(p);
  if (word == "public") return {kPublic};
  if (word == "none") {
    throw SqlError(SqlState::kReservedName, "role name \"none\" is reserved").at(offset);
  }
  return {kNamed, std::move(word)};
}

bool at_operator(const Parser& p) { return p.at(Token::Kind::kOperator) && !p.at("=>"); }

ast::QualifiedName dotted_operator(Parser& p, int offset) {
  ast::NameList parts;
  while (at_name(p)) {
    parts.push_back(name(p));
    p.expect(".");
  }
  if (!at_operator(p)) p.fail();
  parts.emplace_back(p.at("<>") ? "<>" : p.token().text);
  p.advance();
  return qualified(p, std::move(parts), offset);
}

ast::QualifiedName operator_name(Parser& p, int offset) {
  if (!p.accept("operator (")) return dotted_operator(p, offset);
  ast::QualifiedName result = dotted_operator(p, offset);
  p.expect(")");
  return result;
}

}  // namespace sw::grammar
