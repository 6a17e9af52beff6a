// How PostgreSQL's catalogs number and encode what Sapwood keeps in other ways.
#pragma once

#include "catalog/catalog_snapshot.h"

namespace sw {

class FunctionRegistry;

struct AccessMethodNumber {
  Oid oid;
  std::string_view name;
};

inline constexpr Oid kHeapMethodOid = 2;
inline constexpr AccessMethodNumber kIndexMethodNumbers[] = {
    {403, "btree"}, {405, "hash"}, {783, "gist"}, {2742, "gin"}, {3580, "brin"}};

inline constexpr Oid kDefaultCollationOid = 100;
inline constexpr Oid kCCollationOid = 950;

// Zero for a type that has no collation.
Oid collation_of(const Type& type);
// pg_class.relam
Oid access_method_of(const Relation& relation);
// pg_class.relkind
char relkind_of(const Relation& relation);

// A pg_node_tree: text that pg_get_expr() can turn back into the expressions. Empty for none.
std::string to_node_tree(const std::vector<ExprPtr>& exprs);
std::vector<ExprPtr> from_node_tree(std::string_view tree, const FunctionRegistry& functions);

}  // namespace sw
