#include "executor/runtime/subquery_state.h"

#include <utility>

#include "types/array.h"
#include "types/container/array_rules.h"
#include "types/domain_type.h"

namespace sw {

SubqueryState::SubqueryState(Runtime& runtime, std::uint32_t index)
    : bound_(runtime.program().plan->statement->subqueries[index]),
      planned_(runtime.program().plan->subqueries[index]),
      compiled_(runtime.program().subqueries[index]),
      rows_(runtime.open(compiled_.root)),
      evaluate_(runtime),
      displaced_(runtime.allocate<Value>(bound_.parameters.size())),
      members_(runtime) {}

Value SubqueryState::run(Row arguments, Arena& arena) {
  // A parameter has the id of the outer column, where a grouping may keep its next row's value.
  const std::span<Value> frame = evaluate_.frame();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    displaced_[i] = std::exchange(frame[bound_.parameters[i]], arguments[i]);
  }
  const Value result = evaluate(arena);
  for (std::size_t i = 0; i < arguments.size(); ++i) frame[bound_.parameters[i]] = displaced_[i];
  return result;
}

Value SubqueryState::evaluate(Arena& arena) {
  if (planned_.hashed) return look_up();
  if (!planned_.is_invariant || !bound_.parameters.empty()) return compute(arena);
  if (!has_run_) kept_result_ = compute(kept_memory_);
  return kept_result_;
}

void SubqueryState::start() {
  if (std::exchange(has_run_, true) && planned_.is_invariant) {
    rows_->rewind();
  } else {
    rows_->restart();
  }
}

Value SubqueryState::compute(Arena& arena) {
  start();
  switch (bound_.kind) {
    case Subquery::Kind::kScalar:
      return only_value(arena);
    case Subquery::Kind::kExists:
      return Value::from_bool(rows_->next());
    case Subquery::Kind::kArray:
      return all_values(arena);
    default:
      return quantify(bound_.kind == Subquery::Kind::kAny);
  }
}

Value SubqueryState::only_value(Arena& arena) {
  if (!rows_->next()) return {};
  evaluate_.reset();
  const Value value = (compiled_.test ? evaluate_(*compiled_.test) : first_output()).copy_to(arena);
  if (rows_->next()) {
    throw SqlError(SqlState::kCardinalityViolation,
                   "more than one row returned by a subquery used as an expression");
  }
  return value;
}

Value SubqueryState::all_values(Arena& arena) {
  evaluate_.reset();
  elements_.clear();
  while (rows_->next()) elements_.push_back(first_output().copy_to(evaluate_.arena()));
  const bool has_arrays = gains_dimension(bound_.query->targets.front().value->type);
  return has_arrays ? accumulate_arrays(elements_, arena) : make_array(elements_, arena);
}

Value SubqueryState::quantify(bool deciding) {
  bool is_unknown = false;
  while (rows_->next()) {
    evaluate_.reset();
    const Value truth = evaluate_(*compiled_.test);
    if (truth.is_null()) {
      is_unknown = true;
    } else if (truth.is_true() == deciding) {
      return truth;
    }
  }
  return is_unknown ? Value() : Value::from_bool(!deciding);
}

void SubqueryState::hash_members() {
  const Type& type = *planned_.hashed->inner->type.type;
  for (start(); rows_->next(); evaluate_.reset()) {
    const Value member = evaluate_(*compiled_.member);
    if (member.is_null()) {
      has_null_member_ = true;
      continue;
    }
    key_.clear();
    type.append_key(member, key_);
    members_.add(key_);
  }
  members_.finish();
}

Value SubqueryState::look_up() {
  if (!has_run_) hash_members();
  if (members_.empty() && !has_null_member_) return Value::from_bool(false);

  evaluate_.reset();
  const Value operand = evaluate_(*compiled_.operand);
  if (operand.is_null()) return {};
  key_.clear();
  planned_.hashed->outer->type.type->append_key(operand, key_);
  if (members_.contains(key_)) return Value::from_bool(true);
  return has_null_member_ ? Value() : Value::from_bool(false);
}

}  // namespace sw
