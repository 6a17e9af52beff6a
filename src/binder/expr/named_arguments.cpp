#include "binder/expr/named_arguments.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "base/sql_error.h"

namespace sw {

bool has_named_arguments(const ast::FunctionCall& call) {
  std::set<std::string_view> names;
  for (const ast::ExprPtr& argument : call.arguments) {
    const auto* named = argument->as<ast::NamedArgument>();
    if (named == nullptr && !names.empty()) {
      throw SqlError(SqlState::kSyntaxError, "positional argument cannot follow named argument")
          .at(start_of(*argument));
    }
    if (named != nullptr && !names.insert(named->name).second) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("argument name \"{}\" used more than once", named->name))
          .at(argument->offset);
    }
  }
  return !names.empty();
}

std::optional<std::vector<Term>> arrange_arguments(const Function& function,
                                                   const ast::FunctionCall& call,
                                                   std::span<const Term> arguments) {
  const std::vector<std::string>& names = function.parameter_names;
  if (names.empty() || arguments.size() != call.arguments.size()) return std::nullopt;
  std::vector<Term> arranged(names.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto* named = call.arguments[i]->as<ast::NamedArgument>();
    const std::size_t position =
        named ? static_cast<std::size_t>(std::ranges::find(names, named->name) - names.begin()) : i;
    if (position >= arranged.size() || arranged[position].expr != nullptr) return std::nullopt;
    arranged[position] = arguments[i];
  }

  const std::size_t required_count = names.size() - function.defaults.size();
  for (std::size_t i = 0; i < arranged.size(); ++i) {
    if (arranged[i].expr != nullptr) continue;
    if (i < required_count) return std::nullopt;
    arranged[i].expr =
        make_constant({unknown_type()}, Value::from_bytes(function.defaults[i - required_count]));
  }
  return arranged;
}

}  // namespace sw
