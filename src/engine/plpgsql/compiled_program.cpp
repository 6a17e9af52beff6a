#include "engine/plpgsql/compiled_program.h"

#include "catalog/row_types.h"
#include "catalog/trigger_call.h"
#include "engine/plpgsql/interpreter.h"
#include "engine/session_state.h"
#include "expr/cast.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {
namespace {

// In the order of TriggerVariable.
constexpr std::pair<std::string_view, std::string_view> kTriggerVariables[] = {
    {"new", "record"},           {"old", "record"},      {"tg_name", "name"},
    {"tg_when", "text"},         {"tg_level", "text"},   {"tg_op", "text"},
    {"tg_relid", "oid"},         {"tg_relname", "name"}, {"tg_table_name", "name"},
    {"tg_table_schema", "name"}, {"tg_nargs", "int4"},   {"tg_argv", "_text"},
};

NameConflict configured_name_conflict(const SessionSettings& settings) {
  const std::optional<std::string> setting = settings.show("plpgsql.variable_conflict");
  if (setting == "use_variable") return NameConflict::kUseVariable;
  return setting == "use_column" ? NameConflict::kUseColumn : NameConflict::kError;
}

}  // namespace

CompiledProgram::CompiledProgram(SessionState& session, RoutinePtr routine, CallTypes types,
                                 const TriggerCall* trigger)
    : session_(session),
      routine_(std::move(routine)),
      call_types_(std::move(types)),
      eval_(session.eval_context()),
      title_(session.names.object_name(type_oid::kRegprocedure, routine_->oid)),
      version_(session.catalog.latest()->version()) {
  if (title_.empty()) title_ = routine_->name;
  try {
    reads_ = session.catalog.record_reads([&] { compile(trigger); });
  } catch (SqlError& error) {
    const std::string_view source = routine_->source;
    const std::string_view before = source.substr(0, std::max(error.diagnostic().offset, 0));
    error.within(source).context(fmt::format("compilation of PL/pgSQL function \"{}\" near line {}",
                                             routine_->name, std::ranges::count(before, '\n') + 1));
    throw;
  }
}

void CompiledProgram::compile(const TriggerCall* trigger) {
  program_ = parse_program(routine_->source, give_variables(trigger));
  name_conflict_ = program_.name_conflict.value_or(configured_name_conflict(session_.settings));
  bound_.resize(program_.sql_count);
  while (types_.size() < program_.variables.size()) {
    types_.push_back(resolve(program_.variables[types_.size()]));
  }
  for (VariableId id = 0; id < types_.size(); ++id) {
    is_record_.push_back(types_[id].type == record_type() ? 1 : 0);
    if (is_record(id)) records_.push_back(id);
  }
  for (const VariableId cursor : program_.cursors) {
    if (types_[cursor].type->oid() == type_oid::kRefcursor) continue;
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("variable \"{}\" must be of type cursor or refcursor",
                               program_.variables[cursor].name));
  }

  if (is_composite(*call_types_.result.type)) {
    result_shape_ = shape_of(*call_types_.result.type);
  } else if (!call_types_.outputs.empty()) {
    RecordShape shape{record_type()};
    for (const auto& [name, type] : call_types_.outputs) shape.fields.push_back({name, type});
    result_shape_ = std::make_shared<const RecordShape>(std::move(shape));
  }
}

