// Whether a write to a view can go to the relation beneath it.
#pragma once

#include <optional>
#include <string_view>

#include "catalog/catalog_snapshot.h"
#include "catalog/entries/view_entry.h"

namespace sw {

// A sentence that says why the view does not pass writes on to its source; empty if it does. INSERT
// and UPDATE, which `assigns` stands for, also need a column that can be written.
std::string_view obstacle_to_writing(const ViewEntry& view, bool assigns);

// Which of privilege::kInsert, kUpdate and kDelete reach a table from this relation. With a column,
// the first two count only if that column can be written. With `counts_triggers`, a view's INSTEAD
// OF trigger is as good as a table.
Privileges possible_writes(const Relation& relation, const CatalogSnapshot& catalog,
                           std::optional<ColumnNo> column = {}, bool counts_triggers = false);

}  // namespace sw
