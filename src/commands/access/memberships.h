// Membership in roles. It is recorded in the member's entry, and never forms a cycle.
#pragma once

#include "commands/command.h"

namespace sw {

struct MembershipChange {
  Oid role = kNoOid;
  Oid member = kNoOid;
  Oid grantor = kNoOid;
  bool revoke = false;
  // To grant it with the option, or to revoke only the option.
  bool admin_option = false;
};

// Throws 42501 unless the current user may.
void change_membership(Command& command, const MembershipChange& change);
// For a role that is being dropped.
void remove_all_members(Command& command, Oid role);

}  // namespace sw
