// pg_get_functiondef() and its kin.
#include <fmt/format.h>

#include "system_views/functions/functions.h"
#include "system_views/routine_definitions.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

const Function* built_in_argument(const Call& call) {
  return catalog_of(call).find_routine(static_cast<Oid>(call.integer(0)));
}

template <bool kWithDefaults>
Value get_function_arguments(const Call& call) {
  if (const RoutinePtr routine = object_argument<RoutineEntry>(call)) {
    return call.copy(RoutineWriter(catalog_of(call), *routine).arguments(kWithDefaults));
  }
  const Function* function = built_in_argument(call);
  if (function == nullptr) return {};
  std::vector<std::string> names;
  names.reserve(function->parameters.size());
  for (const Type* type : function->parameters) names.push_back(type->display_name());
  if (function->is_variadic) names.back().insert(0, "VARIADIC ");
  return call.copy(fmt::format("{}", fmt::join(names, ", ")));
}

Value get_function_result(const Call& call) {
  if (const RoutinePtr routine = object_argument<RoutineEntry>(call)) {
    if (routine->function->is_procedure) return {};
    return call.copy(RoutineWriter(catalog_of(call), *routine).result());
  }
  const Function* function = built_in_argument(call);
  if (function == nullptr) return {};
  const bool is_set = function->kind == Function::Kind::kSetReturning;
  return call.copy((is_set ? "SETOF " : "") + function->result->display_name());
}

Value get_function_body(const Call& call) {
  const RoutinePtr routine = object_argument<RoutineEntry>(call);
  if (routine == nullptr || !routine->queries) return {};
  return call.copy(RoutineWriter(catalog_of(call), *routine).standard_body());
}

Value get_argument_default(const Call& call) {
  const RoutinePtr routine = object_argument<RoutineEntry>(call);
  const std::int64_t number = call.integer(1);
  if (routine == nullptr || number < 1 || number > std::ssize(routine->parameters)) return {};
  const RoutineParameter& parameter = routine->parameters[number - 1];
  if (parameter.default_value == nullptr) return {};
  return call.copy(RoutineWriter(catalog_of(call), *routine).default_of(parameter));
}

// That of a built-in function is as PostgreSQL shows one, and cannot be run.
Value get_function_definition(const Call& call) {
  const RoutinePtr routine = object_argument<RoutineEntry>(call);
  const Function* function = routine != nullptr ? routine->function.get() : built_in_argument(call);
  if (function == nullptr || function->is_operator) return {};
  if (function->kind == Function::Kind::kAggregate) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("\"{}\" is an aggregate function", function->name));
  }
  if (routine != nullptr) return call.copy(RoutineWriter(catalog_of(call), *routine).definition());
  return call.copy(
      fmt::format("CREATE OR REPLACE FUNCTION {0}({1})\n RETURNS {2}\n LANGUAGE internal\n"
                  "AS $function${3}$function$\n",
                  CatalogNames(catalog_of(call)).object_name(type_oid::kRegproc, function->oid),
                  get_function_arguments<true>(call).as_bytes(),
                  get_function_result(call).as_bytes(), function->name));
}

}  // namespace

void register_routine_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view call, ScalarFunction function) {
    registry.add(fmt::format("{} -> text", call), function).stable();
  };
  add("pg_get_functiondef(oid)", get_function_definition);
  add("pg_get_function_arguments(oid)", get_function_arguments<true>);
  add("pg_get_function_identity_arguments(oid)", get_function_arguments<false>);
  add("pg_get_function_result(oid)", get_function_result);
  add("pg_get_function_sqlbody(oid)", get_function_body);
  add("pg_get_function_arg_default(oid, int4)", get_argument_default);
}

}  // namespace sw
