// Calls of functions. Aggregates and window calls are resolved here too, and then handed on.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/call_matching.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/expr/missing_functions.h"
#include "binder/routine/inlining.h"
#include "binder/typing/call_domains.h"
#include "binder/typing/polymorphism.h"
#include "binder/view/outline_names.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"
#include "expr/fold.h"
#include "expr/function_registry.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

constexpr SqlState kCollationMismatch = sql_state("42P21");

constexpr std::size_t kMaxCallArguments = 100;

std::string spell_call(const ast::FunctionCall& call, std::span<const Term> arguments) {
  std::string signature = spell(call.name) + "(";
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const ast::Expr* source = arguments[i].source;
    const auto* named = source == nullptr ? nullptr : source->as<ast::NamedArgument>();
    signature += fmt::format("{}{}{}", i == 0 ? "" : ", ", named ? named->name + " => " : "",
                             as_declared(arguments[i].expr->type).type->display_name());
  }
  return signature + ")";
}

// `noun` is "function" or "procedure".
SqlError unresolved_call_error(std::string_view noun, const std::string& signature,
                               bool is_ambiguous) {
  if (is_ambiguous) {
    return SqlError(SqlState::kAmbiguousFunction,
                    fmt::format("{} {} is not unique", noun, signature))
        .hint(fmt::format(
            "Could not choose a best candidate {}. You might need to add explicit type casts.",
            noun));
  }
  return SqlError(SqlState::kUndefinedFunction,
                  fmt::format("{} {} does not exist", noun, signature))
      .hint(fmt::format("No {} matches the given name and argument types. "
                        "You might need to add explicit type casts.",
                        noun));
}

bool is_procedure(const Function& function) {
  return function.is_user_defined && as_user_function(&function)->is_procedure;
}

// Built-in functions that are variadic take their arguments singly.
void spread_variadic_array(std::vector<Term>& arguments) {
  const Term array = arguments.back();
  if (array.expr->as<ArrayNode>() == nullptr) {
    throw unsupported("VARIADIC with anything but an ARRAY constructor").at(array.offset());
  }
  arguments.pop_back();
  for (const ExprPtr& element : array.expr->args) arguments.push_back({element, array.source});
}

// Names a part of the call that only an aggregate may have; empty if it has none.
std::string aggregate_only_syntax(const ast::FunctionCall& call) {
  if (call.star) return spell(call.name) + "(*)";
  if (call.distinct) return "DISTINCT";
  if (!call.order_by.empty()) return "ORDER BY";
  if (call.filter != nullptr) return "FILTER";
  return {};
}

void check_call_syntax(const ast::FunctionCall& call, const Function& function, int offset) {
  const std::string name = spell(call.name);
  std::string problem;
  if (function.is_ordered_set != call.within_group) {
    problem = call.within_group
                  ? name + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP"
                  : "WITHIN GROUP is required for ordered-set aggregate " + name;
  } else if (call.within_group) {
    if (call.over != nullptr) throw unsupported("OVER for an ordered-set aggregate").at(offset);
    if (call.order_by.size() > 1) problem = name + " orders by exactly one expression";
  } else if (function.kind == Function::Kind::kAggregate) {
    if (call.arguments.empty() && !call.star) {
      problem = name + "(*) must be used to call a parameterless aggregate function";
    }
  } else if (function.kind == Function::Kind::kWindow) {
    if (call.over == nullptr) {
      problem = fmt::format("window function {} requires an OVER clause", name);
    }
  } else if (const std::string syntax = aggregate_only_syntax(call); !syntax.empty()) {
    problem = fmt::format("{} specified, but {} is not an aggregate function", syntax, name);
  } else if (call.over != nullptr) {
    problem = fmt::format(
        "OVER specified, but {} is not a window function nor an aggregate function", name);
  }
  if (!problem.empty()) throw SqlError(SqlState::kWrongObjectType, problem).at(offset);
}

// The type that `name(x)` casts to, if it names one that x can be cast to.
const Type* cast_named_by(const ast::FunctionCall& call, std::span<const Term> arguments,
                          const StatementState& statement) {
  if (arguments.size() != 1 || call.over || !aggregate_only_syntax(call).empty()) return nullptr;
  // An outline spells such a cast as a cast.
  if (statement.view_query() != nullptr) return nullptr;
  const std::string& name = call.name.name;
  const Type* type =
      may_be_builtin(call.name, statement.context) ? find_builtin_type(name) : nullptr;
  if (find_extension_type(name) != nullptr)
    type = statement.context.catalog.find_type(call.name.schema, name);
  if (type == nullptr || type->category() == TypeCategory::kPseudo) return nullptr;
  // Or any misspelled field, as in name(t), would print the whole row.
  if (has_fields(arguments.front().type())) return nullptr;
  return find_cast(arguments.front().type(), *type) ? type : nullptr;
}

