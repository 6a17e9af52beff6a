// CREATE TYPE ... AS (...), and what ALTER TYPE does to attributes.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::ColumnDefinition composite_attribute(Parser& p) {
  return {.name = name(p), .type = type_name(p), .collation = collate_clause(p)};
}

// Except after DROP, CASCADE is for the tables that are declared OF the type, and there are none.
ast::AlterComposite::Action attribute_action(Parser& p) {
  if (p.accept("add attribute")) {
    ast::alter::AddColumn add{composite_attribute(p)};
    cascade_clause(p);
    return add;
  }
  if (p.accept("drop attribute")) {
    const bool if_exists = p.accept("if exists");
    return ast::alter::DropColumn{name(p), if_exists, cascade_clause(p)};
  }
  p.expect("alter attribute");
  std::string attribute = name(p);
  if (!p.accept("set data type")) p.expect("type");
  ast::alter::SetType change{std::move(attribute), type_name(p), collate_clause(p)};
  cascade_clause(p);
  return change;
}

}  // namespace

ast::CreateComposite create_composite(Parser& p, ast::QualifiedName type) {
  if (p.accept("( )")) return {std::move(type)};
  return {std::move(type), parenthesized_list_of(p, composite_attribute)};
}

ast::AlterComposite alter_composite(Parser& p, ast::QualifiedName type) {
  if (!p.accept("rename attribute")) return {std::move(type), list_of(p, attribute_action)};
  ast::AlterComposite::RenameAttribute rename{name(p)};
  p.expect("to");
  rename.new_name = name(p);
  cascade_clause(p);
  return {std::move(type), {std::move(rename)}};
}

}  // namespace sw::grammar
