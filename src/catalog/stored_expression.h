// Questions about the expressions that a table stores: defaults, checks and index keys. They refer
// to the table's columns by number. A null expression refers to nothing.
#pragma once

#include "catalog/entries/index_entry.h"
#include "catalog/entries/table_entry.h"
#include "heap/row_layout.h"
#include "table/table_index.h"

namespace sw {

class CatalogSnapshot;
struct DomainEntry;

ColumnSet columns_used_by(const ExprPtr& expr);
ColumnSet columns_used_by(const IndexDefinition& index);
// In ascending order.
std::vector<ColumnNo> to_numbers(const ColumnSet& columns);

// The object that a constant of regclass, regtype or regnamespace names. Nullopt for any other
// node.
std::optional<Oid> object_named_by(const Expr& node);
// Gives such constants other oids, in arrays too.
ExprPtr renumber_named_objects(const ExprPtr& expr, FunctionRef<Oid(Oid)> renumber);
// Its regclass constants, such as the sequence of a call of nextval().
std::vector<Oid> relations_named_by(const ExprPtr& expr);

// These add the edges from `dependent` to a user's type; to the types and routines of an expression
// and the objects that its constants name; and to some columns, or with none to their whole
// relation.
void depend_on_type(Dependencies& edges, ObjectAddress dependent, ColumnType type);
void depend_on_routine(Dependencies& edges, ObjectAddress dependent, Oid routine);
void depend_on_expression(Dependencies& edges, ObjectAddress dependent, const ExprPtr& expr,
                          Dependency::Kind kind = Dependency::Kind::kNormal);
void depend_on_columns(Dependencies& edges, ObjectAddress dependent, Oid relation,
                       const std::vector<ColumnNo>& columns,
                       Dependency::Kind kind = Dependency::Kind::kNormal);

// A copy of the object without the defaults and constraints that name a relation that `goes`. Null
// if it has none.
std::shared_ptr<CatalogObject> without_parts_naming(const CatalogObject& object,
                                                    FunctionRef<bool(Oid)> goes);

// Null unless it is a domain, and so null for an array of one.
std::shared_ptr<const DomainEntry> domain_of(ColumnType type, const CatalogSnapshot& catalog);
// What a row gets when it is given no value for the column: its default, its domain's, or NULL.
ExprPtr default_value_of(const Column& column, const CatalogSnapshot& catalog);
// NULL, which its domain must allow.
ExprPtr null_value_of(const Column& column);

// As SQL, under the present names of the columns.
std::string deparse_stored(const Expr& expr, const Relation& table, const FormatContext& format,
                           bool pretty = false);

// What errors about the index will say.
IndexNames names_of_index(const IndexEntry& index, const Relation& table, std::string schema);

}  // namespace sw
