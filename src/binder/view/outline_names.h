// What the names in a view's stored query stand for. See view_entry.h for its form.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog_snapshot.h"
#include "catalog/entries/view_entry.h"
#include "parser/ast/expr.h"

namespace sw {

class CatalogSession;

// The number that a name of an outline stands for. Nullopt if it is an ordinary name.
std::optional<std::size_t> outline_position(std::string_view name);

// What a field that an outline selects is called now.
std::string present_field_name(const ViewQuery& query, const ast::FieldSelection& field,
                               const CatalogSnapshot& catalog);

// The functions or operators that a name may mean in an outline, or with null in a former text.
std::vector<const Function*> routines_in_view(const ViewQuery* query,
                                              const ast::QualifiedName& name,
                                              const CatalogSession& catalog);

// Null if the text of the view did not have that name.
const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written);

}  // namespace sw
