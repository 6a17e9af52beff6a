// How PostgreSQL's catalogs number and encode what Sapwood keeps in other ways.
#pragma once

#include "catalog/catalog_snapshot.h"
#include "catalog/entries/sequence_entry.h"

namespace sw {

class CatalogSnapshot;
struct DomainEntry;

struct AccessMethodNumber {
  Oid oid;
  std::string_view name;
};

inline constexpr Oid kHeapMethodOid = 2;
inline constexpr AccessMethodNumber kIndexMethodNumbers[] = {
    {403, "btree"}, {405, "hash"}, {783, "gist"}, {2742, "gin"}, {3580, "brin"}};

inline constexpr Oid kDefaultTablespaceOid = 1663;

// Zero for a type that has no collation.
Oid collation_of(const Type& type);
Oid collation_of(const DomainEntry& domain);
Oid collation_of(const Column& column, const Type& type, const CatalogSnapshot& catalog);
// pg_type.typname. `entry` is what defines the type or its elements, and null for a built-in type.
std::string typname_of(const Type& type, const CatalogObject* entry,
                       const CatalogSnapshot& catalog);
// For the arrays of a type or of a relation's rows: an underscore and its name, or its oid if that
// would be taken or too long.
std::string array_typname_of(const CatalogObject& element, const CatalogSnapshot& catalog);
// pg_type.typstorage
char storage_letter_of(const Type& type);
// Zero if there is no such method.
Oid index_method_oid(std::string_view name);
// pg_class.relam
Oid access_method_of(const Relation& relation);
// pg_class.relkind
char relkind_of(const Relation& relation);
// Whether it has a row in pg_rewrite, as views of both kinds do.
bool has_select_rule(const CatalogObject& object);
bool is_for_identity(const CatalogSnapshot& catalog, const SequenceEntry& sequence);
// pg_class.relhastriggers. Clients look for foreign keys only where PostgreSQL would have the
// triggers that enforce them, so those count too, as do deferrable keys.
bool has_triggers(const CatalogSnapshot& catalog, const Relation& relation);

// A pg_node_tree does not hold expressions. It says which of a relation's expressions are meant,
// and pg_get_expr() looks them up.
struct NodeTree {
  enum class Part : char {
    kDefault = 'd',
    kCheck = 'c',
    kIndexKeys = 'k',
    kIndexPredicate = 'p',
    kTriggerCondition = 't'
  };

  // Nullopt if it is malformed.
  static std::optional<NodeTree> parse(std::string_view text);
  std::string text() const;

  Part part = Part::kDefault;
  // Or a domain.
  Oid relation = kNoOid;
  // A default's column, or the oid of a check or a trigger.
  Oid member = 0;
};

// What pg_attrdef shows: a generation expression, but not the default of an identity column.
ExprPtr shown_default_of(const Column& column);

}  // namespace sw
