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
  const Name* second = nullptr;
  for (; scope >= 0; scope = names[scope].outer) {
    const Name& name = names[scope];
    if (name.variable) {
      if (fits(name, 0)) return Found{*name.variable, 1};
      if (second == nullptr && fits(name, 1)) second = &name;
    } else if (second != nullptr && name.text == dotted.front()) {
      return Found{*second->variable, 2};
    } else {
      second = nullptr;
    }
  }
  return std::nullopt;
}

}  // namespace sw::plpgsql
