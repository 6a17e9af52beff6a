// The names of types: built-in ones first, and then those that the search path finds.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/statement_state.h"
#include "catalog/catalog_session.h"

namespace sw {
namespace {

const Type& find_named_type(const ast::TypeName& syntax, const BindContext& context) {
  const ast::QualifiedName& name = syntax.name;
  const bool is_builtin = may_be_builtin(name, context);
  const Type* type = is_builtin ? find_builtin_type(name.name) : nullptr;
  if (type == nullptr) type = context.catalog.find_type(name.schema, name.name);
  if (type != nullptr) return *type;
  if (is_builtin && is_unsupported_type_name(name.name)) {
    throw unsupported(fmt::format("type {}", name.name)).at(name.offset);
  }
  if (context.catalog.peek_relation({name.schema, name.name}) != nullptr) {
    throw unsupported("the row type of a table or a view").at(name.offset);
  }
  throw SqlError(SqlState::kUndefinedObject, fmt::format("type \"{}{}\" does not exist",
                                                         spell(name), syntax.is_array ? "[]" : ""))
      .at(name.offset);
}

// Applies the brackets and the modifiers that follow the name.
ColumnType complete_type(const Type& named, const ast::TypeName& syntax) {
  const int offset = syntax.name.offset;
  ColumnType result{syntax.is_array ? &array_type_of(named, offset) : &named};
  try {
    if (!syntax.modifiers.empty()) result.modifier = named.parse_modifier(syntax.modifiers);
  } catch (SqlError& error) {
    error.at(offset);
    throw;
  }
  return result;
}

}  // namespace

ColumnType bind_type_name(const ast::TypeName& name, const BindContext& context) {
  return complete_type(find_named_type(name, context), name);
}

ColumnType resolve_type_name(const ast::TypeName& name, StatementState& statement) {
  const auto is_same = [&](const ViewTypeName& other) {
    return other.schema == name.name.schema && other.name == name.name.name;
  };
  if (!statement.open_views.empty()) {
    const std::vector<ViewTypeName>& known = statement.open_views.back()->type_names;
    const auto found = std::ranges::find_if(known, is_same);
    const Type* type =
        found == known.end() ? nullptr : statement.context.catalog.find_type(found->type);
    return type ? complete_type(*type, name) : bind_type_name(name, statement.context);
  }

  const Type& type = find_named_type(name, statement.context);
  if (statement.defined_view != nullptr && find_builtin_type(type.oid()) == nullptr) {
    if (type.is_array())
      throw unsupported("an array type's own name in a view").at(name.name.offset);
    std::vector<ViewTypeName>& known = statement.defined_view->type_names;
    auto found = std::ranges::find_if(known, is_same);
    if (found == known.end())
      found = known.insert(found, {name.name.schema, name.name.name, type.oid()});
    if (std::ranges::count(found->offsets, name.name.offset) == 0) {
      found->offsets.push_back(name.name.offset);
    }
  }
  return complete_type(type, name);
}

}  // namespace sw
