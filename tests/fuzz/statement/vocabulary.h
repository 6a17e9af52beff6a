// What a mutation can bring in that no script need hold: edge values, and every built-in type,
// function and operator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "statement/dice.h"

namespace sw::test {

class Vocabulary {
 public:
  // Asks a new database's catalog, so that a new function is fuzzed from its first day.
  Vocabulary();

  std::string type_name(MutationDice& dice) const;
  std::string function_name(MutationDice& dice) const;
  std::string operator_name(MutationDice& dice) const;

  static std::string number(MutationDice& dice);
  // With its quotes.
  static std::string string(MutationDice& dice);
  // A literal with a cast.
  static std::string typed_value(MutationDice& dice);
  // Of a function or an operator, on edge values of the right types. If `operand` is not empty, it
  // is cast to take the place of one of them.
  std::string call(MutationDice& dice, std::string_view operand = "") const;

 private:
  struct Routine {
    std::string name;
    // As pg_proc.prokind, or 'o' for an operator.
    char kind;
    std::vector<std::string> argument_types;
  };

  std::vector<std::string> types_;
  std::vector<Routine> functions_;
  std::vector<Routine> operators_;
};

}  // namespace sw::test
