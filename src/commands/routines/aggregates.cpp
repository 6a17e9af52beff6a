// CREATE AGGREGATE.
#include <algorithm>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "binder/typing/overloads.h"
#include "binder/typing/polymorphism.h"
#include "commands/routines/definition_items.h"
#include "commands/routines/routine_lookup.h"
#include "commands/routines/routine_signature.h"
#include "commands/statements.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// A polymorphic aggregate needs functions that take any type. They are looked for with a type in
// the place of each polymorphic one, chosen because no function is written for it.
const Type* stand_in_for(const Type* type) {
  if (!is_polymorphic(*type)) return type;
  if (type->name().ends_with("range")) return find_builtin_type("daterange");
  const bool is_array = type->name().ends_with("array") && !type->name().ends_with("nonarray");
  return is_array ? tid_type()->array_type() : tid_type();
}

struct StepFunction {
  Oid oid = kNoOid;
  ColumnType result;
  bool is_strict = false;
};

StepFunction require_step_function(Command& command, const ast::QualifiedName& name,
                                   std::span<const ColumnType> types) {
  std::vector<const Type*> declared;
  std::vector<std::string> names;
  for (const ColumnType type : types) {
    declared.push_back(type.type);
    names.push_back(display_name(type));
  }
  const std::string signature = fmt::format("{}({})", name.name, fmt::join(names, ", "));
  const UserCasts casts(command.catalog());
  const std::vector<const Function*> overloads =
      command.catalog().find_routines(command.resolve(name).schema, name.name);
  std::vector<const Type*> arguments = declared;
  const bool has_exact = std::ranges::count(overloads, declared, &Function::parameters) > 0;
  if (!has_exact) std::ranges::transform(declared, arguments.begin(), stand_in_for);
  const std::vector<const Function*> best = best_overloads(overloads, arguments, casts);
  if (best.size() != 1 || best.front()->kind == Function::Kind::kAggregate) {
    throw SqlError(SqlState::kUndefinedFunction,
                   fmt::format("function {} does not exist", signature));
  }
  const Function& function = *best.front();
  if (function.kind != Function::Kind::kScalar) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("function {} returns a set", signature));
  }

  StepFunction step{function.oid, {function.result}, function.is_strict};
  if (const RoutinePtr routine = command.catalog().snapshot()->find<RoutineEntry>(function.oid)) {
    command.catalog().require_any(*routine, privilege::kExecute);
    step.result = routine->result;
    step.is_strict = routine->is_strict;
  }
  if (has_exact || !is_polymorphic(*function.result)) return step;
  const Type* result =
      &PolymorphicTypes::deduce(function, arguments).value().resolve(*function.result);
  const auto same = std::ranges::find(arguments, result);
  if (same != arguments.end()) {
    step.result = types[same - arguments.begin()];
  } else if (result != stand_in_for(function.result)) {
    step.result = {result};
  }
  return step;
}

char modification_letter(const std::string& word) {
  if (word == "read_only") return 'r';
  if (word == "shareable") return 's';
  if (word == "read_write") return 'w';
  throw SqlError(SqlState::kSyntaxError,
                 "parameter \"finalfunc_modify\" must be READ_ONLY, SHAREABLE, or READ_WRITE");
}

class AggregateBuilder {
 public:
  AggregateBuilder(Command& command, const DefinitionItems& items, const RoutineEntry& routine)
      : command_(command), items_(items), routine_(routine) {}

  // `prefix` is "m" for the items of the moving method. Returns the type of its result.
  ColumnType define_method(const std::string& prefix, AggregateDefinition::Method& method) const {
    const std::optional<ColumnType> state = items_.type(prefix + "stype");
    const std::optional<ast::QualifiedName> transition = items_.name(prefix + "sfunc");
    if (!state || !transition) {
      throw invalid_routine(
          fmt::format("aggregate {}{} must be specified", prefix, state ? "sfunc" : "stype"));
    }
    if (state->type->category() == TypeCategory::kPseudo && !is_polymorphic(*state->type)) {
      throw invalid_routine(
          fmt::format("aggregate transition data type cannot be {}", display_name(*state)));
    }
    check_is_determined(*state, routine_);
    method.state = *state;
    method.initial_state = items_.text(prefix + "initcond");
    if (method.initial_state && !is_polymorphic(*state->type)) {
      state->type->parse_text(*method.initial_state, command_.eval().format,
                              *command_.eval().arena);
    }
    const StepFunction step = require_transition(*transition, *state, routine_.input_types());
    method.transition = step.oid;
    const std::vector<ColumnType> inputs = routine_.input_types();
    if (step.is_strict && !method.initial_state &&
        (inputs.empty() || inputs.front().type->key_family() != state->type->key_family())) {
      throw invalid_routine(
          "must not omit initial value when transition function is strict and transition type is "
          "not compatible with input type");
    }

    method.state_bytes = static_cast<std::int32_t>(
        ast::Option{prefix + "sspace", items_.text(prefix + "sspace").value_or("0")}.as_integer());
    method.finish_takes_arguments = items_.flag(prefix + "finalfunc_extra");
    method.finish_modifies =
        modification_letter(items_.text(prefix + "finalfunc_modify").value_or("read_only"));
    return define_finish(items_.name(prefix + "finalfunc"), method);
  }

