#include "catalog/catalog_snapshot.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/check.h"
#include "catalog/catalog_reads.h"
#include "catalog/entries/routine_entry.h"
#include "catalog/entries/trigger_entry.h"
#include "catalog/extensions.h"
#include "catalog/shared_map.h"

namespace sw {
namespace {

std::string name_key(NameSpace names, Oid parent, std::string_view name) {
  std::string key;
  ByteWriter out(key);
  out.fixed(names);
  out.fixed(parent);
  out.bytes(name);
  return key;
}

std::string name_key_of(const CatalogObject& object) {
  return name_key(object.object_class().names, object.parent, object.key());
}

std::string namesakes_key_of(const CatalogObject& object) {
  return name_key(object.object_class().names, object.parent, object.name);
}

// The oids from which it can be found again: what it depends on, and what is part of it.
//
// A schema may have any number of members, whose list every change would copy. So they are filed
// only under a temporary schema, in which they are looked for at every commit.
std::set<Oid> filed_under(const CatalogObject& object) {
  std::set<Oid> oids;
  for (const Dependency& edge : object.dependencies()) {
    oids.insert(edge.referenced.object);
    if (edge.dependent.part == ObjectAddress::Part::kConstraint) oids.insert(edge.dependent.member);
  }
  if (object.is_schema_member()) oids.erase(object.parent);
  if (const auto* relation = object.as<Relation>()) {
    if (relation->lifespan == Lifespan::kTemporary) oids.insert(object.parent);
    for (const Column& column : relation->columns) oids.insert(column.default_oid);
  }
  if (const auto* routine = object.as<RoutineEntry>(); routine && routine->is_temporary) {
    oids.insert(object.parent);
  }
  for (const Oid type : implied_types_of(object)) oids.insert(type);
  if (const auto* table = object.as<TableEntry>()) oids.insert(table->tuning.toast_oid);
  if (object.kind == ObjectKind::kSchema) oids.insert(object.parent);
  if (const auto* index = object.as<IndexEntry>()) oids.insert(index->constraint_oid);
  if (const auto* trigger = object.as<TriggerEntry>()) oids.insert(trigger->constraint_oid);
  oids.erase(kNoOid);
  return oids;
}

}  // namespace

std::vector<Oid> implied_types_of(const CatalogObject& object) {
  if (const auto* type = object.as<TypeEntry>()) return {type->array_oid};
  const auto* relation = object.as<Relation>();
  if (relation == nullptr || relation->row_type == kNoOid) return {};
  return {relation->row_type, relation->row_array_type};
}

struct CatalogSnapshot::Maps {
  struct Stored {
    ObjectPtr object;
    Tid row;
  };

  ObjectPtr find_named(const std::string& key) const {
    const Oid* oid = by_name.find(key);
    ObjectPtr object = oid == nullptr ? nullptr : by_oid.find(*oid)->object;
    CatalogReads::note_name(key, object);
    return object;
  }

