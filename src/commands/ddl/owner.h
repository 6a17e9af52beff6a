// Who owns objects. There is one role, the superuser, so it owns them all.
#pragma once

#include "base/sql_error.h"
#include "catalog/entries/catalog_object.h"
#include "parser/ast/names.h"

namespace sw {

// Throws 42704 for any other role.
inline Oid require_role(const ast::RoleName& role) {
  using Kind = ast::RoleName::Kind;
  const std::string name = role.kind == Kind::kPublic ? "public" : role.name;
  if (role.kind == Kind::kCurrentUser || role.kind == Kind::kSessionUser ||
      name == kSuperuserName) {
    return kSuperuserOid;
  }
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role \"{}\" does not exist", name));
}

}  // namespace sw
