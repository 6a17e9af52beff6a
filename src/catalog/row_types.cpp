#include "catalog/row_types.h"

#include "catalog/catalog_session.h"
#include "catalog/user_types.h"
#include "types/composite_type.h"

namespace sw {

const Type* row_type_of(CatalogSession& catalog, const Relation& relation) {
  return relation.row_type == kNoOid ? nullptr : catalog.catalog().types().find(relation.row_type);
}

RelationPtr relation_of(CatalogSession& catalog, const Type& type) {
  const ObjectPtr relation = catalog.peek_latest(as_composite(type).relation());
  if (relation != nullptr) return entry_cast<Relation>(relation);
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("type {} does not exist", type.display_name()));
}

CompositeAttributes attributes_of(CatalogSession& catalog, const Type& type) {
  return attributes_of(*relation_of(catalog, type));
}

CompositeAttributes attributes_of(const Relation& relation) {
  CompositeAttributes attributes;
  for (const ColumnNo number : relation.live_columns()) {
    attributes.push_back({relation.columns[number].name, relation.columns[number].type, number});
  }
  return attributes;
}

}  // namespace sw
