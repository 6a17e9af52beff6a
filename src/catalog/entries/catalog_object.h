// What every object in the catalog has. Objects are immutable once they are in a CatalogSnapshot:
// a change is a modified copy under the same oid, given to CatalogSession::put().
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "base/ids.h"
#include "catalog/entries/acl.h"
#include "catalog/entries/dependency.h"
#include "catalog/entries/object_class.h"
#include "expr/builtin_oids.h"
#include "types/scalar/string.h"

namespace sw {

// PostgreSQL's numbers.
inline constexpr Oid kFirstDatabaseOid = 5;
inline constexpr Oid kSuperuserOid = 10;
inline constexpr Oid kFirstPublicSchemaOid = 2200;

inline constexpr std::string_view kSuperuserName = "postgres";

class Fields;

struct CatalogObject {
  explicit CatalogObject(ObjectKind object_kind) : kind(object_kind) {}
  virtual ~CatalogObject() = default;

  // What it and its parts cannot outlive unchanged, in order and without repeats.
  Dependencies dependencies() const;
  // All of those but the one on its schema.
  virtual void add_dependencies(Dependencies& /*edges*/) const {}
  // Its stored form. Tags below 10 are this class's, and those below 20 are for abstract entries.
  virtual void list_fields(Fields& io);
  // Works out whatever follows from the stored fields. Every new version gets this call.
  virtual void derive() {}
  // What no other object of its parent and name space has.
  virtual std::string key() const { return name; }
  // What messages call it, and what they add to its name to tell it from its namesakes.
  virtual std::string_view noun() const { return to_string(shown_kind()); }
  virtual std::string signature() const { return {}; }

  // The kind by which statements and messages know it.
  virtual ObjectKind shown_kind() const { return kind; }

  // For an object that has parts. The first precedes the object's description: "column a of".
  virtual std::string describe_part(const ObjectAddress& /*part*/) const { return {}; }
  virtual void remove_part(const ObjectAddress& /*part*/) {}
  // Gives an oid to each part that has come to need one.
  virtual void number_parts(FunctionRef<Oid()> /*allocate*/) {}

  const ObjectClass& object_class() const { return class_of(kind); }
  // Whether its parent is a schema, in which its name is looked up.
  bool is_schema_member() const;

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

}  // namespace sw
