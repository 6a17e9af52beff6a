// Binds a view's stored query in place of a reference to the view. See view_entry.h for its form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "binder/query/query_draft.h"
#include "catalog/entries/view_entry.h"

namespace sw {

// The outputs are the view's columns, by position. Throws 55000 for a view of format 1 that the
// upgrade could not convert.
QueryDraft expand_view(const ViewEntry& view, std::optional<RowLock> lock,
                       StatementState& statement);

// Whether the view's own conditions must hide rows from those of the query that reads it: it says
// so, or the current user could not have read its relations directly.
bool is_security_barrier(const ViewEntry& view, CatalogSession& catalog);

// Null if the text of the view did not have that name.
const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written);

// Holds one SELECT, or else throws XX001.
ast::StatementPtr parse_view_query(std::string_view text);

// The number that a name of an outline stands for. Nullopt if it is an ordinary name.
std::optional<std::size_t> outline_position(std::string_view name);

// What a field that an outline selects is called now.
std::string present_field_name(const ViewQuery& query, const ast::FieldSelection& field,
                               const CatalogSnapshot& catalog);

}  // namespace sw
