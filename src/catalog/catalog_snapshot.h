// Every object of every database at one moment. Immutable once shared, and then thread-safe.
//
// A copy shares nearly all of its memory with the original, so each change makes a new snapshot.
// Lookups take no lock on what they find; statements go through CatalogSession, which does.
// Whatever reads the maps must tell CatalogReads, or cached plans will miss changes to its answer.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "catalog/entries/database_entry.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/type_entry.h"

namespace sw {

// A foreign key together with the table that has it, which keeps it alive.
struct ReferencingKey {
  TablePtr table;
  const ForeignKey* key = nullptr;
};

// The types that come and go with an object, and are no objects themselves.
std::vector<Oid> implied_types_of(const CatalogObject& object);

class CatalogSnapshot {
 public:
  CatalogSnapshot();
  CatalogSnapshot(const CatalogSnapshot& original, std::uint64_t version);
  ~CatalogSnapshot();

  // Two snapshots with the same version have the same contents.
  std::uint64_t version() const { return version_; }

  // These return null if there is none.
  ObjectPtr find(Oid oid) const;
  template <typename Entry>
  std::shared_ptr<const Entry> find(Oid oid) const {
    return entry_cast<Entry>(find(oid));
  }
  ObjectPtr find_named(NameSpace names, Oid parent, std::string_view name) const;
  DatabasePtr find_database(std::string_view name) const;
  SchemaPtr find_schema(Oid database, std::string_view name) const;
  RelationPtr find_relation(Oid schema, std::string_view name) const;
  ObjectPtr find_extension(Oid database, std::string_view name) const;
  RolePtr find_role(std::string_view name) const;
  TypePtr find_type(Oid schema, std::string_view name) const;
  // `parent` is a schema or a database.
  ObjectPtr find_default_privileges(Oid parent, Oid owner, ObjectKind target) const;
  // By a key that a lookup by name has given to CatalogReads.
  ObjectPtr find_by_key(const std::string& key) const;
  StatisticsPtr statistics_of(Oid table) const;
  IndexPtr primary_key_of(Oid table) const;
  // The table, index or domain that has a constraint; the relation that has a row type, or the
  // array of one.
  ObjectPtr holder_of(Oid part) const;

  // These are in order of oid, which is the order of creation.
  // The overloads that have this name, and the same by a key that CatalogReads was given.
  std::vector<ObjectPtr> namesakes(NameSpace names, Oid parent, std::string_view name) const;
  std::vector<ObjectPtr> namesakes_by_key(const std::string& key) const;
  std::vector<IndexPtr> indexes_of(Oid table) const;
  std::vector<ReferencingKey> keys_referencing(Oid table) const;
  // Those of a temporary schema are its relations, and those of a database its own schemas.
  std::vector<ObjectPtr> dependents_of(Oid oid, std::optional<ObjectKind> kind = {}) const;
  // The edges that end at `referenced`, or if it is a whole object at any of its parts, its row
  // type or its array type.
  Dependencies dependencies_on(const ObjectAddress& referenced) const;
  // With what all databases share: the system schemas, their relations, the databases and the
  // roles.
  std::vector<ObjectPtr> objects_in(Oid database) const;
  std::vector<ObjectPtr> all_objects() const;

  const std::string& schema_name_of(const CatalogObject& member) const;
  // Empty if there is no such role.
  std::string role_name(Oid role) const;

  // For the catalog, while it alone has the snapshot. `row` is where the object is stored.
  void put(ObjectPtr object, Tid row);
  void erase(Oid oid);
  Tid row_of(Oid oid) const;
  // The objects that were added, replaced or removed. The time grows with their number.
  std::vector<Oid> changed_since(const CatalogSnapshot& older) const;

 private:
  struct Maps;

  std::unique_ptr<Maps> maps_;
  std::uint64_t version_ = 0;
};

using CatalogSnapshotPtr = std::shared_ptr<const CatalogSnapshot>;

}  // namespace sw
