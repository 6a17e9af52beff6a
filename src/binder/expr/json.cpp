// The SQL/JSON constructors and IS JSON. Each becomes a call of the function or aggregate that has
// its clauses built in: see expr/functions/json/standard.cpp.
#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

using ConstructorKind = ast::JsonConstructor::Kind;

const Function& only_overload(std::string_view name, const StatementState& statement) {
  return *statement.context.functions.candidates(name).front();
}

bool has_type(const Term& term, Oid type) { return term.type().oid() == type; }

bool is_json_term(const Term& term) {
  return has_type(term, type_oid::kJson) || has_type(term, type_oid::kJsonb);
}

// Null unless the term is a string, or bytes that stand for one.
ExprPtr as_json_text(const Term& term, StatementState& statement) {
  if (has_type(term, type_oid::kBytea)) {
    const Function& decode = only_overload("convert_from", statement);
    return make_call(decode,
                     {term.expr, make_constant({decode.parameters[1]}, Value::from_bytes("UTF8"))});
  }
  if (!term.is_unknown() && term.type().category() != TypeCategory::kString) return nullptr;
  return statement.coercer.cast_implicitly(term, *text_type());
}

// FORMAT JSON says that a string is to be read as JSON, rather than quoted.
Term apply_json_format(Term term, ast::JsonFormat format, StatementState& statement) {
  if (format == ast::JsonFormat::kJsonInUtf8 && !has_type(term, type_oid::kBytea)) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   "JSON ENCODING clause is only allowed for bytea input type")
        .at(term.offset());
  }
  if (format == ast::JsonFormat::kNone || is_json_term(term)) {
    return {statement.coercer.settle(term), term.source};
  }
  ExprPtr text = as_json_text(term, statement);
  if (text == nullptr) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("cannot read type {} as FORMAT JSON", term.type().display_name()))
        .at(term.offset());
  }
  return {make_cast(std::move(text), {find_builtin_type(type_oid::kJson)}, true), term.source};
}

bool can_hold_json_text(const Type& type) {
  using namespace type_oid;
  constexpr std::array kTypes{kText, kVarchar, kBpchar, kName, kBytea};
  return std::ranges::count(kTypes, type.oid()) > 0;
}

ColumnType json_result_type(const ast::JsonConstructor& call, std::span<const Term> arguments,
                            StatementState& statement) {
  const bool serializes = call.kind == ConstructorKind::kSerialize;
  if (call.returning == nullptr) {
    if (serializes) return {text_type()};
    const auto is_jsonb = [](const Term& term) { return has_type(term, type_oid::kJsonb); };
    return {find_builtin_type(std::ranges::any_of(arguments, is_jsonb) ? type_oid::kJsonb
                                                                       : type_oid::kJson)};
  }
  const ColumnType type = resolve_type_name(*call.returning, statement);
  const Oid oid = type.type->oid();
  const int offset = call.returning->name.offset;
  if (type.type->category() == TypeCategory::kPseudo) {
    throw unsupported("RETURNING a pseudo-type from an SQL/JSON function").at(offset);
  }
  if (call.returning_format == ast::JsonFormat::kJsonInUtf8 && oid != type_oid::kBytea) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot set JSON encoding for non-bytea output types")
        .at(offset);
  }
  const bool is_json = oid == type_oid::kJson || oid == type_oid::kJsonb;
  if (can_hold_json_text(*type.type) || (is_json && !serializes)) return type;
  throw SqlError(serializes ? SqlState::kDatatypeMismatch : SqlState::kCannotCoerce,
                 fmt::format("cannot return JSON as type {}", display_name(type)))
      .hint(serializes ? "Use a string type or bytea." : "Use json, jsonb, a string type or bytea.")
      .at(offset);
}

std::string json_function_name(const ast::JsonConstructor& call, const Type& result) {
  const bool is_object =
      call.kind == ConstructorKind::kObject || call.kind == ConstructorKind::kObjectAggregate;
  const std::string stem =
      call.aggregation != nullptr
          ? fmt::format("{}_{}", result.display_name(), is_object ? "object_agg" : "agg")
          : fmt::format("sql_json_{}", is_object ? "object" : "array");
  return stem + (call.has_unique_keys ? "_unique" : "") + (call.skips_nulls ? "_strict" : "");
}

// Unlike a cast, it refuses to cut the text short.
ExprPtr serialize_json(ExprPtr json, ColumnType type, const StatementState& statement) {
  return make_expr(CallNode{&only_overload("sql_json_serialize", statement)}, type,
                   {std::move(json)});
}

}  // namespace

std::vector<Term> ExprBinder::bind_json_arguments(const ast::JsonConstructor& call, int offset) {
  std::vector<Term> arguments;
  for (const auto& [value, written_format] : call.arguments) {
    const std::vector<Term> terms = call.kind == ConstructorKind::kArrayOfQuery
                                        ? bind_list({value})
                                        : std::vector{bind(*value)};
    if (terms.size() != 1) {
      throw SqlError(SqlState::kSyntaxError, "subquery must return only one column").at(offset);
    }
    const bool is_implied =
        call.kind == ConstructorKind::kSerialize && written_format == ast::JsonFormat::kNone;
    arguments.push_back(apply_json_format(
        terms.front(), is_implied ? ast::JsonFormat::kJson : written_format, statement_));
  }
  return arguments;
}

ExprPtr ExprBinder::bind_node(const ast::JsonConstructor& call, const ast::Expr& expr) {
  const std::vector<std::size_t> outer_counts = count_outer_columns();
  const std::vector<Term> arguments = bind_json_arguments(call, expr.offset);
  const ColumnType returned = json_result_type(call, arguments, statement_);
  const ColumnType result = without_domain(returned);
  const auto check_domain = [&](ExprPtr value) {
    return make_cast(std::move(value), returned, false);
  };
  if (call.kind == ConstructorKind::kSerialize) {
    return check_domain(serialize_json(arguments.front().expr, result, statement_));
  }

  const bool is_serialized = can_hold_json_text(*result.type);
  ResolvedCall resolved{.result = is_serialized ? ColumnType{find_builtin_type(type_oid::kJson)}
                                                : result};
  resolved.function = &only_overload(json_function_name(call, *resolved.result.type), statement_);
  for (const Term& argument : arguments) resolved.args.push_back(argument.expr);

  ExprPtr json;
  if (call.aggregation == nullptr) {
    json = make_expr(CallNode{resolved.function}, resolved.result, std::move(resolved.args));
  } else if (call.aggregation->over != nullptr) {
    json = add_window_call(*call.aggregation, std::move(resolved), expr.offset);
  } else {
    json = add_aggregate(*call.aggregation, std::move(resolved), outer_counts, expr.offset);
  }
  return check_domain(is_serialized ? serialize_json(std::move(json), result, statement_) : json);
}

ExprPtr ExprBinder::bind_node(const ast::IsJson& test, const ast::Expr&) {
  const Term operand = bind(*test.operand);
  ExprPtr value = is_json_term(operand) ? operand.expr : as_json_text(operand, statement_);
  if (value == nullptr) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("cannot use type {} in IS JSON predicate", operand.type().display_name()))
        .at(operand.offset());
  }
  constexpr std::array kKinds{"value", "scalar", "array", "object"};
  const std::string name =
      fmt::format("sql_is_json_{}{}", kKinds.at(static_cast<std::size_t>(test.kind)),
                  test.has_unique_keys ? "_unique" : "");
  return make_call(only_overload(name, statement_), {std::move(value)});
}

}  // namespace sw
