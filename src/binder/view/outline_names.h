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

// The number that a name of an outline stands for. Nullopt if it is an ordinary name.
std::optional<std::size_t> outline_position(std::string_view name);

// The same for `routine."0"` or `OPERATOR("0".+)`.
inline std::optional<std::size_t> outline_routine_position(const ast::QualifiedName& name) {
  return outline_position(name.schema == "routine" ? name.name : name.schema);
}

// What a field that an outline selects is called now.
std::string present_field_name(const ViewQuery& query, const ast::FieldSelection& field,
                               const CatalogSnapshot& catalog);

// Null if the text of the view did not have that name.
const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written);

}  // namespace sw
