// CREATE and ALTER of functions and procedures.
#include <algorithm>

#include "binder/routine/sql_body.h"
#include "commands/access/login_settings.h"
#include "commands/ddl/object_lookup.h"
#include "commands/routines/routine_lookup.h"
#include "commands/routines/routine_signature.h"
#include "commands/statements.h"
#include "rewrite/view_capture.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

double positive_estimate(const std::string& text, std::string_view what) {
  Arena arena;
  const double estimate = float4_type()->parse_text(text, {}, arena).as_double();
  if (estimate > 0) return estimate;
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("{} must be positive", what));
}

void apply_properties(Command& command, const ast::RoutineProperties& written,
                      RoutineEntry& routine) {
  if (routine.form == RoutineEntry::Form::kProcedure &&
      (written.volatility || written.is_strict || written.is_leakproof || written.parallel ||
       written.cost || written.rows)) {
    throw invalid_routine("invalid attribute in procedure definition");
  }
  if (written.volatility) {
    using enum Volatility;
    routine.volatility = written.volatility == "immutable" ? kImmutable
                         : written.volatility == "stable"  ? kStable
                                                           : kVolatile;
  }
  routine.is_strict = written.is_strict.value_or(routine.is_strict);
  routine.is_security_definer = written.is_security_definer.value_or(routine.is_security_definer);
  routine.is_leakproof = written.is_leakproof.value_or(routine.is_leakproof);
  if (written.is_leakproof == true && !command.catalog().is_superuser()) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   "only superuser can define a leakproof function");
  }
  if (written.parallel) routine.parallel = parallel_safety(*written.parallel);
  if (written.cost) routine.cost = positive_estimate(*written.cost, "COST");
  if (written.rows) routine.rows = positive_estimate(*written.rows, "ROWS");
  if (written.rows && !routine.returns_set) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "ROWS is not applicable when function does not return a set");
  }
  for (const ast::Set& change : written.settings) {
    change_login_settings(command, change, kNoOid, routine.settings);
  }
}

RoutineEntry::Language language_of(const ast::CreateRoutine& statement) {
  if (!statement.language && !statement.body) throw invalid_routine("no language specified");
  const std::string name = statement.language.value_or("sql");
  if (name == "c" || name == "internal") throw unsupported(fmt::format("LANGUAGE {}", name));
  const RoutineEntry::Language language = require_language(name);
  if (statement.source && statement.body)
    throw invalid_routine("duplicate function body specified");
  if (!statement.source && !statement.body) throw invalid_routine("no function body specified");
  if (statement.body && language != RoutineEntry::Language::kSql) {
    throw invalid_routine("inline SQL function body only valid for language SQL");
  }
  return language;
}

void define_result(Command& command, const ast::CreateRoutine& statement, RoutineEntry& routine) {
  const auto output = std::ranges::find_if(routine.parameters, &RoutineParameter::is_output);
  std::optional<ColumnType> implied;
  if (output != routine.parameters.end()) {
    const bool is_row = routine.output_count() > 1 || statement.is_procedure;
    implied = is_row ? ColumnType{record_type()} : output->type;
  } else if (statement.is_procedure) {
    implied = {void_type()};
  }
  if (!statement.result && !implied)
    throw invalid_routine("function result type must be specified");
  routine.result = statement.result ? resolve_routine_type(command, *statement.result) : *implied;
  routine.returns_set = statement.result && statement.result->is_set;
  if (routine.returns_set) routine.rows = kUsualResultRows;
  if (implied && *implied != routine.result) {
    throw invalid_routine(fmt::format("function result type must be {} because of OUT parameters",
                                      display_name(*implied)));
  }
  check_is_determined(routine.result, routine);
}

