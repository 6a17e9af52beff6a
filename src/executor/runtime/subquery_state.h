// Runs one subquery of an expression, and keeps what need not be computed again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "executor/runtime/key_set.h"
#include "executor/runtime/runtime.h"

namespace sw {

class SubqueryState {
 public:
  SubqueryState(Runtime& runtime, std::uint32_t index);

  // The result lives in `arena`, or as long as this object.
  Value run(Row arguments, Arena& arena);

 private:
  Value evaluate(Arena& arena);
  void start();
  Value compute(Arena& arena);
  Value only_value(Arena& arena);
  Value all_values(Arena& arena);
  // ANY if `deciding` is true, and ALL if it is false.
  Value quantify(bool deciding);
  Value look_up();
  void hash_members();
  Value first_output() const { return evaluate_.frame()[planned_.query.columns.front()]; }

  const Subquery& bound_;
  const PlannedSubquery& planned_;
  const CompiledSubquery& compiled_;
  OperatorPtr rows_;
  Evaluator evaluate_;
  std::span<Value> displaced_;
  bool has_run_ = false;

  Arena kept_memory_;
  Value kept_result_;
  KeySet members_;
  bool has_null_member_ = false;
  std::string key_;
  std::vector<Value> elements_;
};

}  // namespace sw
