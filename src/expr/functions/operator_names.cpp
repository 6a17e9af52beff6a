// PostgreSQL's names for some operators, which schemas give as the steps of their aggregates.
#include <array>

#include <fmt/format.h>

#include "expr/function_family.h"
#include "types/builtin_types.h"

namespace sw {

// Comes after the families that have the operators.
void add_operator_names(FunctionRegistry& registry) {
  static constexpr struct {
    std::string_view name, symbol, type;
  } kOperators[] = {
      {"int4pl", "+", "int4"},         {"int4mul", "*", "int4"},
      {"int8pl", "+", "int8"},         {"int8mul", "*", "int8"},
      {"float8pl", "+", "float8"},     {"float8mul", "*", "float8"},
      {"numeric_add", "+", "numeric"}, {"numeric_mul", "*", "numeric"},
      {"textcat", "||", "text"},       {"jsonb_concat", "||", "jsonb"},
  };
  for (const auto& [name, symbol, type] : kOperators) {
    const Type* operand = find_builtin_type(type);
    registry.add(fmt::format("{0}({1}, {1}) -> {1}", name, type),
                 registry.find(symbol, std::array{operand, operand})->scalar);
  }
}

}  // namespace sw
