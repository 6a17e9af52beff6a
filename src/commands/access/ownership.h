// Who owns an object, from its creation on.
#pragma once

#include "commands/command.h"

namespace sw {

// Gives a new object, which has its place, its owner and that owner's default privileges.
void give_to_creator(Command& command, CatalogObject& object, Oid owner);

// OWNER TO, for an object that is locked and that the current user owns. A table takes its indexes
// and its sequences along.
void change_owner(Command& command, const CatalogObject& object, const RoleEntry& owner);

// Whether the role has been granted anything on the object, or has granted it.
bool acl_mentions(const CatalogObject& object, Oid role);

}  // namespace sw
