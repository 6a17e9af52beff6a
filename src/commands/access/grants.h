// What GRANT and REVOKE share with ALTER DEFAULT PRIVILEGES and DROP OWNED.
#pragma once

#include <span>

#include "commands/command.h"

namespace sw {

// The kind of object whose privileges the statement names.
ObjectKind granted_kind_of(const ast::Grant& statement);
// Throws 0LP01 for one that is not among the `allowed`, which are also what ALL means.
Privileges privileges_named_in(const ast::Grant& statement, Privileges allowed, Command& command);

// Grants or revokes as `statement` says, in the name of `grantor`.
void apply_grant(const ast::Grant& statement, std::span<const Oid> grantees, Oid grantor,
                 Privileges privileges, Acl& acl);
// Removes what was passed on under grant options that no longer lead back to the owner. Returns
// whether there was any.
bool remove_abandoned_grants(Acl& acl, Oid owner);

}  // namespace sw
