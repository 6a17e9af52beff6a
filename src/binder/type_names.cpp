// The names of types: built-in ones first, and then those that the search path finds.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/statement_state.h"
#include "binder/view/outline_names.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"
#include "types/domain_type.h"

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
  throw SqlError(SqlState::kUndefinedObject, fmt::format("type \"{}{}\" does not exist",
                                                         spell(name), syntax.is_array ? "[]" : ""))
      .at(name.offset);
}

// Applies the brackets and the modifiers that follow the name.
ColumnType complete_type(const Type& named, const ast::TypeName& syntax) {
  const int offset = syntax.name.offset;
  ColumnType result = column_type_of(syntax.is_array ? array_type_of(named, offset) : named);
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
  if (const ViewQuery* view = statement.view_query()) {
    return view->types.at(outline_position(name.name.name).value());
  }
  const FormerViewText* former = statement.former_view;
  const FormerViewText::Name* remembered =
      former == nullptr ? nullptr : find_former_name(former->types, name.name);
  const ColumnType type =
      remembered == nullptr
          ? bind_type_name(name, statement.context)
          : complete_type(*statement.context.catalog.find_type(remembered->object), name);
  if (statement.resolutions != nullptr) statement.resolutions->types[&name] = type;
  return type;
}

}  // namespace sw
