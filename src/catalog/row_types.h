// Composite types as a session sees them. Each is the row type of a relation: a table, a view, or
// the CompositeEntry that CREATE TYPE ... AS (...) makes. These lookups count as catalog reads.
#pragma once

#include "catalog/entries/relation.h"
#include "types/composite.h"

namespace sw {

class CatalogSession;

// Null for a relation that has none, such as an index or a sequence.
const Type* row_type_of(CatalogSession& catalog, const Relation& relation);

// Requires: is_composite(type). Both throw 42704 if it has been dropped.
RelationPtr relation_of(CatalogSession& catalog, const Type& type);
CompositeAttributes attributes_of(CatalogSession& catalog, const Type& type);

CompositeAttributes attributes_of(const Relation& relation);

}  // namespace sw
