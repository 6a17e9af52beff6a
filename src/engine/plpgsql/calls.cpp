// The two ends of a call: its arguments, and its result.
#include <algorithm>

#include "catalog/trigger_call.h"
#include "engine/plpgsql/interpreter.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {
namespace {

// Throws 42804 unless the two have the same types, field for field.
void check_same_fields(const RecordShape& given, const RecordShape& expected,
                       std::string_view problem) {
  const auto mismatch = [&](std::string detail) {
    return SqlError(SqlState::kDatatypeMismatch, std::string(problem)).detail(std::move(detail));
  };
  for (std::size_t i = 0; i < std::min(given.fields.size(), expected.fields.size()); ++i) {
    if (given.fields[i].type.type == expected.fields[i].type.type) continue;
    throw mismatch(fmt::format("Returned type {} does not match expected type {} in column {}.",
                               display_name(given.fields[i].type),
                               display_name(expected.fields[i].type), i + 1));
  }
  if (given.fields.size() == expected.fields.size()) return;
  throw mismatch(
      fmt::format("Number of returned columns ({}) does not match expected column count ({}).",
                  given.fields.size(), expected.fields.size()));
}

SqlError returned_no_row() {
  return {SqlState::kDatatypeMismatch,
          "cannot return non-composite value from function returning composite type"};
}

}  // namespace

Interpreter::Interpreter(CompiledProgram& code, VariableStore& store, const Invocation& invocation)
    : code_(code),
      program_(code.program_),
      session_(code.session_),
      store_(store),
      invocation_(invocation),
      trigger_(code.row_shape_ == nullptr ? nullptr : invocation.context.trigger),
      inner_(session_, *code.routine_, invocation.context),
      context_(code.eval_) {
  context_.arena = &store.scratch;
  context_.snapshot = inner_.snapshot();
}

Value Interpreter::run() {
  const auto describe_call = [this] { return describe(); };
  return session_.routines.call_stack().under(describe_call, [&] {
    session_.interrupt.check();
    doing_ = "while storing call arguments into local variables";
    if (trigger_ != nullptr) take_trigger(*trigger_);
    take_arguments();
    set_found(false);
    line_ = program_.main.line;
    if (run(std::get<Block>(program_.main.node)) == Flow::kReturn) return result_;

    line_ = 0;
    doing_ = {};
    is_at_statement_ = false;
    if (!code_.outputs_.empty() || code_.routine_->returns_set ||
        code_.call_types_.result.type == void_type()) {
      run(Return());
      return result_;
    }
    throw SqlError(sql_state("2F005"), fmt::format("control reached end of {} without RETURN",
                                                   trigger_ ? "trigger procedure" : "function"));
  });
}

std::string Interpreter::describe() const {
  return fmt::format("PL/pgSQL function {}{}{}{}", code_.title_,
                     line_ > 0 ? fmt::format(" line {}", line_) : "",
                     is_at_statement_ ? " at "
                     : doing_.empty() ? ""
                                      : " ",
                     doing_);
}

void Interpreter::take_arguments() {
  const RoutineEntry& routine = *code_.routine_;
  std::size_t next = 0;
  for (VariableId id = 0; id < routine.parameters.size(); ++id) {
    const RoutineParameter& parameter = routine.parameters[id];
    const Value given = routine.takes(parameter) ? invocation_.arguments[next++] : Value();
    const Value value = parameter.is_input() ? given : Value();
    if (code_.is_record(id)) {
      assign_variable(id, {value, code_.types_[id]});
    } else {
      store_.values.borrow(id, value);
    }
  }
}

void Interpreter::take_trigger(const TriggerCall& trigger) {
  const CompositeAttributes& columns = code_.row_shape_->fields;
  for (const auto& [variable, row] :
       {std::pair(kNew, trigger.new_row), std::pair(kOld, trigger.old_row)}) {
    RecordVariable& record = store_.records[variable];
    record.reshape(code_.row_shape_);
    record.is_null = row.empty();
    for (std::size_t i = 0; i < columns.size() && !row.empty(); ++i) {
      record.fields.borrow(i, row[columns[i].number]);
    }
  }

  constexpr std::string_view kTimings[] = {"BEFORE", "AFTER", "INSTEAD OF"};
  constexpr std::string_view kOperations[] = {"INSERT", "UPDATE", "DELETE", "TRUNCATE"};
  const auto set_text = [&](VariableId id, std::string_view text) {
    store_.values.borrow(id, Value::from_bytes(text));
  };
  set_text(kTriggerName, trigger.name);
  set_text(kTriggerWhen, kTimings[static_cast<int>(trigger.timing)]);
  set_text(kTriggerLevel, trigger.is_for_each_row ? "ROW" : "STATEMENT");
  set_text(kTriggerOperation, kOperations[static_cast<int>(trigger.operation)]);
  set_text(kTriggerRelationName, trigger.relation->name);
  set_text(kTriggerTableName, trigger.relation->name);
  set_text(kTriggerTableSchema, code_.table_schema_);
  store_.values.borrow(kTriggerRelationOid, Value::from_int(trigger.relation->oid));
  store_.values.borrow(kTriggerArgumentCount, Value::from_int(std::ssize(trigger.arguments)));
  if (trigger.arguments.empty()) return;

  const std::span<Value> arguments = store_.scratch.allocate_array<Value>(trigger.arguments.size());
  std::ranges::transform(trigger.arguments, arguments.begin(),
                         [](const std::string& text) { return Value::from_bytes(text); });
  const ArrayDimension from_zero{.length = static_cast<std::int32_t>(arguments.size()), .lower = 0};
  store_.values.set(kTriggerArguments, make_array(arguments, {&from_zero, 1}, store_.scratch));
}

