// SET ROLE and SET SESSION AUTHORIZATION, and who may change which setting.
#pragma once

#include <string_view>

#include "catalog/catalog_snapshot.h"
#include "engine/settings/setting.h"

namespace sw {

// That of a session that has just logged in.
Identity identity_of(const RoleEntry& role);

// Whether it is one of the two settings that only change_identity() can change.
bool is_identity_setting(const Setting& setting);

// Gives one of those the value `name`. `login_role` is who logged in. Throws 22023 if there is no
// such role, and 42501 if it is out of reach.
Identity change_identity(Identity identity, const Setting& setting, std::string_view name,
                         Oid login_role, const CatalogSnapshot& catalog);

// Throws 42501.
void check_may_set(const Setting& setting, bool is_superuser);

}  // namespace sw
