#include "binder/query/function_columns.h"

#include <algorithm>

#include "base/sql_error.h"
#include "expr/function.h"

namespace sw {
namespace {

SqlError needless_definitions(std::string_view reason, int offset) {
  return SqlError(SqlState::kSyntaxError, fmt::format("a column definition list is {}", reason))
      .at(offset);
}

}  // namespace

std::vector<NamedField> defined_columns(ColumnDefinitions definitions, int offset,
                                        StatementState& statement) {
  if (definitions.empty()) {
    throw SqlError(SqlState::kSyntaxError,
                   "a column definition list is required for functions returning \"record\"")
        .at(offset);
  }
  std::vector<NamedField> columns;
  for (const ast::FunctionRef::Column& column : definitions) {
    if (std::ranges::count(columns, column.name, &NamedField::name) > 0) {
      throw SqlError(SqlState::kDuplicateColumn,
                     fmt::format("column name \"{}\" specified more than once", column.name));
    }
    columns.push_back({column.name, resolve_type_name(column.type, statement)});
  }
  return columns;
}

std::vector<NamedField> columns_of_function(FunctionCall& call, ColumnDefinitions definitions,
                                            const std::string& default_name, int offset,
                                            StatementState& statement) {
  const Expr& value = *call.call;
  const auto* node = value.as<CallNode>();
  const std::span<const Function::OutputColumn> outputs =
      node == nullptr ? std::span<const Function::OutputColumn>() : node->function->output_columns;
  if (!has_fields(*value.type.type)) {
    if (!definitions.empty())
      throw needless_definitions("only allowed for functions returning \"record\"", offset);
    return {{outputs.empty() ? default_name : outputs.front().name, value.type}};
  }

  if (is_composite(*value.type.type)) {
    if (!definitions.empty())
      throw needless_definitions("redundant for a function returning a named composite type",
                                 offset);
    std::vector<NamedField> fields = statement.fields_of(value);
    call.attributes.emplace();
    for (const NamedField& field : fields) call.attributes->push_back(field.column);
    return fields;
  }
  if (outputs.size() <= 1) {
    call.splits_record = true;
    return defined_columns(definitions, offset, statement);
  }
  if (!definitions.empty())
    throw needless_definitions("redundant for a function with OUT parameters", offset);
  // A built-in function that returns a set gives its columns singly.
  call.splits_record =
      node->function->is_user_defined || node->function->kind != Function::Kind::kSetReturning;
  return statement.fields_of(value);
}

}  // namespace sw
