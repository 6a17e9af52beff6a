#include "catalog/entries/routine_entry.h"

#include <algorithm>

#include <fmt/format.h>

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"

namespace sw {

constinit const ObjectClass RoutineEntry::kClass = class_for<RoutineEntry>({
    .kind = ObjectKind::kRoutine,
    .noun = "function",
    .names = NameSpace::kRoutines,
    .privileges = privilege::kExecute,
    .public_privileges = privilege::kExecute,
    .is_overloaded = true,
});

std::string CallableEntry::key_for(std::string_view name, std::span<const ColumnType> inputs) {
  std::string key;
  ByteWriter out(key);
  out.sized(name);
  for (const ColumnType type : inputs) out.fixed(as_declared(type).type->oid());
  return key;
}

std::string CallableEntry::signature() const {
  std::vector<std::string> names;
  for (const ColumnType type : input_types()) names.push_back(display_name(type));
  if (kind == ObjectKind::kOperator && names.size() == 1) names.insert(names.begin(), "NONE");
  return fmt::format("({})", fmt::join(names, ","));
}

void list_fields(Fields& io, RoutineParameter& parameter) {
  io(1, parameter.mode);
  io(2, parameter.name);
  io(3, parameter.type);
  io(4, parameter.default_value);
}

void list_fields(Fields& io, AggregateDefinition::Method& method) {
  io.reference(1, method.transition);
  io(2, method.state);
  io(3, method.initial_state);
  io.reference(4, method.finish);
  io(5, method.finish_takes_arguments);
  io(6, method.finish_modifies);
  io(7, method.state_bytes);
}

void list_fields(Fields& io, AggregateDefinition& aggregate) {
  io(1, aggregate.plain);
  io(2, aggregate.moving);
  io.reference(3, aggregate.inverse_transition);
  io.reference(4, aggregate.combine);
  io.reference(5, aggregate.sort_operator);
}

void RoutineEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, form);
  io(21, language);
  io(22, parameters);
  io(23, result);
  io(24, returns_set);
  io(25, source);
  io(26, queries);
  io(27, is_return);
  io(28, aggregate);
  io(29, volatility);
  io(30, is_strict);
  io(31, is_security_definer);
  io(32, settings);
  io(33, is_leakproof);
  io(34, parallel);
  io(35, cost);
  io(36, rows);
}

// As in PostgreSQL, a body that is a string depends on nothing.
void RoutineEntry::add_dependencies(Dependencies& edges) const {
  const ObjectAddress self{oid};
  depend_on_type(edges, self, result);
  for (const RoutineParameter& parameter : parameters) {
    depend_on_type(edges, self, parameter.type);
    depend_on_expression(edges, self, parameter.default_value);
  }
  if (queries) {
    for (const ViewQuery& query : *queries) depend_on_query(edges, self, query);
  }
  if (!aggregate) return;
  for (const AggregateDefinition::Method* method : {&aggregate->plain, &aggregate->moving}) {
    if (method->transition != kNoOid) depend_on_type(edges, self, method->state);
    depend_on_routine(edges, self, method->transition);
    depend_on_routine(edges, self, method->finish);
  }
  for (const Oid used :
       {aggregate->inverse_transition, aggregate->combine, aggregate->sort_operator}) {
    depend_on_routine(edges, self, used);
  }
}

void RoutineEntry::derive() {
  const auto made = std::make_shared<UserFunction>();
  made->oid = oid;
  made->schema = parent;
  made->name = name;
  made->result = result.type;
  made->declared_result = result;
  made->volatility = volatility;
  made->is_procedure = form == Form::kProcedure;
  if (returns_set) made->kind = Function::Kind::kSetReturning;
  if (form == Form::kAggregate) made->kind = Function::Kind::kAggregate;

  for (const auto& parameter : parameters) {
    if (takes(parameter))
      made->add_parameter(parameter.type, parameter.name, parameter.default_value);
    made->gathers_last |= parameter.mode == RoutineParameter::Mode::kVariadic;
    // A lone output without a name is just the result.
    const bool is_column = !parameter.name.empty() || output_count() > 1 || made->is_procedure;
    if (!parameter.is_output() || !is_column) continue;
    const std::string numbered = fmt::format("column{}", made->output_columns.size() + 1);
    made->output_columns.push_back(
        {parameter.name.empty() ? numbered : parameter.name, parameter.type.type});
    made->declared_outputs.push_back(parameter.type);
  }
  function = made;
}

std::vector<ColumnType> RoutineEntry::input_types() const {
  std::vector<ColumnType> types;
  for (const RoutineParameter& parameter : parameters) {
    if (parameter.is_input()) types.push_back(parameter.type);
  }
  return types;
}

std::string_view RoutineEntry::noun() const {
  if (form == Form::kFunction) return "function";
  return form == Form::kProcedure ? "procedure" : "aggregate";
}

std::size_t RoutineEntry::output_count() const {
  return std::ranges::count_if(parameters, &RoutineParameter::is_output);
}

RoutineEntry::Language require_language(std::string_view name) {
  using enum RoutineEntry::Language;
  for (const RoutineEntry::Language language : {kInternal, kSql, kPlpgsql}) {
    if (language_name(language) == name) return language;
  }
  throw SqlError(SqlState::kUndefinedObject, fmt::format("language \"{}\" does not exist", name));
}

std::string_view language_name(RoutineEntry::Language language) {
  if (language == RoutineEntry::Language::kSql) return "sql";
  return language == RoutineEntry::Language::kPlpgsql ? "plpgsql" : "internal";
}

}  // namespace sw