Value Interpreter::result_of_outputs() {
  if (code_.call_types_.outputs.empty()) return convert_result(read(code_.outputs_.front()));
  const std::span<Value> values = store_.scratch.allocate_array<Value>(code_.outputs_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = convert(read(code_.outputs_[i]), code_.result_shape_->fields[i].type);
  }
  return code_.result_shape_->pack(values, store_.scratch);
}

Value Interpreter::convert_result(Typed value) {
  const ColumnType type = code_.call_types_.result;
  if (has_fields(*type.type) && !value.value.is_null() && value.type.type != type.type) {
    if (!has_fields(*value.type.type)) throw returned_no_row();
    if (is_composite(*type.type)) {
      check_same_fields(*split(value).first, *code_.shape_of(*type.type),
                        "returned record type does not match expected record type");
    }
  }
  return convert(value, type);
}

Value Interpreter::result_for_trigger(const Return& statement) {
  const std::span<Value> returned = trigger_->returned;
  const RecordShape& row = *code_.row_shape_;
  Arena& arena = *invocation_.context.arena;
  const RecordVariable* record =
      statement.variable ? &store_.records[*statement.variable] : nullptr;
  if (record != nullptr && record->shape == code_.row_shape_) {
    if (record->is_null) return {};
    std::ranges::fill(returned, Value());
    for (std::size_t i = 0; i < row.fields.size() && !returned.empty(); ++i) {
      returned[row.fields[i].number] =
          record->fields.owns(i) ? record->fields[i].copy_to(arena) : record->fields[i];
    }
    return Value::from_bool(true);
  }

  const Typed value = evaluate(*statement.value);
  if (value.value.is_null()) return {};
  if (!has_fields(*value.type.type)) throw returned_no_row();
  if (returned.empty()) return Value::from_bool(true);
  const auto [shape, fields] = split(value);
  check_same_fields(*shape, row,
                    "returned row structure does not match the structure of the triggering table");
  const Row converted = convert_row(fields, *shape, row);
  std::ranges::fill(returned, Value());
  for (std::size_t i = 0; i < converted.size(); ++i)
    returned[row.fields[i].number] = converted[i].copy_to(arena);
  return Value::from_bool(true);
}

Interpreter::Flow Interpreter::run(const Return& statement) {
  if (trigger_ != nullptr) {
    result_ = result_for_trigger(statement);
    return Flow::kReturn;
  }
  if (code_.routine_->returns_set && !statement.is_next) return Flow::kReturn;

  const ColumnType& type = code_.call_types_.result;
  Value value = Value::from_int(0);
  if (statement.value) {
    value = has_fields(*type.type) ? convert_result(evaluate(*statement.value))
                                   : evaluate_as(*statement.value, type);
  } else if (!code_.outputs_.empty()) {
    value = result_of_outputs();
  }
  if (statement.is_next) {
    invocation_.rows->add_row({&value, 1});
    return Flow::kNext;
  }
  result_ = value.copy_to(*invocation_.context.arena);
  return Flow::kReturn;
}

Interpreter::Flow Interpreter::run(const ReturnQuery& statement) {
  const ColumnType type = code_.call_types_.result;
  with_statements(statement.query, [&](const Ready& ready) {
    const ShapePtr given = shape_of_rows(ready.bound->statement->result_columns(session_));
    if (given == nullptr)
      throw SqlError(SqlState::kSyntaxError, "the query of RETURN QUERY does not return tuples");
    // A function that returns records of no fixed shape takes that of its query.
    const RecordShape scalar{.fields = {{.type = type}}};
    const RecordShape& wanted = code_.result_shape_      ? *code_.result_shape_
                                : has_fields(*type.type) ? *given
                                                         : scalar;
    check_same_fields(*given, wanted, "structure of query does not match function result type");

    // The parameters are in the scratch arena, which each row would otherwise add to.
    Arena held = std::exchange(store_.scratch, Arena());
    const ScopeExit give_back([&] { store_.scratch = std::move(held); });
    SinkOf results([&](Row row) {
      store_.scratch.reset();
      const Row fields = convert_row(row, *given, wanted);
      const Value value =
          wanted.type == nullptr
              ? fields.front()
              : convert({wanted.pack(fields, store_.scratch), without_domain(type)}, type);
      invocation_.rows->add_row({&value, 1});
    });
    row_count_ = inner_.run(ready.bound->statement, ready.parameters, results);
  });
  set_found(row_count_ > 0);
  return Flow::kNext;
}

}  // namespace sw::plpgsql
