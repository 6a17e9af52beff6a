#include "binder/query/json_records.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/function_columns.h"
#include "catalog/catalog_session.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

// The JSON objects that are to become rows.
ExprPtr bind_json_objects(const ast::FunctionCall& call, Scope& scope) {
  const std::string& name = call.name.name;
  const Type* json =
      find_builtin_type(name.starts_with("jsonb") ? type_oid::kJsonb : type_oid::kJson);
  const Term argument = ExprBinder(scope, clause::kFunctionInFrom).bind(*call.arguments.back());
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

// Whether the model of json_populate_record() is NULL::record, which leaves the columns to the
// query.
bool is_shapeless_model(const ast::Expr& model) {
  const auto* cast = model.as<ast::Cast>();
  const auto* literal = cast == nullptr ? nullptr : cast->operand->as<ast::Literal>();
  return literal != nullptr && literal->kind == LiteralKind::kNull && !cast->type.is_array &&
         cast->type.name.name == "record";
}

ExprPtr read_json_column(const ExprPtr& object, const NamedField& column,
                         StatementState& statement) {
  const ColumnType type = column.type;
  const std::array parameters{object->type.type, text_type(),
                              find_builtin_type(type_oid::kAnyElement)};
  const CallNode call{statement.context.functions.find("json_record_field", parameters)};
  const ExprPtr key = make_constant({text_type()}, Value::from_bytes(column.name));
  const ExprPtr field = make_expr(call, {type.type}, {object, key, make_constant(type, Value())});
  return make_cast(field, type, false);
}

}  // namespace

bool is_json_record_source(const ast::FunctionRef& reference, const BindContext& context) {
  const auto* call = reference.calls.front()->as<ast::FunctionCall>();
  if (reference.calls.size() != 1 || call == nullptr) return false;
  std::string_view name = call->name.name;
  if (!name.starts_with("json_") && !name.starts_with("jsonb_")) return false;
  if (!may_be_builtin(call->name, context)) return false;
  name.remove_prefix(name.find('_') + 1);
  if (name.ends_with("set")) name.remove_suffix(3);
  return (name == "to_record" && call->arguments.size() == 1) ||
         (name == "populate_record" && call->arguments.size() == 2 &&
          is_shapeless_model(*call->arguments.front()));
}

QueryDraft bind_json_record_source(const ast::FunctionRef& reference, Scope& scope) {
  StatementState& statement = scope.statement;
  const ast::FunctionCall& call = *reference.calls.front()->as<ast::FunctionCall>();
  const std::vector<NamedField> columns =
      defined_columns(reference.column_definitions, reference.calls.front()->offset, statement);
  const ExprPtr objects = bind_json_objects(call, scope);
  const BoundColumn object{statement.add_column(call.name.name), objects->type};

  QueryDraft draft;
  std::vector<ExprPtr> values;
  for (const NamedField& column : columns) {
    draft.outputs.push_back({column.name});
    values.push_back(read_json_column(make_column(object.type, object.id), column, statement));
  }
  FunctionSource source{.calls = {{objects, {object}}}, .alias = call.name.name};
  draft.query = select_from(make_from_item(std::move(source)), std::move(values), statement);
  return draft;
}

}  // namespace sw
