#include "binder/query/json_records.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

// The JSON objects that are to become rows.
ExprPtr bind_json_objects(const ast::FunctionCall& call, Scope& scope) {
  const std::string& name = call.name.name;
  const Type* json =
      find_builtin_type(name.starts_with("jsonb") ? type_oid::kJsonb : type_oid::kJson);
  const Term argument = ExprBinder(scope, clause::kFunctionInFrom).bind(*call.arguments.front());
  ExprPtr document = scope.statement.coercer.try_cast(argument, {json}, CastContext::kImplicit);
  if (document == nullptr) {
    throw SqlError(SqlState::kUndefinedFunction, fmt::format("function {}({}) does not exist", name,
                                                             argument.type().display_name()))
        .at(call.name.offset);
  }
  if (!name.ends_with("set")) return document;
  const Function* elements = scope.statement.context.functions.find(
      fmt::format("{}_array_elements", json->name()), std::array{json});
  return make_call(*elements, {std::move(document)});
}

ExprPtr read_json_column(const ExprPtr& object, const ast::FunctionRef::Column& column,
                         StatementState& statement) {
  const ColumnType type = resolve_type_name(column.type, statement);
  const std::array parameters{object->type.type, text_type(),
                              find_builtin_type(type_oid::kAnyElement)};
  const CallNode call{statement.context.functions.find("json_record_field", parameters)};
  const ExprPtr key = make_constant({text_type()}, Value::from_bytes(column.name));
  const ExprPtr field = make_expr(call, {type.type}, {object, key, make_constant(type, Value())});
  return make_cast(field, type, false);
}

}  // namespace

bool is_json_record_source(const ast::FunctionRef& reference) {
  static constexpr std::array<std::string_view, 4> kNames{"json_to_record", "json_to_recordset",
                                                          "jsonb_to_record", "jsonb_to_recordset"};
  const auto* call = reference.calls.front()->as<ast::FunctionCall>();
  return reference.calls.size() == 1 && call != nullptr && call->arguments.size() == 1 &&
         std::ranges::count(kNames, call->name.name) > 0;
}

QueryDraft bind_json_record_source(const ast::FunctionRef& reference, Scope& scope) {
  StatementState& statement = scope.statement;
  const ast::Expr& expr = *reference.calls.front();
  if (reference.column_definitions.empty() || reference.with_ordinality) {
    throw SqlError(SqlState::kSyntaxError,
                   reference.with_ordinality
                       ? "WITH ORDINALITY cannot be used with a column definition list"
                       : "a column definition list is required for functions returning \"record\"")
        .at(expr.offset);
  }
  const ast::FunctionCall& call = *expr.as<ast::FunctionCall>();
  const ExprPtr objects = bind_json_objects(call, scope);
  const BoundColumn object{statement.add_column(call.name.name), objects->type};

  QueryDraft draft;
  std::vector<ExprPtr> values;
  for (const ast::FunctionRef::Column& column : reference.column_definitions) {
    if (std::ranges::count(draft.outputs, column.name, &QueryDraft::Output::name) > 0) {
      throw SqlError(SqlState::kDuplicateColumn,
                     fmt::format("column name \"{}\" specified more than once", column.name));
    }
    draft.outputs.push_back({column.name});
    values.push_back(read_json_column(make_column(object.type, object.id), column, statement));
  }
  FunctionSource source{.calls = {{objects, {object}}}, .alias = call.name.name};
  draft.query = select_from(make_from_item(std::move(source)), std::move(values), statement);
  return draft;
}

}  // namespace sw
