#include "binder/view/outline_names.h"

#include <algorithm>
#include <charconv>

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

const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written) {
  const auto found = std::ranges::find_if(names, [&](const FormerViewText::Name& name) {
    return name.schema == written.schema && name.name == written.name;
  });
  return found == names.end() ? nullptr : &*found;
}

}  // namespace sw
