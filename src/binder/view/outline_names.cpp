#include "binder/view/outline_names.h"

#include <algorithm>
#include <charconv>

#include "catalog/catalog_session.h"
#include "catalog/extensions.h"
#include "expr/function_registry.h"

namespace sw {

std::optional<std::size_t> outline_position(std::string_view name) {
  std::size_t position = 0;
  const char* end = name.data() + name.size();
  if (name.empty() || std::from_chars(name.data(), end, position).ptr != end) return std::nullopt;
  return position;
}

std::string present_field_name(const ViewQuery& query, const ast::FieldSelection& field,
                               const CatalogSnapshot& catalog) {
  const ViewField& stored = query.fields.at(outline_position(field.name).value());
  const RelationPtr relation = catalog.find<Relation>(stored.relation);
  return relation == nullptr ? stored.name : relation->columns[stored.column].name;
}

std::vector<const Function*> routines_in_view(const ViewQuery* query,
                                              const ast::QualifiedName& name,
                                              const CatalogSession& catalog) {
  if (const std::optional<std::size_t> position = outline_position(name.schema);
      position && query) {
    const Function* routine = catalog.find_routine(query->routines.at(*position));
    if (routine != nullptr) return {routine};
    throw SqlError(SqlState::kUndefinedFunction, "a function that a view calls has been dropped");
  }
  const auto built_in = catalog.catalog().functions().candidates(name.name);
  std::vector<const Function*> found;
  for (const Function* function : built_in) {
    if (function->schema == kSystemSchemaOid) found.push_back(function);
  }
  if (query == nullptr) {
    add_always_usable(built_in, found);
    return found;
  }
  // CASE, NULLIF and IS DISTINCT FROM have no place to say which operator they mean.
  for (const Oid oid : query->routines) {
    const Function* routine = catalog.find_routine(oid);
    if (routine != nullptr && routine->is_operator && routine->name == name.name)
      found.push_back(routine);
  }
  return found;
}

const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written) {
  const auto found = std::ranges::find_if(names, [&](const FormerViewText::Name& name) {
    return name.schema == written.schema && name.name == written.name;
  });
  return found == names.end() ? nullptr : &*found;
}

}  // namespace sw
