#include "expr/extensions/aliases.h"

#include <fmt/format.h>

#include "base/check.h"

namespace sw {

Function& add_under_names(FunctionRegistry& registry, std::initializer_list<std::string_view> names,
                          std::string_view shape, ScalarFunction implementation) {
  const auto add = [&](std::string_view name) -> Function& {
    return registry.add(fmt::format("{}{}", name, shape), implementation);
  };
  for (const std::string_view alias : std::span(names).subspan(1)) add(alias);
  return add(*names.begin());
}

void add_named_comparisons(FunctionRegistry& registry, std::string_view prefix,
                           std::string_view type) {
  const auto add = [&](std::string_view suffix, std::string_view result, ScalarFunction function) {
    registry.add(fmt::format("{0}_{1}({2}, {2}) -> {3}", prefix, suffix, type, result), function);
  };
  add("cmp", "int4",
      [](const Call& call) { return Value::from_int(call.type(0).compare(call[0], call[1])); });
  add("eq", "bool", compare_arguments<Comparison::kEqual>);
  add("ne", "bool", compare_arguments<Comparison::kNotEqual>);
  add("lt", "bool", compare_arguments<Comparison::kLess>);
  add("le", "bool", compare_arguments<Comparison::kLessOrEqual>);
  add("gt", "bool", compare_arguments<Comparison::kGreater>);
  add("ge", "bool", compare_arguments<Comparison::kGreaterOrEqual>);
}

ScalarFunction implementation_of(const FunctionRegistry& registry, std::string_view name,
                                 std::initializer_list<const Type*> parameters) {
  const Function* function = registry.find(name, std::span(parameters));
  SW_CHECK(function != nullptr);
  return function->scalar;
}

}  // namespace sw
