// The statements that make, change and remove roles.
#include <absl/strings/ascii.h>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// The name of a role, where CURRENT_USER and the like may not stand for one.
std::string new_role_name(Parser& p) {
  const int offset = p.offset();
  const std::string spelling(p.token().text);
  ast::RoleName role = role_name(p);
  if (role.kind == ast::RoleName::Kind::kNamed) return std::move(role.name);
  const std::string message =
      role.kind == ast::RoleName::Kind::kPublic
          ? "role name \"public\" is reserved"
          : absl::AsciiStrToUpper(spelling) + " cannot be used as a role name here";
  throw SqlError(SqlState::kReservedName, message).at(offset);
}

std::string member_name(Parser& p) {
  const int offset = p.offset();
  ast::RoleName role = role_name(p);
  if (role.kind != ast::RoleName::Kind::kNamed) {
    p.refuse("CURRENT_USER, SESSION_USER or PUBLIC among a role's options", offset);
  }
  return std::move(role.name);
}

// SUPERUSER, NOLOGIN and the like, which are not keywords.
ast::Option role_attribute(Parser& p) {
  constexpr std::pair<std::string_view, const char*> kAttributes[] = {
      {"superuser", "superuser"},       {"createdb", "createdb"}, {"createrole", "createrole"},
      {"replication", "isreplication"}, {"login", "canlogin"},    {"bypassrls", "bypassrls"},
      {"inherit", "inherit"},
  };
  const int offset = p.offset();
  if (!at_identifier(p) && !p.at("inherit")) p.fail();
  const std::string word = label(p);
  const bool is_negated = word.starts_with("no");
  for (const auto& [attribute, option] : kAttributes) {
    if (std::string_view(word).substr(is_negated ? 2 : 0) != attribute) continue;
    return {.name = option, .value = is_negated ? "false" : "true", .offset = offset};
  }
  throw mistake(fmt::format("unrecognized role option \"{}\"", word), offset);
}

ast::Option role_option(Parser& p, bool is_new) {
  const int offset = p.offset();
  const auto valued = [&](const char* option, std::string value) {
    return ast::Option{.name = option, .value = std::move(value), .offset = offset};
  };
  const auto members = [&](const char* option) {
    return ast::Option{.name = option, .list = list_of(p, member_name), .offset = offset};
  };
  if (p.accept("password null")) return {.name = "password", .offset = offset};
  if (p.accept("password") || p.accept("encrypted password")) {
    return valued("password", string_constant(p));
  }
  if (p.accept("unencrypted password")) {
    string_constant(p);
    throw unsupported("UNENCRYPTED PASSWORD").at(offset);
  }
  if (p.accept("connection limit")) {
    return valued("connectionlimit", std::to_string(signed_integer(p)));
  }
  if (p.accept("valid until")) return valued("validUntil", string_constant(p));
  if (p.accept("user")) return members("rolemembers");
  if (is_new) {
    if (p.accept("sysid")) return valued("sysid", std::to_string(integer(p)));
    if (p.accept("admin")) return members("adminmembers");
    if (p.accept("role")) return members("rolemembers");
    if (p.accept("in role") || p.accept("in group")) return members("addroleto");
  }
  return role_attribute(p);
}

ast::OptionList role_options(Parser& p, bool is_new) {
  p.accept("with");
  ast::OptionList options;
  while (!p.at_statement_end()) options.push_back(role_option(p, is_new));
  return options;
}

ast::Rename rename_role(Parser& p) {
  ast::ObjectRef role{ast::ObjectKind::kRole, {.name = new_role_name(p)}};
  p.expect("rename to");
  return {std::move(role), new_role_name(p)};
}

ast::QualifiedName dropped_role(Parser& p) {
  const int offset = p.offset();
  ast::RoleName role = role_name(p);
  if (role.kind != ast::RoleName::Kind::kNamed) {
    p.reject(SqlError(SqlState::kInvalidParameterValue,
                      "cannot use special role specifier in DROP ROLE"));
  }
  return {.name = std::move(role.name), .offset = offset};
}

}  // namespace

ast::CreateRole create_role(Parser& p, bool is_user) {
  return {new_role_name(p), is_user, role_options(p, /*is_new=*/true)};
}

ast::Statement alter_role(Parser& p) {
  if (!p.at("all") && p.at("rename", 1)) return {rename_role(p)};
  std::optional<ast::RoleName> role;
  if (!p.accept("all")) role = role_name(p);
  if (role && !p.at_any("in set reset")) {
    return {ast::AlterRole{std::move(*role), role_options(p, /*is_new=*/false)}};
  }
  return {ast::AlterLoginSetting{.is_for_role = true,
                                 .role = std::move(role),
                                 .database = p.accept("in database") ? name(p) : "",
                                 .setting = login_setting(p)}};
}

ast::Statement alter_group(Parser& p) {
  if (!p.at_any("add drop", 1)) return {rename_role(p)};
  ast::AlterRole change{
      .role = role_name(p),
      .drops_members = p.expect_choice<bool>({{"add user", false}, {"drop user", true}})};
  const int offset = p.offset();
  change.options = {{.name = "rolemembers", .list = list_of(p, member_name), .offset = offset}};
  return {std::move(change)};
}

ast::Drop drop_role(Parser& p) {
  const bool if_exists = p.accept("if exists");
  return {
      .kind = ast::ObjectKind::kRole, .names = list_of(p, dropped_role), .if_exists = if_exists};
}

ast::ReassignOwned reassign_owned(Parser& p) {
  std::vector<ast::RoleName> roles = list_of(p, role_name);
  p.expect("to");
  return {std::move(roles), role_name(p)};
}

ast::DropOwned drop_owned(Parser& p) { return {list_of(p, role_name), cascade_clause(p)}; }

}  // namespace sw::grammar
