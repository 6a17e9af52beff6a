#include "binder/routine/sql_body.h"

#include "binder/typing/polymorphism.h"
#include "catalog/row_types.h"
#include "parser/ast/statement.h"
#include "parser/parser.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

SqlError result_mismatch(const CallTypes& types, std::string detail) {
  return SqlError(SqlState::kInvalidFunctionDefinition,
                  fmt::format("return type mismatch in function declared to return {}",
                              display_name(types.result)))
      .detail(std::move(detail));
}

// The row as a record with these fields.
ExprPtr bind_result_row(std::span<const Variables::Field> fields, const CallTypes& types,
                        std::span<const ResultColumn> columns, const BindContext& context) {
  if (columns.size() != fields.size()) {
    throw result_mismatch(types, fmt::format("Final statement returns too {} columns.",
                                             columns.size() > fields.size() ? "many" : "few"));
  }
  RowNode row;
  std::vector<ExprPtr> values;
  for (ColumnId i = 0; i < fields.size(); ++i) {
    row.names.push_back(fields[i].name);
    values.push_back(cast_for_assignment(make_column(columns[i].type, i), fields[i].type, context));
    if (values.back() != nullptr) continue;
    throw result_mismatch(types,
                          fmt::format("Final statement returns {} instead of {} at column {}.",
                                      columns[i].type.type->display_name(),
                                      as_declared(fields[i].type).type->display_name(), i + 1));
  }
  return make_expr(std::move(row), {record_type()}, std::move(values));
}

}  // namespace

CallTypes::CallTypes(const RoutineEntry& routine, std::span<const Type* const> arguments) {
  const std::optional<PolymorphicTypes> actual =
      arguments.empty() ? std::nullopt : PolymorphicTypes::deduce(*routine.function, arguments);
  const auto resolve = [&](ColumnType type) {
    return actual && is_polymorphic(*type.type) ? ColumnType{&actual->resolve(*type.type)} : type;
  };
  std::size_t argument = 0;
  for (const RoutineParameter& parameter : routine.parameters) {
    parameters.push_back(resolve(parameter.type));
    if (!routine.takes(parameter) || arguments.empty()) continue;
    // A parameter of type record takes any row as it is.
    if (parameter.type.type == record_type()) parameters.back() = {arguments[argument]};
    ++argument;
  }
  result = resolve(routine.result);
  const UserFunction& function = *routine.function;
  if (function.output_columns.size() == 1 && !function.is_procedure) return;
  for (std::size_t i = 0; i < function.output_columns.size(); ++i) {
    outputs.push_back({function.output_columns[i].name, resolve(function.declared_outputs[i])});
  }
}

ParameterNames::ParameterNames(const RoutineEntry& routine, const CallTypes& types)
    : routine_name_(routine.name) {
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    const RoutineParameter& parameter = routine.parameters[i];
    if (!routine.takes(parameter)) continue;
    if (parameter.is_input()) inputs_.push_back(static_cast<std::uint32_t>(arguments_.size()));
    arguments_.push_back({parameter.is_input() ? parameter.name : "", types.parameters[i]});
  }
}

std::optional<Variables::Found> ParameterNames::find(std::span<const std::string> names) const {
  const auto named = [&](std::size_t position) -> std::optional<Found> {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const auto& [name, type] = arguments_[inputs_[i]];
      if (names[position] != name && names[position] != fmt::format("${}", i + 1)) continue;
      if (position + 1 < names.size() && !has_fields(*type.type)) break;
      return Found{make_parameter(type, inputs_[i]), position + 1};
    }
    return std::nullopt;
  };
  std::optional<Found> found;
  if (names.size() > 1 && names.front() == routine_name_) found = named(1);
  return found ? found : named(0);
}

std::vector<const Type*> ParameterNames::parameter_types() const {
  std::vector<const Type*> types;
  types.reserve(arguments_.size());
  for (const Field& argument : arguments_) types.push_back(argument.type.type);
  return types;
}

std::vector<BodyStatement> statements_of(const RoutineEntry& routine) {
  std::vector<BodyStatement> statements;
  if (routine.queries) {
    for (const ViewQuery& query : *routine.queries) {
      const auto outline = std::make_shared<ViewEntry>();
      outline->query = query;
      outline->is_security_invoker = true;
      statements.push_back({.syntax = parse(query.outline).at(0), .outline = outline});
    }
    return statements;
  }
  const auto text = std::make_shared<const std::string>(routine.source);
  for (ast::StatementPtr& syntax : parse(*text)) statements.push_back({text, std::move(syntax)});
  return statements;
}

ExprPtr bind_sql_result(const RoutineEntry& routine, const CallTypes& types,
                        const std::vector<ResultColumn>* columns, const BindContext& context) {
  if (columns == nullptr) {
    throw result_mismatch(
        types, "Function's final statement must be SELECT or INSERT/UPDATE/DELETE RETURNING.");
  }
  const Type& result = *types.result.type;
  const ExprPtr first = columns->size() == 1 ? make_column(columns->front().type, 0) : nullptr;
  if (!has_fields(result)) {
    if (first == nullptr) {
      throw result_mismatch(types, "Final statement must return exactly one column.");
    }
    if (ExprPtr value = cast_for_assignment(first, types.result, context)) return value;
    throw result_mismatch(
        types, fmt::format("Actual return type is {}.", first->type.type->display_name()));
  }

  // One column may be the whole result, rather than its one field.
  const bool is_procedure = routine.form == RoutineEntry::Form::kProcedure;
  if (first != nullptr && has_fields(*first->type.type) && !is_procedure) {
    if (ExprPtr whole = cast_for_assignment(first, types.result, context)) return whole;
  }
  std::vector<Variables::Field> fields = types.outputs;
  if (is_composite(result)) {
    for (const CompositeAttribute& each : attributes_of(context.catalog, result)) {
      fields.push_back({each.name, each.type});
    }
  } else if (fields.empty()) {
    for (const ResultColumn& column : *columns) fields.push_back({column.name, column.type});
  }
  return cast_for_assignment(bind_result_row(fields, types, *columns, context), types.result,
                             context);
}

ExprPtr sole_expression_of(const BoundStatement& statement) {
  const auto* body = std::get_if<QueryPtr>(&statement.body);
  if (body == nullptr || !statement.subqueries.empty() || !statement.ctes.empty()) return nullptr;
  const Query& query = **body;
  const bool is_bare = query.from == nullptr && query.where == nullptr && !query.is_grouped &&
                       query.windows.empty() && query.expansions.empty() &&
                       query.limit == nullptr && query.offset == nullptr;
  return is_bare && query.targets.size() == 1 && query.output_count == 1
             ? query.targets.front().value
             : nullptr;
}

}  // namespace sw