  SharedMap<Oid, Stored> by_oid;
  SharedMap<std::string, Oid> by_name;
  SharedMap<std::string, std::set<Oid>> namesakes;
  SharedMap<Oid, std::set<Oid>> dependents;
};

CatalogSnapshot::CatalogSnapshot() : maps_(std::make_unique<Maps>()) {}

CatalogSnapshot::CatalogSnapshot(const CatalogSnapshot& original, std::uint64_t version)
    : maps_(std::make_unique<Maps>(*original.maps_)), version_(version) {}

CatalogSnapshot::~CatalogSnapshot() = default;

ObjectPtr CatalogSnapshot::find(Oid oid) const {
  const Maps::Stored* stored = maps_->by_oid.find(oid);
  ObjectPtr object = stored == nullptr ? nullptr : stored->object;
  CatalogReads::note_object(oid, object);
  return object;
}

ObjectPtr CatalogSnapshot::find_by_key(const std::string& key) const {
  return maps_->find_named(key);
}

ObjectPtr CatalogSnapshot::find_named(NameSpace names, Oid parent, std::string_view name) const {
  return maps_->find_named(name_key(names, parent, name));
}

DatabasePtr CatalogSnapshot::find_database(std::string_view name) const {
  return entry_cast<DatabaseEntry>(find_named(NameSpace::kDatabases, kNoOid, name));
}

SchemaPtr CatalogSnapshot::find_schema(Oid database, std::string_view name) const {
  ObjectPtr schema = find_named(NameSpace::kSchemas, database, name);
  // The system schemas have no parent.
  if (schema == nullptr) schema = find_named(NameSpace::kSchemas, kNoOid, name);
  return entry_cast<SchemaEntry>(schema);
}

RelationPtr CatalogSnapshot::find_relation(Oid schema, std::string_view name) const {
  return entry_cast<Relation>(find_named(NameSpace::kRelations, schema, name));
}

ObjectPtr CatalogSnapshot::find_extension(Oid database, std::string_view name) const {
  ObjectPtr own = find_named(NameSpace::kExtensions, database, name);
  if (own != nullptr || name != kPlpgsqlExtension) return own;
  return find_named(NameSpace::kExtensions, kNoOid, name);
}

RolePtr CatalogSnapshot::find_role(std::string_view name) const {
  return entry_cast<RoleEntry>(find_named(NameSpace::kRoles, kNoOid, name));
}

TypePtr CatalogSnapshot::find_type(Oid schema, std::string_view name) const {
  return entry_cast<TypeEntry>(find_named(NameSpace::kTypes, schema, name));
}

ObjectPtr CatalogSnapshot::find_default_privileges(Oid parent, Oid owner, ObjectKind target) const {
  return find_named(NameSpace::kDefaultPrivileges, parent,
                    DefaultPrivilegesEntry::key_for(owner, target));
}

StatisticsPtr CatalogSnapshot::statistics_of(Oid table) const {
  return entry_cast<StatisticsEntry>(find_named(NameSpace::kStatistics, table, ""));
}

IndexPtr CatalogSnapshot::primary_key_of(Oid table) const {
  for (const IndexPtr& index : indexes_of(table)) {
    if (index->constraint == IndexEntry::Constraint::kPrimaryKey) return index;
  }
  return nullptr;
}

ObjectPtr CatalogSnapshot::holder_of(Oid part) const {
  if (find(part) != nullptr) return nullptr;
  const std::vector<ObjectPtr> holders = dependents_of(part);
  for (const ObjectPtr& holder : holders) {
    if (std::ranges::count(implied_types_of(*holder), part) > 0) return holder;
  }
  // An object that merely names a constraint is younger than its holder.
  return holders.empty() ? nullptr : holders.front();
}

std::vector<ObjectPtr> CatalogSnapshot::namesakes(NameSpace names, Oid parent,
                                                  std::string_view name) const {
  return namesakes_by_key(name_key(names, parent, name));
}

std::vector<ObjectPtr> CatalogSnapshot::namesakes_by_key(const std::string& key) const {
  std::vector<ObjectPtr> objects;
  if (const std::set<Oid>* oids = maps_->namesakes.find(key)) {
    for (const Oid oid : *oids) objects.push_back(maps_->by_oid.find(oid)->object);
  }
  CatalogReads::note_namesakes(key, objects);
  return objects;
}

std::vector<IndexPtr> CatalogSnapshot::indexes_of(Oid table) const {
  std::vector<IndexPtr> indexes;
  for (const ObjectPtr& dependent : dependents_of(table, ObjectKind::kIndex)) {
    // That of another table may name this one in a constant.
    IndexPtr index = entry_cast<IndexEntry>(dependent);
    if (index->table == table) indexes.push_back(std::move(index));
  }
  return indexes;
}

std::vector<ReferencingKey> CatalogSnapshot::keys_referencing(Oid table) const {
  std::vector<ReferencingKey> keys;
  for (const ObjectPtr& dependent : dependents_of(table, ObjectKind::kTable)) {
    const TablePtr referencing = entry_cast<TableEntry>(dependent);
    for (const ForeignKey& key : referencing->foreign_keys) {
      if (key.referenced_table == table) keys.push_back({referencing, &key});
    }
  }
  return keys;
}

std::vector<ObjectPtr> CatalogSnapshot::dependents_of(Oid oid,
                                                      std::optional<ObjectKind> kind) const {
  std::vector<ObjectPtr> objects;
  if (const std::set<Oid>* dependents = maps_->dependents.find(oid)) {
    for (const Oid dependent : *dependents) {
      const ObjectPtr& object = maps_->by_oid.find(dependent)->object;
      if (!kind || object->kind == *kind) objects.push_back(object);
    }
  }
  CatalogReads::note_dependents(oid, kind, objects);
  return objects;
}

Dependencies CatalogSnapshot::dependencies_on(const ObjectAddress& referenced) const {
  const SchemaPtr schema = find<SchemaEntry>(referenced.object);
  const bool has_unfiled_members = schema != nullptr && !schema->is_temporary;
  Dependencies edges;
  for (const ObjectPtr& object :
       has_unfiled_members ? objects_in(schema->database) : dependents_of(referenced.object)) {
    for (const Dependency& edge : object->dependencies()) {
      if (referenced.contains(edge.referenced)) edges.push_back(edge);
    }
  }
  const ObjectPtr whole = referenced.is_whole() ? find(referenced.object) : nullptr;
  if (whole == nullptr) return edges;
  // The users of an extension are filed under an oid that all databases share.
  if (const auto* extension = whole->as<ExtensionEntry>()) {
    for (const Dependency& edge : dependencies_on({definition_of(*extension).id})) {
      if (find(edge.dependent.object)->database != extension->database) continue;
      edges.push_back({edge.dependent, referenced, edge.kind});
    }
  }
  for (const Oid type : implied_types_of(*whole)) {
    for (const Dependency& edge : dependencies_on({type})) {
      edges.push_back({edge.dependent, referenced, edge.kind});
    }
  }
  return edges;
}

std::vector<ObjectPtr> CatalogSnapshot::objects_in(Oid database) const {
  CatalogReads::note_scan();
  std::vector<ObjectPtr> objects;
  maps_->by_oid.for_each([&](const Maps::Stored& stored) {
    const Oid home = stored.object->database;
    if (home == database || home == kNoOid) objects.push_back(stored.object);
  });
  std::ranges::sort(objects, {}, &CatalogObject::oid);
  return objects;
}

std::vector<ObjectPtr> CatalogSnapshot::all_objects() const {
  CatalogReads::note_scan();
  std::vector<ObjectPtr> objects;
  maps_->by_oid.for_each([&](const Maps::Stored& stored) { objects.push_back(stored.object); });
  std::ranges::sort(objects, {}, &CatalogObject::oid);
  return objects;
}

std::string CatalogSnapshot::role_name(Oid role) const {
  const RolePtr entry = find<RoleEntry>(role);
  return entry == nullptr ? "" : entry->name;
}

const std::string& CatalogSnapshot::schema_name_of(const CatalogObject& member) const {
  const Maps::Stored* schema = maps_->by_oid.find(member.parent);
  SW_CHECK(schema != nullptr);
  CatalogReads::note_object(member.parent, schema->object);
  return schema->object->name;
}

void CatalogSnapshot::put(ObjectPtr object, Tid row) {
  const Oid oid = object->oid;
  erase(oid);
  maps_->by_name[name_key_of(*object)] = oid;
  if (object->object_class().is_overloaded) maps_->namesakes[namesakes_key_of(*object)].insert(oid);
  for (const Oid dependency : filed_under(*object)) maps_->dependents[dependency].insert(oid);
  maps_->by_oid[oid] = {std::move(object), row};
}

void CatalogSnapshot::erase(Oid oid) {
  const ObjectPtr object = find(oid);
  if (object == nullptr) return;
  maps_->by_name.erase(name_key_of(*object));
  if (object->object_class().is_overloaded) {
    const std::string key = namesakes_key_of(*object);
    maps_->namesakes[key].erase(oid);
    if (maps_->namesakes[key].empty()) maps_->namesakes.erase(key);
  }
  for (const Oid dependency : filed_under(*object)) {
    std::set<Oid>& dependents = maps_->dependents[dependency];
    dependents.erase(oid);
    if (dependents.empty()) maps_->dependents.erase(dependency);
  }
  maps_->by_oid.erase(oid);
}

Tid CatalogSnapshot::row_of(Oid oid) const {
  const Maps::Stored* stored = maps_->by_oid.find(oid);
  return stored == nullptr ? Tid{} : stored->row;
}

std::vector<Oid> CatalogSnapshot::changed_since(const CatalogSnapshot& older) const {
  const auto& before = older.maps_->by_oid;
  const auto& after = maps_->by_oid;
  std::vector<Oid> changed;
  before.for_each_key_apart_from(after, [&](Oid oid) {
    if (after.find(oid) == nullptr) changed.push_back(oid);
  });
  after.for_each_key_apart_from(before, [&](Oid oid) {
    const Maps::Stored* old = before.find(oid);
    if (old == nullptr || old->object != after.find(oid)->object) changed.push_back(oid);
  });
  return changed;
}

}  // namespace sw
