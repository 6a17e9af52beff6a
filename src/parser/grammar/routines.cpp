// Functions and procedures: their definitions, their signatures, DO and CALL.
#include "parser/grammar/routines.h"

namespace sw::grammar {
namespace {

using ParameterMode = ast::RoutineParameter::Mode;

std::optional<ParameterMode> optional_parameter_mode(Parser& p) {
  using enum ParameterMode;
  return p.accept_choice<ParameterMode>(
      {{"in out", kInOut}, {"in", kIn}, {"out", kOut}, {"inout", kInOut}, {"variadic", kVariadic}});
}

// A parameter's name is optional, and is known by the word that follows it.
bool at_parameter_name(const Parser& p) {
  if (!at_type_or_function_name(p) || p.at("double precision")) return false;
  return p.peek(1).category != Keyword::Category::kReserved || p.at_any("in variadic", 1);
}

ast::RoutineParameter parameter_with_default(Parser& p) {
  ast::RoutineParameter parameter = routine_parameter(p);
  if (p.accept_any("default =")) parameter.default_value = expression(p);
  return parameter;
}

std::vector<ast::RoutineParameter> routine_parameters(Parser& p,
                                                      ast::RoutineParameter (*parameter)(Parser&)) {
  if (p.accept("( )")) return {};
  return parenthesized_list_of(p, parameter);
}

ast::RoutineParameter result_column(Parser& p) {
  if (!at_type_or_function_name(p)) p.fail();
  return {.mode = ParameterMode::kTable, .name = label(p), .type = routine_type(p)};
}

void returns_clause(Parser& p, ast::CreateRoutine& routine) {
  if (p.at("returns null") || !p.accept("returns")) return;
  if (!p.accept("table")) {
    routine.result = routine_type(p);
    return;
  }
  for (const ast::RoutineParameter& parameter : routine.parameters) {
    if (parameter.mode != ParameterMode::kOut && parameter.mode != ParameterMode::kInOut) continue;
    throw mistake("OUT and INOUT arguments aren't allowed in TABLE functions");
  }
  const std::vector<ast::RoutineParameter> columns = parenthesized_list_of(p, result_column);
  routine.parameters.insert(routine.parameters.end(), columns.begin(), columns.end());
  routine.result =
      columns.size() == 1 ? columns.front().type : ast::RoutineType{built_in_type("record")};
  routine.result->is_set = true;
}

template <typename Value>
void set_once(Parser& p, int offset, std::optional<Value>& option,
              std::type_identity_t<Value> value) {
  if (option) p.reject(mistake("conflicting or redundant options", offset));
  option = std::move(value);
}

bool accept_routine_property(Parser& p, ast::RoutineProperties& properties) {
  const int offset = p.offset();
  if (p.at_any("set reset")) {
    properties.settings.push_back(login_setting(p));
  } else if (p.accept("cost")) {
    set_once(p, offset, properties.cost, signed_number(p));
  } else if (p.accept("rows")) {
    set_once(p, offset, properties.rows, signed_number(p));
  } else if (p.accept("support")) {
    p.refuse("a support function", offset);
    object_name(p);
  } else if (p.accept("parallel")) {
    set_once(p, offset, properties.parallel, name(p));
  } else if (p.accept("security") || p.accept("external security")) {
    set_once(p, offset, properties.is_security_definer,
             p.expect_choice<bool>({{"definer", true}, {"invoker", false}}));
  } else if (p.at_any("immutable stable volatile")) {
    set_once(p, offset, properties.volatility, label(p));
  } else if (const auto is_leakproof =
                 p.accept_choice<bool>({{"leakproof", true}, {"not leakproof", false}})) {
    set_once(p, offset, properties.is_leakproof, *is_leakproof);
  } else if (const auto is_strict = p.accept_choice<bool>({{"strict", true},
                                                           {"returns null on null input", true},
                                                           {"called on null input", false}})) {
    set_once(p, offset, properties.is_strict, *is_strict);
  } else {
    return false;
  }
  return true;
}

void transformed_type(Parser& p) {
  p.expect("for type");
  type_name(p);
}

bool accept_routine_option(Parser& p, ast::CreateRoutine& routine) {
  const int offset = p.offset();
  if (p.accept("as")) {
    set_once(p, offset, routine.source, string_constant(p));
    if (p.accept(",")) {
      p.refuse("a function in a shared library", offset);
      string_constant(p);
    }
  } else if (p.accept("language")) {
    set_once(p, offset, routine.language, word_or_string(p));
  } else if (p.accept("transform")) {
    p.refuse("TRANSFORM", offset);
    each_of(p, transformed_type);
  } else if (p.accept("window")) {
    p.refuse("defining a window function", offset);
  } else {
    return accept_routine_property(p, routine.properties);
  }
  return true;
}

// What follows RETURN.
ast::StatementPtr returned_value(Parser& p) {
  const int offset = p.offset();
  ast::SelectCore core{.targets = {{.expr = expression(p), .offset = offset}}};
  return shared({ast::Select{.body = std::move(core)}});
}

void standard_body(Parser& p, ast::CreateRoutine& routine) {
  routine.is_return = p.accept("return");
  if (routine.is_return) routine.body = std::vector{returned_value(p)};
  if (routine.is_return || !p.accept("begin atomic")) return;
  routine.body.emplace();
  while (!p.accept("end")) {
    const Subtree subtree(p);
    if (p.at("begin")) p.fail();
    p.begin_statement();
    if (!p.at(";")) {
      routine.body->push_back(p.accept("return") ? returned_value(p) : shared(statement(p)));
    }
    p.expect(";");
  }
}

}  // namespace

ast::RoutineParameter routine_parameter(Parser& p) {
  std::optional<ParameterMode> mode = optional_parameter_mode(p);
  std::string parameter_name;
  if (at_parameter_name(p)) {
    parameter_name = label(p);
    if (!mode) mode = optional_parameter_mode(p);
  }
  return {mode.value_or(ParameterMode::kUnstated), std::move(parameter_name), routine_type(p)};
}

ast::QualifiedName with_signature(ast::QualifiedName name,
                                  std::vector<ast::RoutineParameter> parameters) {
  name.signature = std::make_shared<const ast::Signature>(ast::Signature{std::move(parameters)});
  return name;
}

ast::QualifiedName routine_signature(Parser& p) {
  // Such a keyword names a routine only where no parameters follow.
  if (at_name(p) && !at_type_or_function_name(p) && !p.at_any(". [", 1)) return simple_name(p);
  ast::QualifiedName routine = function_name(p);
  if (!p.at("(")) return routine;
  return with_signature(std::move(routine), routine_parameters(p, routine_parameter));
}

ast::CreateRoutine create_routine(Parser& p, bool is_procedure, bool or_replace) {
  ast::CreateRoutine routine{.is_procedure = is_procedure,
                             .or_replace = or_replace,
                             .name = function_name(p),
                             .parameters = routine_parameters(p, parameter_with_default)};
  if (!is_procedure) returns_clause(p, routine);
  while (accept_routine_option(p, routine)) {
  }
  standard_body(p, routine);
  return routine;
}

ast::Statement alter_routine(Parser& p, ast::ObjectKind kind) {
  ast::AlterRoutine change{{kind, routine_signature(p)}};
  // With anything but a name after it, SET SCHEMA is a setting.
  if (!p.at("set") || (p.at("set schema") && at_name(p, 2))) {
    if (auto moved = optional_general_alteration(p, change.routine)) return std::move(*moved);
  }
  if (accept_extension_dependency(p)) return {};
  if (!accept_routine_property(p, change.properties)) p.fail();
  while (accept_routine_property(p, change.properties)) {
  }
  // The standard's word for what always holds.
  p.accept("restrict");
  return {std::move(change)};
}

ast::Do do_block(Parser& p) {
  std::optional<std::string> source;
  std::optional<std::string> language;
  do {
    const int offset = p.offset();
    if (p.accept("language")) {
      set_once(p, offset, language, word_or_string(p));
    } else {
      set_once(p, offset, source, string_constant(p));
    }
  } while (!p.at_statement_end());
  if (!source) p.reject(mistake("no inline code specified"));
  return {source.value_or(""), std::move(language)};
}

ast::CallProcedure call(Parser& p) { return {call_by_name(p)}; }

}  // namespace sw::grammar