void check_collations_agree(std::span<const Term> arguments) {
  const ast::Collate* first = nullptr;
  for (const Term& argument : arguments) {
    const auto* collate = argument.source ? argument.source->as<ast::Collate>() : nullptr;
    if (first == nullptr) first = collate;
    if (collate == nullptr || collate->collation.name == first->collation.name) continue;
    throw SqlError(kCollationMismatch,
                   fmt::format(R"(collation mismatch between explicit collations "{}" and "{}")",
                               first->collation.name, collate->collation.name))
        .at(argument.source->offset);
  }
}

bool returns_set(const Expr& expr) {
  const auto* call = expr.as<CallNode>();
  return call != nullptr && call->function->kind == Function::Kind::kSetReturning;
}

}  // namespace

std::vector<const Function*> ExprBinder::overloads_of(const ast::QualifiedName& name,
                                                      int offset) const {
  const BindContext& context = statement_.context;
  // A view's names were resolved when it was made, so its reader's path must play no part.
  const bool is_in_view = statement_.view_query() != nullptr || statement_.former_view != nullptr;
  const bool is_builtin =
      !is_in_view && (may_be_builtin(name, context) || name.name.starts_with("pgp_"));
  std::vector<const Function*> overloads =
      is_in_view ? routines_in_view(statement_.view_query(), name, context.catalog)
                 : context.catalog.find_routines(name.schema, name.name);
  if (overloads.empty() && is_builtin && is_missing_function(name.name)) {
    throw unsupported(name.name).at(offset);
  }
  for (const Function* function : overloads) {
    const UserFunction* users = as_user_function(function);
    if (users != nullptr) statement_.overloads_seen.push_back(users->shared_from_this());
  }
  return overloads;
}

ExprBinder::ResolvedCall ExprBinder::cast_arguments(const Function& function,
                                                    std::span<const Term> arguments) {
  const std::optional<PolymorphicTypes> deduced =
      PolymorphicTypes::deduce(function, types_of_terms(arguments));
  // Choosing the overload did not look at its defaults.
  if (!deduced) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("the polymorphic arguments of {} do not agree", function.name));
  }
  const PolymorphicTypes& actual = *deduced;

  check_collations_agree(arguments);
  if (function.volatility == Volatility::kVolatile) ++statement_.volatile_calls;

  ResolvedCall call{.function = &function};
  const Type* composite = composite_to_compare(function, arguments);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& declared = composite != nullptr ? *composite : parameter_type(function, i);
    if (declared.oid() != type_oid::kAny) {
      call.args.push_back(coercer_.cast_implicitly(arguments[i], actual.resolve(declared)));
    } else if (function.support.keeps_unknown) {
      call.args.push_back(arguments[i].expr);
    } else {
      call.args.push_back(coercer_.settle(arguments[i]));
    }
  }
  call.result = type_of_call(function, actual.resolve(*function.result), arguments, call.args);
  if (const UserFunction* users = as_user_function(&function)) note_user_call(*users, call);
  return call;
}

void ExprBinder::note_user_call(const UserFunction& function, ResolvedCall& call) {
  statement_.note_call(function);
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    const ColumnType declared = function.declared_parameters[i];
    if (declared.domain != nullptr) call.args[i] = make_cast(call.args[i], declared, false);
    const ExprPtr& default_value = function.default_values[i];
    if (default_value != nullptr && has_effects(*call.args[i])) ++statement_.volatile_calls;
  }
  if (function.declared_result.domain != nullptr) call.result = function.declared_result;
}

std::vector<Term> ExprBinder::bind_arguments(const ast::FunctionCall& call) {
  std::vector<Term> arguments;
  for (const ast::ExprPtr& argument : call.arguments) arguments.push_back(bind(*argument));
  if (call.within_group) {
    for (const ast::SortItem& item : call.order_by) arguments.push_back(bind(*item.expr));
  }
  return arguments;
}

std::vector<const Function*> ExprBinder::choose_overloads(const ast::FunctionCall& call,
                                                          std::vector<Term>& arguments,
                                                          int offset) const {
  const std::vector<const Function*> overloads = overloads_of(call.name, offset);
  if (call.within_group && !overloads.empty() && overloads[0]->kind == Function::Kind::kWindow) {
    throw unsupported(fmt::format("{} WITHIN GROUP", call.name.name)).at(offset);
  }
  if (call.variadic && std::ranges::none_of(overloads, &Function::is_user_defined)) {
    spread_variadic_array(arguments);
  }
  return match_call(overloads, call, arguments, coercer_);
}

