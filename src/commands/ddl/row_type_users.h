// What a change to the columns of a relation means for those that use its row type.
#pragma once

#include "commands/command.h"

namespace sw {

// Throws 42P16 if `member` holds the row type of `relation`, however deeply.
void refuse_self_containment(Command& command, const Relation& relation, ColumnType member);
// The same, and throws 0A000 if a view cannot follow the row type's growing wider.
void check_new_attribute(Command& command, const Relation& relation, ColumnType type);

// For a change that would have to rewrite the stored values of the row type. Throws 0A000 if any
// table has a column that holds them, or an index of them.
void refuse_if_row_type_is_stored(Command& command, const Relation& relation);
// The same for a change to `altered`, which is the domain of one of its columns.
void refuse_if_row_type_is_stored(Command& command, const Relation& relation,
                                  const CatalogObject& altered);

// Makes `field` the value of a column that has been added, or is about to be dropped, wherever the
// table's checks read its whole row.
void refit_whole_rows(TableEntry& table, ColumnNo number, const ExprPtr& field);

// After a column is dropped, since values of the row type then have other keys.
void rebuild_indexes_of_row_type(Command& command, const Relation& relation);

// After the type of a column has changed. Throws 0A000 if a view reads it or a constant holds it,
// and binds anew the checks of domains that do.
void follow_retyped_attribute(Command& command, const Relation& relation, ColumnNo number);

}  // namespace sw
