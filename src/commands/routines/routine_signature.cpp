#include "commands/routines/routine_signature.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "commands/routines/routine_lookup.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr std::size_t kMaxRoutineInputs = 100;

RoutineParameter::Mode stored_mode(ast::RoutineParameter::Mode mode) {
  using enum RoutineParameter::Mode;
  // In the order of the written ones.
  constexpr RoutineParameter::Mode kModes[] = {kIn, kIn, kOut, kInOut, kVariadic, kTable};
  return kModes[static_cast<int>(mode)];
}

// `earlier` are those before it.
void check_parameter_order(const RoutineParameter& parameter, const RoutineEntry& earlier) {
  for (const RoutineParameter& other : earlier.parameters) {
    // An input and an output that is no input are never in view together.
    const bool may_share_name =
        parameter.is_input() != other.is_input() && parameter.is_output() != other.is_output();
    if (!parameter.name.empty() && parameter.name == other.name && !may_share_name) {
      throw invalid_routine(fmt::format("parameter name \"{}\" used more than once", other.name));
    }
    if (!earlier.takes(parameter)) continue;
    if (other.mode == RoutineParameter::Mode::kVariadic) {
      throw invalid_routine(fmt::format("VARIADIC parameter must be the last {}parameter",
                                        parameter.is_input() ? "input " : ""));
    }
    if (other.default_value == nullptr || parameter.default_value != nullptr) continue;
    throw invalid_routine(
        parameter.is_input()
            ? "input parameters after one with a default value must also have defaults"
            : "procedure OUT parameters cannot appear after one with a default value");
  }
}

bool is_compatible_kind(const Type& type) { return type.name().starts_with("anycompatible"); }
bool is_range_kind(const Type& type) { return type.name().ends_with("range"); }

void check_replacement(const RoutineEntry& old, const RoutineEntry& routine) {
  if (old.form != routine.form) {
    throw SqlError(SqlState::kWrongObjectType, "cannot change routine kind")
        .detail(fmt::format("\"{}\" is {} {}.", old.name, old.aggregate ? "an" : "a", old.noun()));
  }
  const auto refuse = [&](std::string message) {
    return invalid_routine(std::move(message))
        .hint(fmt::format("Use DROP {} {}{} first.", absl::AsciiStrToUpper(std::string(old.noun())),
                          old.name, old.signature()));
  };
  const UserFunction& before = *old.function;
  const UserFunction& after = *routine.function;
  if (old.result != routine.result || old.returns_set != routine.returns_set) {
    throw refuse(before.is_procedure ? "cannot change whether a procedure has output parameters"
                                     : "cannot change return type of existing function");
  }
  const auto name = &Function::OutputColumn::name;
  if (old.result.type == record_type() &&
      (before.declared_outputs != after.declared_outputs || before.parameters != after.parameters ||
       !std::ranges::equal(before.output_columns, after.output_columns, {}, name, name))) {
    throw refuse("cannot change return type of existing function")
        .detail("Row type defined by OUT parameters is different.");
  }
  for (std::size_t i = 0; i < before.parameters.size(); ++i) {
    const std::string& old_name = before.parameter_names[i];
    if (!old_name.empty() && old_name != after.parameter_names[i]) {
      throw refuse(fmt::format("cannot change name of input parameter \"{}\"", old_name));
    }
    if (before.default_values[i] != nullptr && after.default_values[i] == nullptr) {
      throw refuse("cannot remove parameter defaults from existing function");
    }
  }
}

}  // namespace

SqlError invalid_routine(std::string message) {
  return {SqlState::kInvalidFunctionDefinition, std::move(message)};
}

char parallel_safety(const std::string& word) {
  if (word == "safe" || word == "restricted" || word == "unsafe") return word.front();
  throw SqlError(SqlState::kSyntaxError,
                 "parameter \"parallel\" must be SAFE, RESTRICTED, or UNSAFE");
}

void define_parameters(Command& command, std::span<const ast::RoutineParameter> written,
                       RoutineEntry& routine) {
  for (const ast::RoutineParameter& syntax : written) {
    RoutineParameter parameter{stored_mode(syntax.mode), syntax.name,
                               resolve_routine_type(command, syntax.type)};
    if (syntax.type.is_set) {
      throw invalid_routine(fmt::format("{}s cannot accept set arguments", routine.noun()));
    }
    const Type& type = *parameter.type.type;
    if (parameter.mode == RoutineParameter::Mode::kVariadic && !type.is_array() &&
        type.oid() != type_oid::kAnyArray && type.oid() != type_oid::kAnyCompatibleArray &&
        type.oid() != type_oid::kAny) {
      throw invalid_routine("VARIADIC parameter must be an array");
    }
    if (syntax.default_value != nullptr) {
      if (!parameter.is_input())
        throw invalid_routine("only input parameters can have default values");
      parameter.default_value =
          bind_parameter_default(*syntax.default_value, parameter.type, command.binding());
    }
    check_parameter_order(parameter, routine);
    routine.parameters.push_back(std::move(parameter));
    if (routine.parameters.size() - routine.output_count() > kMaxRoutineInputs ||
        routine.parameters.size() > kMaxColumns) {
      throw SqlError(
          SqlState::kTooManyArguments,
          fmt::format("functions cannot have more than {} arguments", kMaxRoutineInputs));
    }
  }
  for (const RoutineParameter& parameter : routine.parameters) {
    if (parameter.is_output()) check_is_determined(parameter.type, routine);
  }
}

void check_is_determined(ColumnType type, const RoutineEntry& routine) {
  const Type& open = *type.type;
  const auto decides = [&](ColumnType input) {
    return is_polymorphic(*input.type) &&
           is_compatible_kind(*input.type) == is_compatible_kind(open) &&
           (is_range_kind(*input.type) || !is_range_kind(open));
  };
  if (!is_polymorphic(open) || std::ranges::any_of(routine.input_types(), decides)) return;
  throw invalid_routine("cannot determine result data type")
      .detail(fmt::format("A result of type {} requires an input that decides what it stands for.",
                          open.name()));
}

void take_routine_identity(Command& command, RoutineEntry& routine, bool or_replace) {
  const RoutinePtr old = entry_cast<RoutineEntry>(claim_signature(command, routine));
  routine.oid = old == nullptr ? command.allocate_oid() : old->oid;
  routine.derive();
  if (old == nullptr) return;
  if (!or_replace) {
    throw SqlError(
        SqlState::kDuplicateFunction,
        fmt::format("function \"{}\" already exists with same argument types", old->name));
  }
  command.require_ownership(*old);
  check_replacement(*old, routine);
  routine.owner = old->owner;
  routine.acl = old->acl;
  routine.comment = old->comment;
}

}  // namespace sw
