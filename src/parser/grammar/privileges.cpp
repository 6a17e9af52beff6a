// GRANT, REVOKE and ALTER DEFAULT PRIVILEGES.
#include "parser/grammar/grammar.h"
#include "parser/grammar/routines.h"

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

struct MissingTarget {
  Phrase words;
  std::string_view noun;
  void (*read_one)(Parser&) = [](Parser& p) { name(p); };
};

constexpr MissingTarget kMissingTargets[] = {
    {"foreign data wrapper", "a foreign-data wrapper"},
    {"foreign server", "a foreign server"},
    {"language", "a language"},
    {"large object", "a large object", [](Parser& p) { signed_number(p); }},
    {"parameter", "a parameter", [](Parser& p) { dotted_names(p); }},
    {"tablespace", "a tablespace"},
};

bool refuse_missing_target(Parser& p) {
  const int offset = p.offset();
  for (const auto& [words, noun, read_one] : kMissingTargets) {
    if (!p.accept(words)) continue;
    p.refuse(fmt::format("a privilege on {}", noun), offset);
    each_of(p, read_one);
    return true;
  }
  return false;
}

void granted_objects(Parser& p, ast::Grant& grant) {
  using enum ast::ObjectKind;
  if (const auto kind = p.accept_choice<ast::ObjectKind>({{"all tables in schema", kTable},
                                                          {"all sequences in schema", kSequence},
                                                          {"all functions in schema", kFunction},
                                                          {"all procedures in schema", kProcedure},
                                                          {"all routines in schema", kRoutine}})) {
    grant.kind = *kind;
    grant.all_in_schema = true;
    grant.objects = list_of(p, simple_name);
    return;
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
    return;
  }
  if (has_kind && p.at_any("function procedure routine")) {
    grant.kind = p.expect_choice<ast::ObjectKind>(
        {{"function", kFunction}, {"procedure", kProcedure}, {"routine", kRoutine}});
    grant.objects = list_of(p, routine_signature);
    return;
  }
  if (has_kind && refuse_missing_target(p)) return;
  p.accept("table");
  grant.objects = list_of(p, relation_name);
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

SqlError unknown_membership_option(std::string_view option, int offset) {
  return mistake(fmt::format("unrecognized role option \"{}\"", option), offset);
}

void membership_option(Parser& p, ast::GrantRole& grant) {
  const int offset = p.offset();
  const std::string option = label(p);
  const bool is_on = p.expect_choice<bool>({{"option", true}, {"true", true}, {"false", false}});
  if (option == "inherit") {
    grant.inherits = is_on;
  } else if (option != "admin" && option != "set") {
    p.reject(unknown_membership_option(option, offset));
  } else if (!is_on) {
    p.refuse(option == "set" ? "GRANT ... WITH SET FALSE" : "GRANT ... WITH ADMIN FALSE", offset);
  } else if (option == "admin") {
    grant.admin_option = true;
  }
}

// ADMIN OPTION FOR and the like.
void revoked_membership_option(Parser& p) {
  const int offset = p.offset();
  const std::string option = name(p);
  p.expect("option for");
  if (option == "inherit" || option == "set") {
    p.refuse(option == "set" ? "REVOKE SET OPTION" : "REVOKE INHERIT OPTION", offset);
  } else if (option != "admin") {
    p.reject(unknown_membership_option(option, offset));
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
    grant.kind = kRoutine;
  } else if (p.accept("large")) {
    if (!p.accept_word("objects")) p.fail();
    p.refuse("a privilege on a large object", offset);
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
  if (revoke && at_name(p) && p.at("option", 1)) {
    revoked_membership_option(p);
    return {membership_grant(
        p, {.revoke = true, .roles = list_of(p, privilege), .admin_option = true})};
  }
  ast::Grant grant = granted_privileges(p, revoke);
  if (!p.at("on") && !grant.privileges.empty() && !grant.grant_option) {
    return {membership_grant(p, {.revoke = revoke, .roles = std::move(grant.privileges)})};
  }
  p.expect("on");
  granted_objects(p, grant);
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
