// Finding roles, and the parts of DROP, RENAME and COMMENT that concern them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands/command.h"

namespace sw {

// Throws 42704 if there is no such role, and for PUBLIC.
RolePtr require_role(Command& command, const ast::RoleName& name);
// The same for each, but PUBLIC is kPublicRole.
std::vector<Oid> require_grantees(Command& command, const std::vector<ast::RoleName>& names);
// Throws 42501 unless the current user is a member of the role.
void require_membership(Command& command, const RoleEntry& role);

// Whether the current user itself has the attribute, or is a superuser. No attribute is inherited.
bool has_role_attribute(Command& command, bool RoleEntry::* attribute);
// Throws 42501 unless the current user may manage the role. `verb` is such as "alter".
void require_power_over(Command& command, const RoleEntry& role, std::string_view verb);
// Throws 42939 for the name of a predefined role.
void refuse_reserved_role_name(const std::string& name);

void rename_role(Command& command, const std::string& old_name, const std::string& name);
void drop_role(Command& command, const std::string& name, bool if_exists);

// 42501.
SqlError insufficient_privilege(std::string message);

}  // namespace sw
