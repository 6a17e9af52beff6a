#include "system_views/catalog_numbers.h"

#include "catalog/entries/virtual_table_entry.h"
#include "expr/serialization.h"
#include "types/builtin_types.h"

namespace sw {

Oid collation_of(const Type& type) {
  if (type.is_array()) return collation_of(*type.element_type());
  if (type.oid() == type_oid::kName) return kCCollationOid;
  return type.category() == TypeCategory::kString ? kDefaultCollationOid : kNoOid;
}

Oid access_method_of(const Relation& relation) {
  const auto* index = relation.as<IndexEntry>();
  if (index == nullptr) return relkind_of(relation) == 'r' ? kHeapMethodOid : kNoOid;
  for (const AccessMethodNumber& method : kIndexMethodNumbers) {
    if (method.name == index->definition.method->traits().name) return method.oid;
  }
  return kNoOid;
}

char relkind_of(const Relation& relation) {
  if (const auto* system = relation.as<VirtualTableEntry>()) return system->is_view ? 'v' : 'r';
  if (relation.kind == ObjectKind::kIndex) return 'i';
  if (relation.kind == ObjectKind::kSequence) return 'S';
  return relation.kind == ObjectKind::kView ? 'v' : 'r';
}

std::string to_node_tree(const std::vector<ExprPtr>& exprs) {
  std::string bytes;
  ByteWriter out(bytes);
  for (const ExprPtr& expr : exprs) {
    if (expr != nullptr) out.sized(serialize_expr(*expr));
  }
  return bytes.empty() ? bytes : to_text(*bytea_type(), Value::from_bytes(bytes));
}

std::vector<ExprPtr> from_node_tree(std::string_view tree, const FunctionRegistry& functions) {
  Arena arena;
  ByteReader in(bytea_type()->parse_text(tree, {}, arena).as_bytes());
  std::vector<ExprPtr> exprs;
  while (!in.at_end()) {
    exprs.push_back(
        deserialize_expr(in.sized(), functions, [](Oid type) { return find_builtin_type(type); }));
  }
  return exprs;
}

}  // namespace sw
