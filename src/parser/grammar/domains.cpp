// CREATE DOMAIN and ALTER DOMAIN.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::AlterDomain::Action added_domain_constraint(Parser& p) {
  const bool is_named = p.at("constraint") && at_name(p, 1);
  if (!p.at("not", is_named ? 2 : 0)) return ast::alter::AddConstraint{table_constraint(p)};
  // As after CREATE DOMAIN, the name is forgotten.
  if (is_named) p.advance(2);
  p.expect("not null");
  return ast::alter::SetNotNull{.not_null = true};
}

ast::AlterDomain::Action domain_action(Parser& p) {
  if (p.accept("set default")) return ast::alter::SetDefault{.value = expression(p)};
  if (p.accept("drop default")) return ast::alter::SetDefault{};
  if (p.accept("set not null")) return ast::alter::SetNotNull{.not_null = true};
  if (p.accept("drop not null")) return ast::alter::SetNotNull{.not_null = false};
  if (p.accept("add")) return added_domain_constraint(p);
  if (p.accept("validate constraint")) return ast::alter::ValidateConstraint{name(p)};
  if (p.accept("drop constraint")) {
    const bool if_exists = p.accept("if exists");
    return ast::alter::DropConstraint{name(p), if_exists, cascade_clause(p)};
  }
  p.expect("rename constraint");
  std::string old_name = name(p);
  p.expect("to");
  return ast::AlterDomain::RenameConstraint{std::move(old_name), name(p)};
}

}  // namespace

ast::CreateDomain create_domain(Parser& p) {
  ast::CreateDomain domain{.name = object_name(p)};
  p.accept("as");
  domain.definition = {.name = domain.name.name, .type = type_name(p)};
  column_clauses(p, domain.definition);
  return domain;
}

ast::Statement alter_domain(Parser& p) {
  const ast::ObjectRef domain{ast::ObjectKind::kDomain, object_name(p)};
  if (auto statement = optional_general_alteration(p, domain)) return std::move(*statement);
  return {ast::AlterDomain{domain.name, domain_action(p)}};
}

}  // namespace sw::grammar
