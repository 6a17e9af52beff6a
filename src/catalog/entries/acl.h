// Access control lists: who may do what to an object, and who said so.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"

namespace sw {

// A set of privileges. Stored: never renumber.
using Privileges = std::uint32_t;

namespace privilege {
inline constexpr Privileges kInsert = 1U << 0U;
inline constexpr Privileges kSelect = 1U << 1U;
inline constexpr Privileges kUpdate = 1U << 2U;
inline constexpr Privileges kDelete = 1U << 3U;
inline constexpr Privileges kTruncate = 1U << 4U;
inline constexpr Privileges kReferences = 1U << 5U;
inline constexpr Privileges kTrigger = 1U << 6U;
inline constexpr Privileges kUsage = 1U << 7U;
inline constexpr Privileges kCreate = 1U << 8U;
inline constexpr Privileges kTemporary = 1U << 9U;
inline constexpr Privileges kConnect = 1U << 10U;
inline constexpr Privileges kExecute = 1U << 11U;
}  // namespace privilege

// As a grantee: every role.
inline constexpr Oid kPublicRole = 0;

struct AclItem {
  Oid grantee = kPublicRole;
  Oid grantor = 0;
  Privileges privileges = 0;
  // Those of them that the grantee may pass on.
  Privileges grant_options = 0;

  bool operator==(const AclItem&) const = default;
};

// No item is empty, and no two have the same grantee and grantor.
using Acl = std::vector<AclItem>;

// As GRANT spells it, in either case. Nullopt if there is no such privilege.
std::optional<Privileges> find_privilege(std::string_view name);
// Of the first in the set: "SELECT".
std::string_view privilege_name(Privileges privileges);
// As an aclitem spells them: "ar*w".
std::string privilege_letters(const AclItem& item);

// Adds the item's privileges and options to those that its grantor has given its grantee.
void add_to_acl(Acl& acl, const AclItem& item);
// Takes them away. A privilege takes its option with it.
void remove_from_acl(Acl& acl, const AclItem& item);

}  // namespace sw
