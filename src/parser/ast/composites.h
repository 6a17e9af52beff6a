// The statements that define composite types.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "parser/ast/ddl.h"

namespace sw::ast {

struct CreateComposite {
  QualifiedName name;
  // Each has only a name, a type and a collation.
  std::vector<ColumnDefinition> attributes;
};

struct AlterComposite {
  struct RenameAttribute {
    std::string name;
    std::string new_name;
  };
  using Action = std::variant<alter::DropColumn, alter::SetType, alter::AddColumn, RenameAttribute>;

  QualifiedName name;
  std::vector<Action> actions;
};

}  // namespace sw::ast
