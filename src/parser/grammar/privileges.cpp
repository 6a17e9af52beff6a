// GRANT, REVOKE and ALTER DEFAULT PRIVILEGES.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void refuse_privilege_columns(Parser& p) {
  if (!p.at("(")) return;
  p.refuse("a privilege on columns", p.offset());
  name_list(p);
}

// Or a role: only what follows the list tells which.
std::string privilege(Parser& p) {
  if (p.accept("alter system")) return "alter system";
  std::string word = p.at_any("select references create") ? label(p) : name(p);
  refuse_privilege_columns(p);
  return word;
}

// Empty for ALL.
ast::NameList privileges(Parser& p) {
  if (!p.accept("all")) return list_of(p, privilege);
  p.accept("privileges");
  refuse_privilege_columns(p);
  return {};
}

// Returns false if it refused the statement and skipped the rest.
bool granted_objects(Parser& p, ast::Grant& grant) {
  using enum ast::ObjectKind;
  const int offset = p.offset();
  if (const auto kind = p.accept_choice<ast::ObjectKind>(
          {{"all tables in schema", kTable}, {"all sequences in schema", kSequence}})) {
    grant.kind = *kind;
    grant.all_in_schema = true;
    grant.objects = list_of(p, simple_name);
    return true;
  }
  // With no name after it, such a word is itself the name of a table.
  const bool has_kind = p.peek(1).category != Keyword::Category::kReserved || !at_name(p);
  if (has_kind && p.at_any("sequence database schema type domain")) {
    grant.kind = p.expect_choice<ast::ObjectKind>({{"sequence", kSequence},
                                                   {"database", kDatabase},
                                                   {"schema", kSchema},
                                                   {"type", kType},
                                                   {"domain", kDomain}});
    grant.objects = list_of(p, grant.kind == kSequence                        ? relation_name
                               : grant.kind == kType || grant.kind == kDomain ? object_name
                                                                              : simple_name);
    return true;
  }
  const auto missing = !has_kind ? std::nullopt
                                 : p.accept_choice<std::string_view>({
                                       {"all functions in schema", "a function"},
                                       {"all procedures in schema", "a procedure"},
                                       {"all routines in schema", "a routine"},
                                       {"foreign data wrapper", "a foreign-data wrapper"},
                                       {"foreign server", "a foreign server"},
                                       {"function", "a function"},
                                       {"language", "a language"},
                                       {"large object", "a large object"},
                                       {"parameter", "a parameter"},
                                       {"procedure", "a procedure"},
                                       {"routine", "a routine"},
                                       {"tablespace", "a tablespace"},
                                   });
  if (missing) {
    p.refuse_statement(fmt::format("a privilege on {}", *missing), offset);
    return false;
  }
  p.accept("table");
  grant.objects = list_of(p, relation_name);
  return true;
}

ast::RoleName grantee(Parser& p) {
  p.accept("group");
  return role_name(p);
}

void expect_to_or_from(Parser& p, bool revoke) {
  if (revoke ? !p.accept("from") : !p.accept("to")) p.fail();
}

// From TO or FROM up to GRANTED BY.
void grantees(Parser& p, ast::Grant& grant) {
  expect_to_or_from(p, grant.revoke);
  grant.grantees = list_of(p, grantee);
  if (!grant.revoke) grant.grant_option = p.accept("with grant option");
}

std::optional<ast::RoleName> granted_by_clause(Parser& p) {
  if (!p.accept("granted by")) return std::nullopt;
  return role_name(p);
}

void membership_option(Parser& p, ast::GrantRole& grant) {
  enum class Option { kAdmin, kInherit, kSet };
  const int offset = p.offset();
  const auto option = p.expect_choice<Option>(
      {{"admin", Option::kAdmin}, {"inherit", Option::kInherit}, {"set", Option::kSet}});
  const bool is_on = p.expect_choice<bool>({{"option", true}, {"true", true}, {"false", false}});
  if (option == Option::kInherit) {
    grant.inherits = is_on;
  } else if (!is_on) {
    p.refuse(option == Option::kSet ? "GRANT ... WITH SET FALSE" : "GRANT ... WITH ADMIN FALSE",
             offset);
  } else if (option == Option::kAdmin) {
    grant.admin_option = true;
  }
}

ast::GrantRole membership_grant(Parser& p, ast::GrantRole grant) {
  expect_to_or_from(p, grant.revoke);
  grant.grantees = list_of(p, role_name);
  if (!grant.revoke && p.accept("with")) {
    do {
      membership_option(p, grant);
    } while (p.accept(","));
  }
  std::optional<ast::RoleName> grantor = granted_by_clause(p);
  if (grant.revoke) {
    // As in PostgreSQL 15, a membership goes whoever granted it. Nothing depends on one, so CASCADE
    // and RESTRICT are alike.
    cascade_clause(p);
  } else {
    grant.granted_by = std::move(grantor);
  }
  return grant;
}

// Up to ON.
ast::Grant granted_privileges(Parser& p, bool revoke) {
  const bool grant_option = revoke && p.accept("grant option for");
  return {.revoke = revoke, .privileges = privileges(p), .grant_option = grant_option};
}

ast::Grant default_grant(Parser& p) {
  using enum ast::ObjectKind;
  ast::Grant grant =
      granted_privileges(p, p.expect_choice<bool>({{"grant", false}, {"revoke", true}}));
  p.expect("on");
  if (const int offset = p.offset(); p.accept_any("functions routines")) {
    p.refuse("a privilege on a function", offset);
  } else {
    grant.kind = p.expect_choice<ast::ObjectKind>(
        {{"tables", kTable}, {"sequences", kSequence}, {"types", kType}, {"schemas", kSchema}});
  }
  grantees(p, grant);
  grant.cascade = grant.revoke && cascade_clause(p);
  return grant;
}

}  // namespace

ast::Statement grant_or_revoke(Parser& p, bool revoke) {
  if (revoke && p.accept("admin option for")) {
    return {membership_grant(
        p, {.revoke = true, .roles = list_of(p, privilege), .admin_option = true})};
  }
  ast::Grant grant = granted_privileges(p, revoke);
  if (!p.at("on") && !grant.privileges.empty() && !grant.grant_option) {
    return {membership_grant(p, {.revoke = revoke, .roles = std::move(grant.privileges)})};
  }
  p.expect("on");
  if (!granted_objects(p, grant)) return {};
  grantees(p, grant);
  grant.granted_by = granted_by_clause(p);
  grant.cascade = revoke && cascade_clause(p);
  return {std::move(grant)};
}

ast::AlterDefaultPrivileges alter_default_privileges(Parser& p) {
  ast::AlterDefaultPrivileges result;
  while (true) {
    const int offset = p.offset();
    bool is_repeated = false;
    if (p.accept("in schema")) {
      is_repeated = !std::exchange(result.schemas, list_of(p, name)).empty();
    } else if (p.accept("for role") || p.accept("for user")) {
      is_repeated = !std::exchange(result.roles, list_of(p, role_name)).empty();
    } else {
      break;
    }
    if (is_repeated) p.reject(mistake("conflicting or redundant options", offset));
  }
  result.action = default_grant(p);
  return result;
}

}  // namespace sw::grammar
