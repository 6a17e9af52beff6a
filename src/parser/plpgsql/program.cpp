#include "parser/plpgsql/program.h"

namespace sw::plpgsql {

SqlError constant_assigned(const Variable& variable) {
  return {sql_state("22005"), fmt::format("variable \"{}\" is declared CONSTANT", variable.name)};
}

// Block by block: a variable of that name, or else one of a block that has it as its label.
std::optional<Program::Found> Program::find(ScopeId scope, std::span<const std::string> dotted,
                                            FunctionRef<bool(VariableId)> has_fields) const {
  const auto fits = [&](const Name& name, std::size_t position) {
    return position < dotted.size() && name.text == dotted[position] &&
           (position + 1 == dotted.size() || has_fields(*name.variable));
  };
  std::optional<VariableId> second;
  for (; scope >= 0; scope = names[scope].outer) {
    const Name& name = names[scope];
    if (name.variable) {
      if (fits(name, 0)) return Found{*name.variable, 1};
      if (!second && fits(name, 1)) second = name.variable;
    } else if (second && name.text == dotted.front()) {
      return Found{*second, 2};
    } else {
      second.reset();
    }
  }
  return std::nullopt;
}

}  // namespace sw::plpgsql