void check_pseudo_types(const RoutineEntry& routine) {
  const bool is_sql = routine.language == RoutineEntry::Language::kSql;
  const auto refuse = [&](std::string_view verb, const Type& type) {
    return SqlError(is_sql ? SqlState::kInvalidFunctionDefinition : SqlState::kFeatureNotSupported,
                    fmt::format("{} functions cannot {} type {}", is_sql ? "SQL" : "PL/pgSQL", verb,
                                type.display_name()));
  };
  const auto is_pseudo = [](const Type& type) {
    return (type.category() == TypeCategory::kPseudo || &type == unknown_type()) &&
           !is_polymorphic(type);
  };
  const Type& result = *routine.result.type;
  const bool is_trigger = result.name().ends_with("trigger");
  if (is_pseudo(result) && &result != record_type() && &result != void_type() &&
      (is_sql || !is_trigger)) {
    throw refuse("return", result);
  }
  for (const ColumnType input : routine.input_types()) {
    if (is_pseudo(result) && is_trigger) {
      throw invalid_routine("trigger functions cannot have declared arguments")
          .hint(
              "The arguments of the trigger can be accessed through TG_NARGS and TG_ARGV instead.");
    }
    if (is_pseudo(*input.type) && (is_sql || input.type != record_type())) {
      throw refuse(is_sql ? "have arguments of" : "accept", *input.type);
    }
  }
}

void bind_standard_body(Command& command, const ast::CreateRoutine& statement,
                        RoutineEntry& routine) {
  const auto is_open = [](ColumnType type) { return is_polymorphic(*type.type); };
  if (std::ranges::any_of(routine.input_types(), is_open)) {
    throw invalid_routine(
        "SQL function with unquoted function body cannot have polymorphic arguments");
  }
  const CallTypes types(routine, {});
  ParameterNames names(routine, types);
  std::optional<std::vector<ResultColumn>> columns;
  routine.is_return = statement.is_return;
  routine.queries.emplace();
  for (const ast::StatementPtr& each : *statement.body) {
    const auto* select = each->as<ast::Select>();
    if (select == nullptr) {
      throw unsupported("a statement other than a query in BEGIN ATOMIC")
          .hint("Write the body as a string: AS $$ ... $$.");
    }
    CapturedQuery captured = capture_view_query(*select, command.binding(), &names);
    routine.queries->push_back(std::move(captured.query));
    columns = std::move(captured.columns);
  }
  if (routine.result.type != void_type()) {
    bind_sql_result(routine, types, columns ? &*columns : nullptr, command.binding());
  }
}

// They copy its volatility, so that binding one need not look further.
void update_operators_of(Command& command, const RoutineEntry& routine) {
  for (const ObjectPtr& op : command.latest()->dependents_of(routine.oid, ObjectKind::kOperator)) {
    if (op->as<OperatorEntry>()->volatility == routine.volatility) continue;
    if (command.lock(op->oid, kAttributeLock) == nullptr) continue;
    command.update<OperatorEntry>(
        op->oid, [&](OperatorEntry& entry) { entry.volatility = routine.volatility; });
  }
}

}  // namespace

std::string execute(const ast::CreateRoutine& statement, Command& command) {
  auto routine = std::make_shared<RoutineEntry>();
  if (statement.is_procedure) routine->form = RoutineEntry::Form::kProcedure;
  place_callable(command, *routine, statement.name);
  routine->language = language_of(statement);
  define_parameters(command, statement.parameters, *routine);
  define_result(command, statement, *routine);
  apply_properties(command, statement.properties, *routine);
  check_pseudo_types(*routine);
  take_routine_identity(command, *routine, statement.or_replace);

  routine->source = statement.source.value_or("");
  if (statement.body) bind_standard_body(command, statement, *routine);
  // A body may call its own routine.
  command.catalog().put(routine);
  if (statement.source) command.context().session->check_body(routine);
  update_operators_of(command, *routine);
  return statement.is_procedure ? "CREATE PROCEDURE" : "CREATE FUNCTION";
}

std::string execute(const ast::AlterRoutine& statement, Command& command) {
  const auto& [kind, name, unused] = statement.routine;
  const ObjectPtr object = open_object(command, kind, name, kAttributeLock);
  const RoutinePtr routine = command.update<RoutineEntry>(object->oid, [&](RoutineEntry& entry) {
    if (entry.aggregate) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("\"{}\" is an aggregate function", entry.name));
    }
    apply_properties(command, statement.properties, entry);
  });
  update_operators_of(command, *routine);
  return fmt::format("ALTER {}", keyword_of(kind));
}

}  // namespace sw