  // A function that takes the state and `others`, and gives a state.
  StepFunction require_transition(const ast::QualifiedName& name, ColumnType state,
                                  std::vector<ColumnType> others) const {
    others.insert(others.begin(), state);
    const StepFunction step = require_step_function(command_, name, others);
    if (step.result.type == state.type) return step;
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("return type of transition function {} is not {}", name.name,
                               display_name(state)));
  }

 private:
  ColumnType define_finish(const std::optional<ast::QualifiedName>& name,
                           AggregateDefinition::Method& method) const {
    if (!name) return method.state;
    std::vector<ColumnType> types;
    if (method.finish_takes_arguments) types = routine_.input_types();
    types.insert(types.begin(), method.state);
    const StepFunction step = require_step_function(command_, *name, types);
    if (step.is_strict && method.finish_takes_arguments) {
      throw invalid_routine("final function with extra arguments must not be declared STRICT");
    }
    method.finish = step.oid;
    return step.result;
  }

  Command& command_;
  const DefinitionItems& items_;
  const RoutineEntry& routine_;
};

void define_aggregate_inputs(Command& command, const ast::CreateAggregate& statement,
                             const DefinitionItems& items, RoutineEntry& routine) {
  const std::optional<std::string> base = items.text("basetype");
  if (statement.parameters.has_value() == base.has_value()) {
    throw invalid_routine(base ? "basetype is redundant with aggregate input type specification"
                               : "aggregate input type must be specified");
  }
  if (statement.parameters) {
    define_parameters(command, *statement.parameters, routine);
  } else if (!absl::EqualsIgnoreCase(*base, "any")) {
    routine.parameters.push_back({.type = items.type("basetype").value()});
  }
  if (routine.output_count() > 0) {
    throw SqlError(SqlState::kFeatureNotSupported, "aggregates cannot have output arguments");
  }
}

Oid require_sort_operator(Command& command, const ast::QualifiedName& name,
                          const RoutineEntry& routine) {
  std::vector<ColumnType> operands = routine.input_types();
  if (operands.size() != 1) {
    throw invalid_routine("sort operator can only be specified for single-argument aggregates");
  }
  operands.push_back(operands.front());
  return require_step_function(command, name, operands).oid;
}

}  // namespace

std::string execute(const ast::CreateAggregate& statement, Command& command) {
  const DefinitionItems items(command, statement.items, "aggregate",
                              {"basetype",
                               "sfunc",
                               "stype",
                               "sspace",
                               "initcond",
                               "finalfunc",
                               "finalfunc_extra",
                               "finalfunc_modify",
                               "combinefunc",
                               "serialfunc",
                               "deserialfunc",
                               "msfunc",
                               "minvfunc",
                               "mstype",
                               "msspace",
                               "minitcond",
                               "mfinalfunc",
                               "mfinalfunc_extra",
                               "mfinalfunc_modify",
                               "sortop",
                               "parallel"});
  auto routine = std::make_shared<RoutineEntry>();
  routine->form = RoutineEntry::Form::kAggregate;
  routine->language = RoutineEntry::Language::kInternal;
  routine->volatility = Volatility::kImmutable;
  routine->cost = 1;
  routine->parallel = parallel_safety(items.text("parallel").value_or("unsafe"));
  place_callable(command, *routine, statement.name);
  define_aggregate_inputs(command, statement, items, *routine);
  if (items.text("serialfunc") || items.text("deserialfunc")) {
    throw invalid_routine(
        "serialization functions may be specified only when the aggregate transition data type is "
        "internal");
  }

  const AggregateBuilder builder(command, items, *routine);
  AggregateDefinition aggregate;
  routine->result = builder.define_method("", aggregate.plain);
  check_is_determined(routine->result, *routine);
  const ColumnType state = aggregate.plain.state;
  if (const auto combine = items.name("combinefunc")) {
    aggregate.combine = builder.require_transition(*combine, state, {state}).oid;
  }
  if (items.text("mstype") || items.text("msfunc") || items.text("minvfunc")) {
    if (builder.define_method("m", aggregate.moving) != routine->result) {
      throw invalid_routine("the moving and the plain implementation return different types");
    }
    const std::optional<ast::QualifiedName> inverse = items.name("minvfunc");
    if (!inverse)
      throw invalid_routine("aggregate minvfunc must be specified when mstype is specified");
    aggregate.inverse_transition =
        builder.require_transition(*inverse, aggregate.moving.state, routine->input_types()).oid;
  }
  if (const auto order = items.name("sortop")) {
    aggregate.sort_operator = require_sort_operator(command, *order, *routine);
  }
  routine->aggregate = std::move(aggregate);
  take_routine_identity(command, *routine, statement.or_replace);
  command.catalog().put(routine);
  return "CREATE AGGREGATE";
}

}  // namespace sw
