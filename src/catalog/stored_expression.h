// Questions about the expressions that a table stores: defaults, checks and index keys. They refer
// to the table's columns by number. A null expression refers to nothing.
#pragma once

#include "catalog/entries/index_entry.h"
#include "catalog/entries/table_entry.h"
#include "heap/row_layout.h"
#include "table/table_index.h"

namespace sw {

ColumnSet columns_used_by(const ExprPtr& expr);
ColumnSet columns_used_by(const IndexDefinition& index);
// In ascending order.
std::vector<ColumnNo> to_numbers(const ColumnSet& columns);

// Its regclass constants, such as the sequence of a call of nextval().
std::vector<Oid> relations_named_by(const ExprPtr& expr);

// A copy of the table without the defaults that name a relation that `goes`. Null if it has none.
TablePtr without_defaults_naming(const TableEntry& table, FunctionRef<bool(Oid)> goes);

// The catalog objects that define its types.
std::vector<Oid> types_used_by(const ExprPtr& expr);

// As SQL, under the present names of the columns.
std::string deparse_stored(const Expr& expr, const Relation& table, const FormatContext& format,
                           bool pretty = false);

// What errors about the index will say.
IndexNames names_of_index(const IndexEntry& index, const Relation& table, std::string schema);

}  // namespace sw
