// What a change to the columns of a relation means for those that use its row type.
#pragma once

#include "commands/command.h"

namespace sw {

// Throws 42P16 if `member` holds the row type of `relation`, however deeply.
void refuse_self_containment(Command& command, const Relation& relation, ColumnType member);

// For a change that would have to rewrite the stored values of the row type. Throws 0A000 if any
// table has a column that holds them, or an index of them.
void refuse_if_row_type_is_stored(Command& command, const Relation& relation);
// The same for a change to `altered`, which is the domain of one of its columns.
void refuse_if_row_type_is_stored(Command& command, const Relation& relation,
                                  const CatalogObject& altered);

// After a column is dropped, since values of the row type then have other keys.
void rebuild_indexes_of_row_type(Command& command, const Relation& relation);

// After the type of a column has changed. Throws 0A000 if a view reads it, and binds anew the
// checks of domains that do.
void follow_retyped_attribute(Command& command, const Relation& relation, ColumnNo number);

}  // namespace sw
