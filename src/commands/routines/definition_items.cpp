#include "commands/routines/definition_items.h"

#include <algorithm>

#include "commands/routines/routine_lookup.h"

namespace sw {

DefinitionItems::DefinitionItems(Command& command, std::span<const ast::DefinitionItem> items,
                                 std::string_view noun,
                                 std::initializer_list<std::string_view> known)
    : command_(command), items_(items) {
  for (const ast::DefinitionItem& item : items) {
    if (std::ranges::find(known, item.name) != known.end()) continue;
    command.warn(fmt::format("{} attribute \"{}\" not recognized", noun, item.name),
                 SqlState::kSyntaxError);
  }
}

// The last one counts.
const ast::DefinitionItem* DefinitionItems::find(std::string_view item) const {
  const auto found =
      std::ranges::find(items_.rbegin(), items_.rend(), item, &ast::DefinitionItem::name);
  return found == items_.rend() ? nullptr : &*found;
}

std::optional<std::string> DefinitionItems::text(std::string_view item) const {
  const ast::DefinitionItem* found = find(item);
  if (found == nullptr) return std::nullopt;
  return ast::Option{found->name, found->text}.as_string();
}

std::optional<ast::QualifiedName> DefinitionItems::name(std::string_view item) const {
  const std::optional<std::string> written = text(item);
  if (!written) return std::nullopt;
  return find(item)->type.value_or(ast::TypeName{{.name = *written}}).name;
}

std::optional<ColumnType> DefinitionItems::type(std::string_view item) const {
  const std::optional<ast::QualifiedName> written = name(item);
  if (!written) return std::nullopt;
  return resolve_routine_type(command_, {find(item)->type.value_or(ast::TypeName{*written})});
}

bool DefinitionItems::flag(std::string_view item) const {
  const ast::DefinitionItem* found = find(item);
  return found != nullptr && ast::Option{found->name, found->text}.as_bool();
}

}  // namespace sw