Surroundings CompiledProgram::give_variables(const TriggerCall* trigger) {
  Surroundings given{.routine_name = routine_->name, .returns_set = routine_->returns_set};
  const auto give = [&](std::vector<std::string> names, ColumnType type) {
    given.variables.push_back(
        {std::move(names), has_fields(*type.type) || is_polymorphic(*type.type)});
    types_.push_back(type);
  };
  for (const RoutineParameter& parameter : routine_->parameters) {
    std::vector names{fmt::format("${}", types_.size() + 1)};
    if (!parameter.name.empty()) names.push_back(parameter.name);
    const auto has_name = [&](const auto& other) { return other.names.back() == parameter.name; };
    if (std::ranges::any_of(given.variables, has_name)) {
      throw SqlError(SqlState::kInvalidFunctionDefinition,
                     fmt::format("parameter name \"{}\" used more than once", parameter.name));
    }
    if (parameter.is_output()) outputs_.push_back(static_cast<VariableId>(types_.size()));
    give(std::move(names), call_types_.parameters[types_.size()]);
  }

  const Type& result = *routine_->result.type;
  using enum Surroundings::Result;
  given.result = routine_->function->is_procedure ? kProcedure
                 : !outputs_.empty()              ? kOutputs
                 : &result == void_type()         ? kVoid
                                                  : kValue;
  if (is_polymorphic(result)) give({"$0"}, call_types_.result);
  if (result.name() == "event_trigger") given.result = kVoid;
  if (result.oid() != type_oid::kTrigger) return given;

  for (const auto& [name, type] : kTriggerVariables)
    give({std::string(name)}, {find_builtin_type(type)});
  if (trigger == nullptr) return given;
  // Statements are bound for the names of its transition tables.
  session_.catalog.latest()->find(trigger->trigger);
  row_shape_ = std::make_shared<const RecordShape>(RecordShape{
      row_type_of(session_.catalog, *trigger->relation), attributes_of(*trigger->relation)});
  session_.catalog.latest()->find(trigger->relation->oid);
  table_schema_ = session_.catalog.latest()->schema_name_of(*trigger->relation);
  return given;
}

ColumnType CompiledProgram::resolve(const Variable& variable) {
  using enum DeclaredType::Kind;
  const DeclaredType& declared = variable.type;
  if (declared.kind == kOfVariable) return types_[declared.variable];
  const ast::QualifiedName& name = declared.name.name;
  if (declared.kind == kNamed) {
    const ColumnType type = bind_type_name(declared.name, session_.bind_context());
    if (type.type->category() != TypeCategory::kPseudo || type.type == record_type()) return type;
    throw SqlError(SqlState::kFeatureNotSupported, fmt::format("variable \"{}\" has pseudo-type {}",
                                                               variable.name, display_name(type)))
        .at(name.offset);
  }

  const RelationPtr table = session_.catalog.require_relation({name.schema, name.name, name.offset},
                                                              LockMode::kAccessShare);
  if (declared.kind == kOfRow) {
    if (const Type* row = row_type_of(session_.catalog, *table)) return {row};
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("relation \"{}\" does not have a composite type", table->name));
  }
  if (const std::optional<ColumnNo> column = table->find_column(declared.column)) {
    return table->columns[*column].type;
  }
  throw SqlError(
      SqlState::kUndefinedColumn,
      fmt::format(R"(column "{}" of relation "{}" does not exist)", declared.column, table->name))
      .at(name.offset);
}

void CompiledProgram::forget_if_catalog_changed() {
  const std::uint64_t version = session_.catalog.latest()->version();
  if (std::exchange(cached_version_, version) == version) return;
  conversions_.clear();
  shapes_.clear();
}

ShapePtr CompiledProgram::shape_of(const Type& type) {
  forget_if_catalog_changed();
  ShapePtr& shape = shapes_[&type];
  if (shape == nullptr) {
    shape = std::make_shared<const RecordShape>(
        RecordShape{&type, attributes_of(session_.catalog, type)});
  }
  return shape;
}

ExprPtr CompiledProgram::bind_conversion(const ExprPtr& value, ColumnType to) {
  if (ExprPtr cast = cast_for_assignment(value, to, session_.bind_context())) return cast;
  return make_cast(make_expr(CastNode{CastNode::Method::kText}, {to.type}, {value}), to, false);
}

std::shared_ptr<const CompiledExpr> CompiledProgram::conversion(ColumnType from, ColumnType to) {
  forget_if_catalog_changed();
  auto& known =
      conversions_[{{from.type, from.modifier, from.domain}, {to.type, to.modifier, to.domain}}];
  if (known == nullptr)
    known = std::make_shared<const CompiledExpr>(bind_conversion(make_column(from, 0), to));
  return known;
}

Value CompiledProgram::run(const Invocation& invocation) {
  std::unique_ptr<VariableStore> store = std::move(spare_store_);
  if (store == nullptr) store = std::make_unique<VariableStore>();
  store->values.reset(types_.size());
  store->records.resize(types_.size());
  const Value result = Interpreter(*this, *store, invocation).run();

  store->values.trim();
  for (const VariableId record : records_) store->records[record].fields.trim();
  store->scratch.reset();
  spare_store_ = std::move(store);
  return result;
}

}  // namespace sw::plpgsql
