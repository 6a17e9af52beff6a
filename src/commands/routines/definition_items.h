// The list of `name = value` that defines an aggregate or an operator.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "commands/command.h"

namespace sw {

class DefinitionItems {
 public:
  // Warns of those whose names are not `known`, as PostgreSQL does.
  DefinitionItems(Command& command, std::span<const ast::DefinitionItem> items,
                  std::string_view noun, std::initializer_list<std::string_view> known);

  // Each gives nullopt, or false, if the item is absent, and throws 42601 if it has no such value.
  std::optional<std::string> text(std::string_view item) const;
  std::optional<ast::QualifiedName> name(std::string_view item) const;
  std::optional<ColumnType> type(std::string_view item) const;
  bool flag(std::string_view item) const;

 private:
  const ast::DefinitionItem* find(std::string_view item) const;

  Command& command_;
  std::span<const ast::DefinitionItem> items_;
};

}  // namespace sw
