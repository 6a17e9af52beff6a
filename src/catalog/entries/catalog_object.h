// What every object in the catalog has. Objects are immutable once they are in a CatalogSnapshot:
// a change is a modified copy under the same oid, given to CatalogSession::put().
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"
#include "catalog/entries/acl.h"
#include "types/scalar/string.h"

namespace sw {

inline constexpr Oid kNoOid = 0;
// PostgreSQL's numbers. The two system schemas are part of every database.
inline constexpr Oid kFirstDatabaseOid = 5;
inline constexpr Oid kSuperuserOid = 10;
inline constexpr Oid kSystemSchemaOid = 11;
inline constexpr Oid kFirstPublicSchemaOid = 2200;
inline constexpr Oid kInformationSchemaOid = 13000;
inline constexpr Oid kFirstUserOid = 16384;

inline constexpr std::string_view kSuperuserName = "postgres";

// Stored: never renumber.
enum class ObjectKind : std::uint8_t {
  kDatabase = 1,
  kSchema = 2,
  kTable = 3,
  kIndex = 4,
  kSequence = 5,
  kView = 6,
  kVirtualTable = 7,
  kStatistics = 8,
  kExtension = 9,
  kRole = 10,
  kEnum = 11,
  kDefaultPrivileges = 12,
};

// As messages spell it: "table".
std::string_view to_string(ObjectKind kind);

struct CatalogObject {
  explicit CatalogObject(ObjectKind object_kind) : kind(object_kind) {}
  virtual ~CatalogObject() = default;

  // The objects, other than its parent, that this one cannot outlive unchanged.
  virtual std::vector<Oid> dependencies() const { return {}; }

  // Null if this is of another kind.
  template <typename Entry>
  const Entry* as() const {
    return Entry::has_kind(kind) ? static_cast<const Entry*>(this) : nullptr;
  }

  ObjectKind kind;
  Oid oid = kNoOid;
  // kNoOid for a database or a role, and for whatever else all databases share.
  Oid database = kNoOid;
  // Where the name is unique: a relation's schema, or a schema's database.
  Oid parent = kNoOid;
  std::string name;
  Oid owner = kSuperuserOid;
  // Nullopt until the first GRANT or REVOKE; see effective_acl().
  std::optional<Acl> acl;
  std::string comment;
};

using ObjectPtr = std::shared_ptr<const CatalogObject>;

// Null if `object` is null or of another kind.
template <typename Entry, typename Base>
std::shared_ptr<const Entry> entry_cast(const std::shared_ptr<const Base>& object) {
  if (object == nullptr || !Entry::has_kind(object->kind)) return nullptr;
  return std::static_pointer_cast<const Entry>(object);
}

// Gives an entry its kind.
template <ObjectKind Kind, typename Base = CatalogObject>
struct EntryOf : Base {
  EntryOf() : Base(Kind) {}
  static bool has_kind(ObjectKind other) { return other == Kind; }
};

// From ALTER DATABASE or ALTER ROLE ... SET.
struct LoginSetting {
  std::string name;
  std::string value;
  // For a role's: the only database in which it applies, or kNoOid.
  Oid database = kNoOid;
};

struct DatabaseEntry : EntryOf<ObjectKind::kDatabase> {
  bool is_template = false;
  bool allows_connections = true;
  // Negative for none.
  std::int32_t connection_limit = -1;
  std::vector<LoginSetting> settings;
};

struct SchemaEntry : EntryOf<ObjectKind::kSchema> {
  // Holds one session's temporary relations, and goes when that session does.
  bool is_temporary = false;
};

// Only a record that it was asked for: the code of every extension is built in. Its parent is the
// database.
struct ExtensionEntry : EntryOf<ObjectKind::kExtension> {
  std::vector<Oid> dependencies() const override { return {schema}; }

  Oid schema = kNoOid;
  std::string version;
};

using DatabasePtr = std::shared_ptr<const DatabaseEntry>;
using SchemaPtr = std::shared_ptr<const SchemaEntry>;

}  // namespace sw
