#include "system_views/catalog_numbers.h"

#include <sstream>

#include "catalog/collations.h"
#include "catalog/entries/virtual_table_entry.h"
#include "types/builtin_types.h"

namespace sw {

Oid collation_of(const Type& type) {
  if (type.is_array()) return collation_of(*type.element_type());
  if (type.oid() == type_oid::kName) return kCCollationOid;
  return type.category() == TypeCategory::kString ? kDefaultCollationOid : kNoOid;
}

std::string typname_of(const Type& type, const TypeEntry* entry) {
  if (entry == nullptr) return std::string(type.name());
  return type.is_array() ? "_" + entry->name : entry->name;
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
  if (index == nullptr) return relkind_of(relation) == 'r' ? kHeapMethodOid : kNoOid;
  return index_method_oid(index->definition.method->traits().name);
}

char relkind_of(const Relation& relation) {
  if (const auto* system = relation.as<VirtualTableEntry>()) return system->is_view ? 'v' : 'r';
  if (relation.kind == ObjectKind::kIndex) return 'i';
  if (relation.kind == ObjectKind::kSequence) return 'S';
  return relation.kind == ObjectKind::kView ? 'v' : 'r';
}

bool is_for_identity(const CatalogSnapshot& catalog, const SequenceEntry& sequence) {
  const TablePtr table = catalog.find<TableEntry>(sequence.owning_table);
  return table != nullptr &&
         table->columns[sequence.owning_column].identity != Column::Identity::kNone;
}

bool has_foreign_key_triggers(const CatalogSnapshot& catalog, const Relation& relation) {
  const auto* table = relation.as<TableEntry>();
  if (table == nullptr) return false;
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
