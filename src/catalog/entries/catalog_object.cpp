#include "catalog/entries/catalog_object.h"

#include <algorithm>

#include "catalog/entries/fields.h"

namespace sw {

void list_fields(Fields& io, AclItem& item) {
  io(1, item.grantee);
  io(2, item.grantor);
  io(3, item.privileges);
  io(4, item.grant_options);
}

void CatalogObject::list_fields(Fields& io) {
  io.own(1, oid);
  io.reference(2, database);
  io.reference(3, parent);
  io(4, name);
  io(5, owner);
  io(6, acl);
  io(7, comment);
}

Dependencies CatalogObject::dependencies() const {
  Dependencies edges;
  // An index follows its table from schema to schema.
  if (is_schema_member() && kind != ObjectKind::kIndex) edges.push_back({{oid}, {parent}});
  add_dependencies(edges);
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

bool CatalogObject::is_schema_member() const {
  const NameSpace names = object_class().names;
  if (names == NameSpace::kSearchConfigurations || names == NameSpace::kSearchDictionaries) {
    return true;
  }
  if (names == NameSpace::kExtendedStatistics) return true;
  return names == NameSpace::kRelations || names == NameSpace::kTypes ||
         names == NameSpace::kRoutines || names == NameSpace::kOperators;
}

}  // namespace sw
