#include "expr/user_function.h"

#include <algorithm>
#include <cstring>

namespace sw {
namespace {

class UserAggregate final : public Aggregate {
 public:
  UserAggregate(const UserFunction& aggregate, std::span<const Type* const> types)
      : aggregate_(aggregate.shared_from_this()), types_(types.begin(), types.end()) {}

  std::size_t state_size() const override { return sizeof(State); }

  void add(char* bytes, Row args, Arena& memory, EvalContext& context) const override {
    const auto steps = routine_runner_of(context).steps_of(*aggregate_, types_);
    State& state = *reinterpret_cast<State*>(bytes);
    const Value before = state.value_under(*steps);
    if (steps->is_strict) {
      if (std::ranges::any_of(args, &Value::is_null)) return;
      // A state that the transition has made NULL stays so.
      if (before.is_null() && !state.has_begun && !args.empty()) state.keep(args.front(), memory);
      if (before.is_null()) return;
    }
    const std::span<Value> input = context.arena->allocate_array<Value>(args.size() + 1);
    input.front() = before;
    std::ranges::copy(args, input.begin() + 1);
    state.keep(steps->transition.evaluate(input, context), memory);
  }

  Value finish(const char* bytes, EvalContext& context) const override {
    const auto steps = routine_runner_of(context).steps_of(*aggregate_, types_);
    const Value state = reinterpret_cast<const State*>(bytes)->value_under(*steps);
    const Value result = steps->finish ? steps->finish->evaluate({&state, 1}, context) : state;
    return result.copy_to(*context.arena);
  }

 private:
  struct State {
    Value value_under(const AggregateSteps& steps) const {
      return has_begun ? value : steps.initial_state.get();
    }

    // The room doubles, so a state that grows by steps wastes no more than it holds.
    void keep(Value next, Arena& memory) {
      has_begun = true;
      value = next;
      if (!next.has_bytes()) return;
      const Bytes content = next.as_bytes();
      if (room == nullptr || content.size() > room_bytes) {
        room_bytes = 2 * content.size() + 1;
        room = memory.allocate(room_bytes);
      }
      if (!content.empty()) std::memmove(room, content.data(), content.size());
      value = Value::from_bytes({room, content.size()});
    }

    Value value;
    char* room;
    std::size_t room_bytes;
    bool has_begun;
  };

  UserFunctionPtr aggregate_;
  std::vector<const Type*> types_;
};

}  // namespace

UserFunction::UserFunction() {
  is_user_defined = true;
  is_strict = false;
  scalar = [](const Call& call) { return routine_runner_of(call.context).call(call); };
  open_rows = [](const Call& call) { return routine_runner_of(call.context).open(call); };
}

void UserFunction::add_parameter(ColumnType type, std::string name, ExprPtr default_value) {
  parameters.push_back(type.type);
  declared_parameters.push_back(type);
  parameter_names.push_back(std::move(name));
  default_values.push_back(std::move(default_value));
}

bool calls_user_function(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) { found |= node.user_function != nullptr; });
  return found;
}

RoutineRunner& routine_runner_of(const EvalContext& context) {
  if (context.routines == nullptr) throw unsupported("calling a user's function here");
  return *context.routines;
}

std::unique_ptr<Aggregate> make_user_aggregate(const UserFunction& aggregate,
                                               std::span<const Type* const> types) {
  return std::make_unique<UserAggregate>(aggregate, types);
}

}  // namespace sw
