// enum_first, enum_last and enum_range, which need only the type of a NULL argument.
#include <vector>

#include "expr/function_family.h"
#include "types/array.h"
#include "types/enum_type.h"

namespace sw {
namespace {

EnumDefinitionPtr definition_of_argument(const Call& call) {
  return static_cast<const EnumType&>(call.type(0)).definition(call.context.format);
}

template <bool kFirst>
Value enum_end(const Call& call) {
  const EnumDefinitionPtr definition = definition_of_argument(call);
  if (definition->labels.empty()) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("enum {} contains no values", definition->display_name));
  }
  return call.copy((kFirst ? definition->labels.front() : definition->labels.back()).key);
}

// A NULL bound is no bound.
Value labels_between(const Call& call, Value low, Value high) {
  const EnumDefinitionPtr definition = definition_of_argument(call);
  std::vector<Value> keys;
  for (const EnumLabel& label : definition->labels) {
    if (!low.is_null() && label.key < low.as_bytes()) continue;
    if (!high.is_null() && label.key > high.as_bytes()) break;
    keys.push_back(Value::from_bytes(label.key));
  }
  return make_array(keys, call.arena());
}

}  // namespace

void add_enum_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction implementation) {
    registry.add(signature, implementation).stable().non_strict();
  };
  add("enum_first(anyenum) -> anyenum", enum_end<true>);
  add("enum_last(anyenum) -> anyenum", enum_end<false>);
  add("enum_range(anyenum) -> anyarray",
      [](const Call& call) { return labels_between(call, {}, {}); });
  add("enum_range(anyenum, anyenum) -> anyarray",
      [](const Call& call) { return labels_between(call, call[0], call[1]); });
}

}  // namespace sw