ExprPtr ExprBinder::bind_call(const ast::FunctionCall& call, int offset) {
  if (call.arguments.size() > kMaxCallArguments) {
    throw SqlError(
        SqlState::kTooManyArguments,
        fmt::format("cannot pass more than {} arguments to a function", kMaxCallArguments))
        .at(offset);
  }
  const std::vector<std::size_t> outer_counts = count_outer_columns();
  std::vector<Term> arguments = bind_arguments(call);
  const std::vector<const Function*> best = choose_overloads(call, arguments, offset);
  const bool is_users = best.size() == 1 && best.front()->is_user_defined;
  const Type* cast_type = is_users ? nullptr : cast_named_by(call, arguments, statement_);
  if (cast_type != nullptr && (best.size() != 1 || arguments.front().is_unknown())) {
    return coercer_.cast_explicitly(arguments.front(), {cast_type}, offset);
  }
  if (ExprPtr field = best.empty() ? field_as_call(call, arguments, offset) : nullptr) return field;
  if (best.size() != 1) {
    throw unresolved_call_error("function", spell_call(call, arguments), !best.empty()).at(offset);
  }

  const Function& function = *best.front();
  if (is_procedure(function)) {
    throw SqlError(SqlState::kWrongObjectType, spell_call(call, arguments) + " is a procedure")
        .hint("To call a procedure, use CALL.")
        .at(offset);
  }
  check_call_syntax(call, function, offset);
  if (statement_.resolutions != nullptr) statement_.resolutions->note_routine(offset, function);
  ResolvedCall resolved = cast_arguments(function, arguments);
  if (call.over != nullptr) return add_window_call(call, std::move(resolved), offset);
  if (function.kind == Function::Kind::kAggregate) {
    return add_aggregate(call, std::move(resolved), outer_counts, offset);
  }
  if (is_users) {
    if (ExprPtr body = inline_call(*as_user_function(&function), resolved.args, statement_))
      return body;
  }
  return make_expr(CallNode{&function}, resolved.result, std::move(resolved.args));
}

ExprPtr ExprBinder::bind_procedure(const ast::Expr& expr) {
  const ast::FunctionCall& call = *expr.as<ast::FunctionCall>();
  std::vector<Term> arguments = bind_arguments(call);
  const std::string signature = spell_call(call, arguments);
  const std::vector<const Function*> best = choose_overloads(call, arguments, expr.offset);
  if (best.size() != 1) {
    throw unresolved_call_error("procedure", signature, !best.empty()).at(expr.offset);
  }
  if (!is_procedure(*best.front())) {
    throw SqlError(SqlState::kWrongObjectType, signature + " is not a procedure")
        .hint("To call a function, use SELECT.")
        .at(expr.offset);
  }
  check_call_syntax(call, *best.front(), expr.offset);
  ResolvedCall resolved = cast_arguments(*best.front(), arguments);
  return make_expr(CallNode{resolved.function}, resolved.result, std::move(resolved.args));
}

ExprPtr ExprBinder::bind_node(const ast::FunctionCall& call, const ast::Expr& expr) {
  ExprPtr result = bind_call(call, expr.offset);
  return returns_set(*result) ? add_expansion(std::move(result), expr.offset) : result;
}

ExprPtr ExprBinder::bind_table_function(const ast::Expr& expr) {
  if (const auto* call = expr.as<ast::FunctionCall>()) return bind_call(*call, expr.offset);
  return coercer_.settle(bind(expr));
}

ExprPtr ExprBinder::add_expansion(ExprPtr call, int offset) {
  if (!clause_.allows_sets) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   &clause_ == &clause::kFunctionInFrom
                       ? "set-returning functions must appear at top level of FROM"
                       : fmt::format("set-returning functions are not allowed in {}", clause_.name))
        .at(offset);
  }
  // A call runs one step after the last of those in its arguments.
  std::size_t step = 0;
  for_each_column(*call, [&](ColumnId id, ColumnType) {
    if (const auto inner = scope_.expansion_step(id)) step = std::max(step, *inner + 1);
  });
  if (step == scope_.expansions.size()) scope_.expansions.emplace_back();

  std::vector<ComputedColumn>& calls = scope_.expansions[step];
  auto found = std::ranges::find_if(
      calls, [&](const ComputedColumn& other) { return are_equal(*other.value, *call); });
  if (found == calls.end() || volatility_of(*call) == Volatility::kVolatile) {
    found = calls.insert(calls.end(), {statement_.add_column_for(*call), call});
  }
  return mention(call->type, found->id, scope_, offset);
}

ExprPtr ExprBinder::bind_node(const ast::NamedArgument& argument, const ast::Expr&) {
  return bind(*argument.value).expr;
}

ExprPtr ExprBinder::bind_node(const ast::SessionValue& value, const ast::Expr& expr) {
  std::string name = column_name_of(expr);
  if (name == "user" || name == "current_role") name = "current_user";
  if (name == "current_catalog") name = "current_database";
  const Function* function = statement_.context.functions.find(name, {});
  if (function == nullptr) throw unsupported(name).at(expr.offset);

  ExprPtr call = make_call(*function, {});
  if (!value.precision) return call;
  const std::int32_t precision = *value.precision;
  const ColumnType type{function->result, function->result->parse_modifier({&precision, 1})};
  return make_cast(std::move(call), type, true);
}

}  // namespace sw
