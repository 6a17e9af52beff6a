// Converts the statements about roles and privileges.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

std::string privilege_name(const RawNode& node) { return node["priv_name"].string(); }

ast::QualifiedName granted_object(const RawNode& node) {
  return node.type() == "RangeVar" ? relation_name(node) : qualified_name(node);
}

ast::QualifiedName dropped_role(const RawNode& node) {
  const ast::RoleName role = role_name(node);
  if (role.kind != ast::RoleName::Kind::kNamed) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "cannot use special role specifier in DROP ROLE");
  }
  return {.name = role.name, .offset = node.offset()};
}

std::optional<ast::RoleName> optional_role(const RawNode& node) {
  if (!node) return std::nullopt;
  return role_name(node);
}

}  // namespace

ast::CreateRole create_role(const RawNode& node) {
  return {.name = node["role"].string(),
          .is_user = node["stmt_type"].text() == "ROLESTMT_USER",
          .options = options(node["options"])};
}

ast::AlterRole alter_role(const RawNode& node) {
  return {.role = role_name(node["role"]),
          .options = options(node["options"]),
          .drops_members = node["action"].number() < 0};
}

ast::AlterLoginSetting alter_role_setting(const RawNode& node) {
  return {.is_for_role = true,
          .role = optional_role(node["role"]),
          .database = node["database"].string(),
          .setting = set(node["setstmt"])};
}

ast::AlterLoginSetting alter_database_setting(const RawNode& node) {
  return {.database = node["dbname"].string(), .setting = set(node["setstmt"])};
}

ast::Drop drop_role(const RawNode& node) {
  return {.kind = ast::ObjectKind::kRole,
          .names = each(node["roles"], dropped_role),
          .if_exists = node["missing_ok"].flag()};
}

ast::Grant grant(const RawNode& node) {
  return {.revoke = !node["is_grant"].flag(),
          .privileges = each(node["privileges"], privilege_name),
          .kind = object_kind(node["objtype"]),
          .objects = each(node["objects"], granted_object),
          .all_in_schema = node["targtype"].text() == "ACL_TARGET_ALL_IN_SCHEMA",
          .grantees = each(node["grantees"], role_name),
          .grant_option = node["grant_option"].flag(),
          .cascade = cascades(node),
          .granted_by = optional_role(node["grantor"])};
}

ast::AlterDefaultPrivileges alter_default_privileges(const RawNode& node) {
  ast::AlterDefaultPrivileges result{.action = grant(node["action"])};
  for (const RawNode& option : node["options"].items()) {
    if (option["defname"].text() == "schemas") {
      result.schemas = names(option["arg"]);
    } else {
      result.roles = each(option["arg"], role_name);
    }
    option.skip("defaction");
  }
  return result;
}

ast::ReassignOwned reassign_owned(const RawNode& node) {
  return {.roles = each(node["roles"], role_name), .new_owner = role_name(node["newrole"])};
}

ast::DropOwned drop_owned(const RawNode& node) {
  return {.roles = each(node["roles"], role_name), .cascade = cascades(node)};
}

ast::GrantRole grant_role(const RawNode& node) {
  // Nothing depends on a membership, so CASCADE and RESTRICT are alike.
  node.skip("behavior");
  return {.revoke = !node["is_grant"].flag(),
          .roles = each(node["granted_roles"], privilege_name),
          .grantees = each(node["grantee_roles"], role_name),
          .admin_option = node["admin_opt"].flag(),
          .granted_by = optional_role(node["grantor"])};
}

}  // namespace sw::convert
