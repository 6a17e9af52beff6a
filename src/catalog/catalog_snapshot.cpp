#include "catalog/catalog_snapshot.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/check.h"
#include "catalog/catalog_reads.h"
#include "catalog/shared_map.h"

namespace sw {
namespace {

std::string name_key(Oid parent, std::string_view name) {
  std::string key;
  ByteWriter out(key);
  out.fixed(parent);
  out.bytes(name);
  return key;
}

// A system schema has no parent, like a database, so it is filed under an oid that no object has.
std::string shared_schema_key(std::string_view name) { return name_key(UINT32_MAX, name); }

// For the kinds that have names of their own within their parent. No name has a zero byte.
std::string kind_key(ObjectKind kind, Oid parent, std::string_view name) {
  return name_key(parent, name) + '\0' + static_cast<char>(kind);
}

std::string default_privileges_key(Oid parent, Oid owner, ObjectKind target) {
  return kind_key(ObjectKind::kDefaultPrivileges, parent,
                  fmt::format("{} {}", owner, static_cast<int>(target)));
}

std::string name_key_of(const CatalogObject& object) {
  if (const auto* defaults = object.as<DefaultPrivilegesEntry>()) {
    return default_privileges_key(object.parent, object.owner, defaults->target);
  }
  if (object.kind == ObjectKind::kExtension || object.kind == ObjectKind::kRole ||
      object.kind == ObjectKind::kEnum) {
    return kind_key(object.kind, object.parent, object.name);
  }
  const bool is_shared_schema = object.kind == ObjectKind::kSchema && object.parent == kNoOid;
  return is_shared_schema ? shared_schema_key(object.name) : name_key(object.parent, object.name);
}

// The oids from which it can be found again: its dependencies, its constraints, and its schema if
// that is temporary, since temporary relations are looked for at every commit.
std::vector<Oid> filed_under(const CatalogObject& object) {
  std::vector<Oid> oids = object.dependencies();
  const auto* relation = object.as<Relation>();
  if (relation != nullptr && relation->lifespan == Lifespan::kTemporary)
    oids.push_back(object.parent);
  if (const auto* table = object.as<TableEntry>()) {
    for (const CheckConstraint& check : table->checks) oids.push_back(check.oid);
    for (const ForeignKey& key : table->foreign_keys) oids.push_back(key.oid);
  }
  const auto* index = object.as<IndexEntry>();
  if (index != nullptr && index->constraint_oid != kNoOid) oids.push_back(index->constraint_oid);
  return oids;
}

}  // namespace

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

DatabasePtr CatalogSnapshot::find_database(std::string_view name) const {
  return entry_cast<DatabaseEntry>(maps_->find_named(name_key(kNoOid, name)));
}

SchemaPtr CatalogSnapshot::find_schema(Oid database, std::string_view name) const {
  ObjectPtr schema = maps_->find_named(name_key(database, name));
  if (schema == nullptr) schema = maps_->find_named(shared_schema_key(name));
  return entry_cast<SchemaEntry>(schema);
}

RelationPtr CatalogSnapshot::find_relation(Oid schema, std::string_view name) const {
  return entry_cast<Relation>(maps_->find_named(name_key(schema, name)));
}

ObjectPtr CatalogSnapshot::find_extension(Oid database, std::string_view name) const {
  return maps_->find_named(kind_key(ObjectKind::kExtension, database, name));
}

RolePtr CatalogSnapshot::find_role(std::string_view name) const {
  return entry_cast<RoleEntry>(maps_->find_named(kind_key(ObjectKind::kRole, kNoOid, name)));
}

EnumPtr CatalogSnapshot::find_enum(Oid schema, std::string_view name) const {
  return entry_cast<EnumEntry>(maps_->find_named(kind_key(ObjectKind::kEnum, schema, name)));
}

ObjectPtr CatalogSnapshot::find_default_privileges(Oid parent, Oid owner, ObjectKind target) const {
  return maps_->find_named(default_privileges_key(parent, owner, target));
}

StatisticsPtr CatalogSnapshot::statistics_of(Oid table) const {
  return entry_cast<StatisticsEntry>(maps_->find_named(name_key(table, "")));
}

IndexPtr CatalogSnapshot::primary_key_of(Oid table) const {
  for (const IndexPtr& index : indexes_of(table)) {
    if (index->constraint == IndexEntry::Constraint::kPrimaryKey) return index;
  }
  return nullptr;
}

TablePtr CatalogSnapshot::table_with_constraint(Oid constraint) const {
  const std::vector<ObjectPtr> holders = dependents_of(constraint);
  if (holders.empty() || find(constraint) != nullptr) return nullptr;
  const auto* index = holders.front()->as<IndexEntry>();
  return find<TableEntry>(index != nullptr ? index->table : holders.front()->oid);
}

std::vector<IndexPtr> CatalogSnapshot::indexes_of(Oid table) const {
  std::vector<IndexPtr> indexes;
  for (const ObjectPtr& dependent : dependents_of(table, ObjectKind::kIndex)) {
    indexes.push_back(entry_cast<IndexEntry>(dependent));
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
  for (const Oid dependency : filed_under(*object)) maps_->dependents[dependency].insert(oid);
  maps_->by_oid[oid] = {std::move(object), row};
}

void CatalogSnapshot::erase(Oid oid) {
  const ObjectPtr object = find(oid);
  if (object == nullptr) return;
  maps_->by_name.erase(name_key_of(*object));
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
