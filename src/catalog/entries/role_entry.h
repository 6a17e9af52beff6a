// Roles, which all databases share, and what a role wants granted on the objects that it creates.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/entries/database_entry.h"

namespace sw {

// The predefined roles, under PostgreSQL's numbers. The only member of pg_database_owner is the
// owner of the database at hand.
namespace role_oid {
inline constexpr Oid kReadAllStats = 3375;
inline constexpr Oid kSignalBackend = 4200;
inline constexpr Oid kCheckpoint = 4544;
inline constexpr Oid kDatabaseOwner = 6171;
inline constexpr Oid kReadAllData = 6181;
inline constexpr Oid kWriteAllData = 6182;
}  // namespace role_oid

struct Membership {
  Oid role = kNoOid;
  // For display only: it may have been dropped since.
  Oid grantor = kNoOid;
  bool has_admin_option = false;
};

struct RoleEntry : EntryOf<ObjectKind::kRole> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  bool is_superuser = false;
  // Whether it has the privileges of the roles that it is a member of without SET ROLE.
  bool inherits = true;
  bool may_create_roles = false;
  bool may_create_databases = false;
  bool may_log_in = false;
  // Recorded, but there is nothing yet for these two to allow.
  bool may_replicate = false;
  bool bypasses_row_security = false;
  // Negative for none.
  std::int32_t connection_limit = -1;
  // "SCRAM-SHA-256$...", or empty if it has no password.
  std::string verifier;
  // When the password expires, as a value of timestamptz.
  std::optional<std::int64_t> valid_until;
  // The roles of which it is a direct member.
  std::vector<Membership> memberships;
  std::vector<LoginSetting> settings;
};

using RolePtr = std::shared_ptr<const RoleEntry>;

// ALTER DEFAULT PRIVILEGES for the objects of one kind that `owner` creates. For a whole database
// `acl` replaces the built-in default; for a schema it adds to that. It has no name.
struct DefaultPrivilegesEntry : EntryOf<ObjectKind::kDefaultPrivileges> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  std::string key() const override { return key_for(owner, target); }
  static std::string key_for(Oid owner, ObjectKind target);

  // kNoOid for the whole database. Its parent is the one or the other.
  Oid schema = kNoOid;
  // What ObjectClass::granted_as says of the objects.
  ObjectKind target = ObjectKind::kTable;
};

}  // namespace sw
