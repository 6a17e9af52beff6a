// Calls of functions. Aggregates and window calls are resolved here too, and then handed on.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/expr/missing_functions.h"
#include "binder/expr/named_arguments.h"
#include "binder/typing/call_domains.h"
#include "binder/typing/overloads.h"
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

SqlError unresolved_call_error(const ast::FunctionCall& call, std::span<const Type* const> types,
                               bool is_ambiguous) {
  std::string signature = spell(call.name) + "(";
  for (std::size_t i = 0; i < types.size(); ++i) {
    signature += (i == 0 ? "" : ", ") + types[i]->display_name();
  }
  if (is_ambiguous) {
    return SqlError(SqlState::kAmbiguousFunction,
                    fmt::format("function {}) is not unique", signature))
        .hint(
            "Could not choose a best candidate function. "
            "You might need to add explicit type casts.");
  }
  return SqlError(SqlState::kUndefinedFunction,
                  fmt::format("function {}) does not exist", signature))
      .hint(
          "No function matches the given name and argument types. "
          "You might need to add explicit type casts.");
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

std::vector<const Type*> types_of_terms(std::span<const Term> terms) {
  std::vector<const Type*> types;
  for (const Term& term : terms) types.push_back(&term.type());
  return types;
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
  if (statement_.view_query() != nullptr || statement_.former_view != nullptr) {
    return routines_in_view(statement_.view_query(), name, context.catalog);
  }
  const bool is_builtin = may_be_builtin(name, context) || name.name.starts_with("pgp_");
  std::vector<const Function*> overloads = context.catalog.find_routines(name.schema, name.name);
  if (overloads.empty() && is_builtin && is_missing_function(name.name)) {
    throw unsupported(name.name).at(offset);
  }
  return overloads;
}

ExprBinder::ResolvedCall ExprBinder::cast_arguments(const Function& function,
                                                    std::span<const Term> arguments) {
  const PolymorphicTypes actual =
      PolymorphicTypes::deduce(function, types_of_terms(arguments)).value();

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
  return call;
}

std::vector<Term> ExprBinder::bind_arguments(const ast::FunctionCall& call) {
  std::vector<Term> arguments;
  for (const ast::ExprPtr& argument : call.arguments) arguments.push_back(bind(*argument));
  if (call.within_group) {
    for (const ast::SortItem& item : call.order_by) arguments.push_back(bind(*item.expr));
  }
  if (!call.variadic) return arguments;

  // Variadic functions take their arguments singly, so the array must be written out.
  const Term array = arguments.back();
  if (array.expr->as<ArrayNode>() == nullptr) {
    throw unsupported("VARIADIC with anything but an ARRAY constructor").at(array.offset());
  }
  arguments.pop_back();
  for (const ExprPtr& element : array.expr->args) arguments.push_back({element, array.source});
  return arguments;
}

std::vector<const Function*> ExprBinder::choose_overloads(const ast::FunctionCall& call,
                                                          std::vector<Term>& arguments,
                                                          int offset) const {
  const std::vector<const Function*> overloads = overloads_of(call.name, offset);
  if (call.within_group && !overloads.empty() && overloads[0]->kind == Function::Kind::kWindow) {
    throw unsupported(fmt::format("{} WITHIN GROUP", call.name.name)).at(offset);
  }
  if (!has_named_arguments(call)) {
    std::vector<const Function*> best = best_overloads(overloads, types_of_terms(arguments));
    if (!best.empty()) return best;
  }
  for (const Function* function : overloads) {
    std::optional<std::vector<Term>> arranged = arrange_arguments(*function, call, arguments);
    if (!arranged || best_overloads({&function, 1}, types_of_terms(*arranged)).empty()) continue;
    arguments = std::move(*arranged);
    return {function};
  }
  return {};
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
  const Type* cast_type = cast_named_by(call, arguments, statement_);
  if (cast_type != nullptr && (best.size() != 1 || arguments.front().is_unknown())) {
    return coercer_.cast_explicitly(arguments.front(), {cast_type}, offset);
  }
  if (ExprPtr field = best.empty() ? field_as_call(call, arguments, offset) : nullptr) return field;
  if (best.size() != 1)
    throw unresolved_call_error(call, types_of_terms(arguments), !best.empty()).at(offset);

  const Function& function = *best.front();
  check_call_syntax(call, function, offset);
  if (statement_.resolutions != nullptr) statement_.resolutions->note_routine(offset, function);
  ResolvedCall resolved = cast_arguments(function, arguments);
  if (call.over != nullptr) return add_window_call(call, std::move(resolved), offset);
  if (function.kind == Function::Kind::kAggregate) {
    return add_aggregate(call, std::move(resolved), outer_counts, offset);
  }
  return make_expr(CallNode{&function}, resolved.result, std::move(resolved.args));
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
