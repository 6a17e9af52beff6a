#include "system_views/catalog_numbers.h"

#include <sstream>

#include "catalog/catalog_snapshot.h"
#include "catalog/collations.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/entries/virtual_table_entry.h"
#include "catalog/triggers.h"
#include "catalog/user_types.h"
#include "types/builtin_types.h"

namespace sw {

Oid collation_of(const Type& type) {
  if (type.is_array()) return collation_of(*type.element_type());
  if (type.oid() == type_oid::kName) return kCCollationOid;
  return type.category() == TypeCategory::kString ? kDefaultCollationOid : kNoOid;
}

Oid collation_of(const DomainEntry& domain) {
  return domain.collation == kNoOid ? collation_of(*domain.base.type) : domain.collation;
}

Oid collation_of(const Column& column, const Type& type, const CatalogSnapshot& catalog) {
  if (column.collation != kNoOid) return column.collation;
  const Oid definition = column.is_dropped ? kNoOid : defining_object_of(column.type.domain);
  const DomainPtr domain = catalog.find<DomainEntry>(definition);
  return domain == nullptr ? collation_of(type) : collation_of(*domain);
}

std::string array_typname_of(const CatalogObject& element, const CatalogSnapshot& catalog) {
  std::string name = "_" + element.name;
  const bool is_free = catalog.find_type(element.parent, name) == nullptr &&
                       catalog.find_relation(element.parent, name) == nullptr;
  return is_free && name.size() <= kMaxNameBytes ? name : "_" + std::to_string(element.oid);
}

std::string typname_of(const Type& type, const CatalogObject* entry,
                       const CatalogSnapshot& catalog) {
  if (entry == nullptr) return std::string(type.name());
  return type.is_array() ? array_typname_of(*entry, catalog) : entry->name;
}

char storage_letter_of(const Type& type) {
  if (type.length() >= 0 || type.category() == TypeCategory::kEnum) return 'p';
  const bool stays_inline =
      type.category() == TypeCategory::kNumeric || type.category() == TypeCategory::kNetwork;
  return stays_inline ? 'm' : 'x';
}

Oid index_method_oid(std::string_view name) {
  for (const AccessMethodNumber& method : kIndexMethodNumbers) {
    if (method.name == name) return method.oid;
  }
  return kNoOid;
}

Oid access_method_of(const Relation& relation) {
  const auto* index = relation.as<IndexEntry>();
  if (index == nullptr)
    return relkind_of(relation) == 'r' || relkind_of(relation) == 'm' ? kHeapMethodOid : kNoOid;
  return index_method_oid(index->definition.method->traits().name);
}

char relkind_of(const Relation& relation) {
  if (const auto* system = relation.as<VirtualTableEntry>()) return system->is_view ? 'v' : 'r';
  if (relation.kind == ObjectKind::kComposite) return 'c';
  if (relation.kind == ObjectKind::kIndex) return 'i';
  if (relation.shown_kind() == ObjectKind::kMaterializedView) return 'm';
  if (relation.kind == ObjectKind::kSequence) return 'S';
  return relation.kind == ObjectKind::kView ? 'v' : 'r';
}

bool has_select_rule(const CatalogObject& object) {
  return object.kind == ObjectKind::kView || object.shown_kind() == ObjectKind::kMaterializedView;
}

bool is_for_identity(const CatalogSnapshot& catalog, const SequenceEntry& sequence) {
  const TablePtr table = catalog.find<TableEntry>(sequence.owning_table);
  return table != nullptr &&
         table->columns[sequence.owning_column].identity != Column::Identity::kNone;
}

bool has_triggers(const CatalogSnapshot& catalog, const Relation& relation) {
  if (!triggers_of(catalog, relation.oid).empty()) return true;
  const auto* table = relation.as<TableEntry>();
  if (table == nullptr) return false;
  for (const IndexPtr& index : catalog.indexes_of(table->oid)) {
    if (index->definition.deferral) return true;
  }
  return !table->foreign_keys.empty() || !catalog.keys_referencing(table->oid).empty();
}

std::optional<NodeTree> NodeTree::parse(std::string_view text) {
  std::istringstream in{std::string(text)};
  char part = 0;
  NodeTree tree;
  if (!(in >> part >> tree.relation >> tree.member)) return std::nullopt;
  tree.part = static_cast<Part>(part);
  return tree;
}

std::string NodeTree::text() const {
  return fmt::format("{} {} {}", static_cast<char>(part), relation, member);
}

ExprPtr shown_default_of(const Column& column) {
  if (column.generated != nullptr) return column.generated;
  return column.identity == Column::Identity::kNone ? column.default_value : nullptr;
}

}  // namespace sw
