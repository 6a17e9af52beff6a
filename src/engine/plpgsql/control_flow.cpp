// Blocks, conditionals, and the loops that run no query.
#include "base/stack_depth.h"
#include "engine/plpgsql/interpreter.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {

Interpreter::Flow Interpreter::run(const Body& body) {
  check_stack_depth();
  for (const Statement& statement : body) {
    store_.scratch.reset();
    line_ = statement.line;
    doing_ = statement.kind;
    is_at_statement_ = true;
    const Flow flow =
        std::visit([this](const auto& node) { return this->run(node); }, statement.node);
    if (flow != Flow::kNext) return flow;
  }
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run(const Block& block) {
  for (const VariableId variable : block.variables) initialize(variable);
  const Flow flow = block.handlers.empty() ? run(block.body) : run_guarded(block);
  return flow == Flow::kExit && jump_target_ == block.id ? Flow::kNext : flow;
}

void Interpreter::initialize(VariableId variable) {
  const Variable& declared = program_.variables[variable];
  const ColumnType type = code_.types_[variable];
  line_ = declared.line;
  doing_ = "during statement block local variable initialization";
  is_at_statement_ = false;
  store_.values.borrow(variable,
                       declared.cursor_query ? Value::from_bytes(declared.name) : Value());
  if (code_.is_record(variable)) store_.records[variable].reshape(nullptr);
  if (declared.initial_value) {
    assign_variable(variable, evaluate(*declared.initial_value, type_of({variable})));
  } else if (type.domain != nullptr) {
    convert({Value(), without_domain(type)}, type);
  }
}

Interpreter::Flow Interpreter::run(const Choice& choice) {
  if (choice.operand) run(*choice.operand);
  for (const Choice::Arm& arm : choice.arms) {
    if (holds(arm.condition)) return run(arm.body);
  }
  if (choice.otherwise) return run(*choice.otherwise);
  if (!choice.is_case) return Flow::kNext;
  throw SqlError(sql_state("20000"), "case not found").hint("CASE statement is missing ELSE part.");
}

Interpreter::Flow Interpreter::run(const Jump& jump) {
  if (jump.condition && !holds(*jump.condition)) return Flow::kNext;
  jump_target_ = jump.target;
  return jump.is_exit ? Flow::kExit : Flow::kContinue;
}

Interpreter::Flow Interpreter::run(const Loop& loop) {
  return std::visit([&](const auto& range) { return this->run_over(range, loop); }, loop.range);
}

std::optional<Interpreter::Flow> Interpreter::run_round(const Loop& loop) {
  session_.interrupt.check();
  const int line = line_;
  const std::string_view kind = doing_;
  const Flow flow = run(loop.body);
  if (flow == Flow::kReturn || (flow != Flow::kNext && jump_target_ != loop.id)) return flow;
  if (flow == Flow::kExit) return Flow::kNext;
  store_.scratch.reset();
  line_ = line;
  doing_ = kind;
  is_at_statement_ = true;
  return std::nullopt;
}

Interpreter::Flow Interpreter::run_over(const Forever& /*range*/, const Loop& loop) {
  while (true) {
    if (const std::optional<Flow> end = run_round(loop)) return *end;
  }
}

Interpreter::Flow Interpreter::run_over(const While& range, const Loop& loop) {
  while (holds(range.condition)) {
    if (const std::optional<Flow> end = run_round(loop)) return *end;
  }
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run_over(const OverIntegers& range, const Loop& loop) {
  const auto bound = [&](const Sql& sql, std::string_view what) {
    const Value value = evaluate(sql, {int4_type()}).value;
    if (!value.is_null()) return value.as_int();
    throw SqlError(SqlState::kNullValueNotAllowed,
                   fmt::format("{} of FOR loop cannot be null", what));
  };
  const std::int64_t first = bound(range.first, "lower bound");
  const std::int64_t last = bound(range.last, "upper bound");
  const std::int64_t step = range.step ? bound(*range.step, "BY value") : 1;
  if (step <= 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "BY value of FOR loop must be greater than zero");
  }

  const std::int64_t sign = range.is_reverse ? -1 : 1;
  std::optional<Flow> end;
  for (std::int64_t counter = first; !end && sign * counter <= sign * last;
       counter += sign * step) {
    store_.values.borrow(range.counter, Value::from_int(counter));
    end = run_round(loop);
  }
  set_found(sign * first <= sign * last);
  return end.value_or(Flow::kNext);
}

Interpreter::Flow Interpreter::run_over(const OverArray& range, const Loop& loop) {
  const auto [value, type] = evaluate(range.array);
  if (value.is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed, "FOREACH expression must not be null");
  }
  if (!type.type->is_array()) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("FOREACH expression must yield an array, not type {}", display_name(type)));
  }
  Arena arena;
  const ArrayView array(value.copy_to(arena));
  const auto dimensions = array.dimensions();
  if (range.slice > std::ssize(dimensions)) {
    throw SqlError(SqlState::kArraySubscriptError,
                   fmt::format("slice dimension ({}) is out of the valid range 0..{}", range.slice,
                               dimensions.size()));
  }
  const Type* target = range.targets.size() == 1 ? type_of(range.targets.front()).type : nullptr;
  if ((target != nullptr && target->is_array()) != (range.slice > 0)) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   range.slice > 0 ? "FOREACH ... SLICE loop variable must be of an array type"
                                   : "FOREACH loop variable must not be of an array type");
  }

  const std::span<const ArrayDimension> inner = std::span(dimensions).last(range.slice);
  std::size_t width = 1;
  for (const ArrayDimension& dimension : inner) width *= dimension.length;
  const Row elements = array.to_values(arena);
  std::optional<Flow> end;
  for (std::size_t first = 0; !end && first < elements.size(); first += width) {
    const Typed item =
        range.slice == 0
            ? Typed{elements[first], {type.type->element_type()}}
            : Typed{make_array(elements.subspan(first, width), inner, store_.scratch), {type.type}};
    if (range.targets.size() == 1) {
      assign(range.targets.front(), item);
    } else if (item.value.is_null()) {
      for (const Target& each : range.targets) assign(each, {Value(), {text_type()}});
    } else {
      const auto [shape, fields] = split(item);
      assign_row(range.targets, shape, fields);
    }
    end = run_round(loop);
  }
  set_found(!elements.empty());
  return end.value_or(Flow::kNext);
}

}  // namespace sw::plpgsql
