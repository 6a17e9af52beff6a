// Who may do what. These only read the catalog; docs/guide/roles.md says what each statement needs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/sql_error.h"
#include "catalog/catalog_snapshot.h"

namespace sw {

class CatalogSession;

// Every privilege that there is for objects of this kind.
inline Privileges all_privileges(ObjectKind kind) { return class_of(kind).privileges; }
// What an object allows until the first GRANT or REVOKE.
Acl default_acl(ObjectKind kind, Oid owner);
Acl effective_acl(const CatalogObject& object);
// As an aclitem is printed: "ana=r*w/postgres".
std::string acl_item_text(const CatalogSnapshot& catalog, const AclItem& item);

// Whether `member` is `role`, or a member of it, directly or not.
bool belongs_to_role(const CatalogSnapshot& catalog, Oid member, Oid role);
// The same, but as in PostgreSQL a superuser is a member of every role.
bool is_member_of(const CatalogSnapshot& catalog, Oid member, Oid role);
// Whether it may grant membership in `role`.
bool is_admin_of(const CatalogSnapshot& catalog, Oid member, Oid role);

// The standing of one role, or of PUBLIC, within one database, as of one snapshot.
class Authority {
 public:
  Authority(const CatalogSnapshot& catalog, Oid database, Oid role);

  bool is_superuser() const { return is_superuser_; }
  // Itself first, and then the roles whose privileges it inherits.
  const std::vector<Oid>& roles() const { return roles_; }
  bool has_privileges_of(Oid role) const;
  bool owns(const CatalogObject& object) const { return has_privileges_of(object.owner); }

  Privileges privileges_on(const CatalogObject& object) const;
  Privileges grant_options_on(const CatalogObject& object) const;

 private:
  Privileges privileges_of_predefined_roles(const CatalogObject& object) const;

  bool is_superuser_ = false;
  std::vector<Oid> roles_;
};

// 42501: permission denied for table t.
SqlError permission_denied(const CatalogObject& object);

// What a bound statement needs in order to run.
struct RequiredPrivilege {
  Oid relation = kNoOid;
  // All of them.
  Privileges privileges = 0;
  // Within a view, its owner. kNoOid for whoever runs the statement.
  Oid role = kNoOid;

  bool operator==(const RequiredPrivilege&) const = default;
};

// Throws 42501. To be called before every run, so that a cached plan notices a REVOKE.
void check_privileges(const CatalogSession& session, std::span<const RequiredPrivilege> required);

// Whether the current user may cancel or end a session that has logged in as `role`.
bool may_signal(const CatalogSession& session, Oid role);
// Whether it may see what such a session is running.
bool may_observe(const CatalogSession& session, Oid role);

// What ALTER DATABASE and ALTER ROLE have set for a new session. Later ones override earlier ones.
std::vector<LoginSetting> login_settings(const CatalogSnapshot& catalog, Oid role, Oid database);

}  // namespace sw
