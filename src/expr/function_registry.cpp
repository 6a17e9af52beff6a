#include "expr/function_registry.h"

#include <algorithm>
#include <optional>

#include "base/check.h"
#include "expr/extensions/members.h"
#include "expr/function_family.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

constexpr void (*kFunctionFamilies[])(FunctionRegistry&) = {
    add_comparison_functions,     add_cast_functions,
    add_integer_functions,        add_float_functions,
    add_numeric_functions,        add_random_functions,
    add_string_functions,         add_binary_string_functions,
    add_formatting_functions,     add_like_functions,
    add_datetime_operators,       add_session_functions,
    add_series_functions,         add_datetime_functions,
    add_datetime_field_functions, add_array_functions,
    add_range_functions,          add_regex_functions,
    add_multirange_functions,     add_bit_string_functions,
    add_timetz_functions,         add_money_functions,
    add_mac_address_functions,    add_lsn_functions,
    add_snapshot_functions,       add_json_path_functions,
    add_json_access_functions,    add_json_editing_functions,
    add_json_building_functions,  add_date_formatting_functions,
    add_date_reading_functions,   add_number_formatting_functions,
    add_tsvector_functions,       add_tsquery_functions,
    add_document_functions,       add_search_debugging_functions,
    add_network_functions,        add_geometric_functions,
    add_enum_functions,           add_array_shape_functions,
    add_json_record_functions,    add_degree_functions,
    add_number_reading_functions, add_hashing_functions,
    add_ordered_set_aggregates,   add_regression_aggregates,
    add_simple_aggregates,        add_sum_aggregates,
    add_collecting_aggregates,    add_window_functions,
    add_standard_json_functions,  add_operator_names,
};

const Type* signature_type(std::string_view name) {
  const bool is_array = name.ends_with("[]");
  if (is_array) name.remove_suffix(2);
  const Type* type = find_builtin_type(name);
  if (type == nullptr) type = find_extension_type(name);
  if (type == nullptr) panic(fmt::format("unknown type \"{}\" in a function's signature", name));
  return is_array ? type->array_type() : type;
}

std::vector<std::string_view> split_at_commas(std::string_view list) {
  std::vector<std::string_view> items;
  for (; !list.empty(); take_char(list, ',')) {
    items.push_back(trim_spaces(take_while(list, [](char c) { return c != ','; })));
  }
  return items;
}

Function parse_signature(std::string_view signature) {
  constexpr std::string_view kArrow = ") -> ";
  const std::size_t open = signature.find('(');
  const std::size_t close = signature.find(kArrow);
  SW_CHECK(open < close && close != std::string_view::npos);

  Function function{.oid = builtin_function_oid(signature.substr(0, close + 1)),
                    .name = std::string(signature.substr(0, open))};
  function.is_operator = !is_letter(signature[0]) && signature[0] != '_';
  for (const std::string_view name :
       split_at_commas(signature.substr(open + 1, close - open - 1))) {
    function.parameters.push_back(signature_type(name));
  }
  for (const std::string_view output : split_at_commas(signature.substr(close + kArrow.size()))) {
    const std::size_t space = output.find(' ');
    function.result = signature_type(output.substr(space + 1));
    if (space == std::string_view::npos) continue;
    function.output_columns.push_back({std::string(output.substr(0, space)), function.result});
  }
  if (function.output_columns.size() > 1) function.result = record_type();
  return function;
}

std::optional<std::size_t> position_of_oid(Oid oid) {
  const std::span<const BuiltinOid> listed = builtin_function_oids();
  const auto found = std::ranges::lower_bound(listed, oid, {}, &BuiltinOid::oid);
  if (found == listed.end() || found->oid != oid) return std::nullopt;
  return found - listed.begin();
}

// The type whose comparison operators serve for `type`.
const Type* comparison_operand(const Type& type) {
  switch (type.category()) {
    case TypeCategory::kArray:
      return find_builtin_type(type_oid::kAnyArray);
    case TypeCategory::kEnum:
      return find_builtin_type(type_oid::kAnyEnum);
    case TypeCategory::kRange:
      return find_builtin_type(type.is_range() ? type_oid::kAnyRange : type_oid::kAnyMultirange);
    default:
      return find_builtin_type(type.key_family());
  }
}

}  // namespace

FunctionRegistry::FunctionRegistry() : by_name_(builtin().by_name_), by_oid_(builtin().by_oid_) {}

FunctionRegistry::FunctionRegistry(BuiltinTag) : by_oid_(builtin_function_oids().size()) {
  for (const auto add_family : kFunctionFamilies) add_family(*this);
  add_extension_members(*this);
}

const FunctionRegistry& FunctionRegistry::builtin() {
  static const FunctionRegistry registry{BuiltinTag()};
  return registry;
}

Function& FunctionRegistry::declare(std::string_view signature, Function::Kind kind) {
  Function& function = owned_.emplace_back(parse_signature(signature));
  function.kind = kind;
  if (extension_ != nullptr) {
    function.schema = extension_->id;
    const std::string_view call = signature.substr(0, signature.find(')') + 1);
    const Oid own = builtin_function_oid(fmt::format("{}.{}", extension_->name, call));
    if (own != kNoOid) function.oid = own;
  }
  std::vector<const Function*>& overloads = by_name_[function.name];
  std::erase_if(overloads, [&](const Function* other) {
    return other->schema == function.schema && other->parameters == function.parameters;
  });
  overloads.push_back(&function);
  if (const auto position = position_of_oid(function.oid)) by_oid_[*position] = &function;
  return function;
}

Function& FunctionRegistry::add(std::string_view signature, ScalarFunction implementation) {
  Function& function = declare(signature, Function::Kind::kScalar);
  function.scalar = implementation;
  return function;
}

Function& FunctionRegistry::add_set_returning(std::string_view signature,
                                              SetFunction implementation) {
  Function& function = declare(signature, Function::Kind::kSetReturning);
  function.open_rows = implementation;
  return function;
}

Function& FunctionRegistry::add_aggregate(std::string_view signature,
                                          AggregateFactory implementation) {
  Function& function = declare(signature, Function::Kind::kAggregate);
  function.make_aggregate = implementation;
  return function.non_strict();
}

Function& FunctionRegistry::add_window(std::string_view signature, WindowKind kind) {
  Function& function = declare(signature, Function::Kind::kWindow);
  function.support.window = kind;
  return function.non_strict();
}

void FunctionRegistry::add_to_extension(std::string_view name,
                                        void (*add_members)(FunctionRegistry&)) {
  extension_ = find_available_extension(name);
  SW_CHECK(extension_ != nullptr);
  add_members(*this);
  extension_ = nullptr;
}

std::span<const Function* const> FunctionRegistry::candidates(std::string_view name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return {};
  return found->second;
}

const Function* FunctionRegistry::find(std::string_view name,
                                       std::span<const Type* const> parameters) const {
  for (const Function* function : candidates(name)) {
    if (std::ranges::equal(function->parameters, parameters)) return function;
  }
  return nullptr;
}

const Function* FunctionRegistry::find(Oid oid) const {
  const std::optional<std::size_t> position = position_of_oid(oid);
  return position ? by_oid_[*position] : nullptr;
}

void FunctionRegistry::for_each(FunctionRef<void(const Function&)> visit) const {
  for (const auto& [name, overloads] : by_name_) {
    for (const Function* function : overloads) visit(*function);
  }
}

const Function* find_comparison(Comparison comparison, const Type& left, const Type& right) {
  if (left.key_family() != right.key_family() || !left.is_ordered()) return nullptr;
  const FunctionRegistry& registry = FunctionRegistry::builtin();
  const Type* const exact[] = {&left, &right};
  if (const Function* found = registry.find(operator_name(comparison), exact)) return found;
  const Type* const general[] = {comparison_operand(left), comparison_operand(right)};
  return registry.find(operator_name(comparison), general);
}

}  // namespace sw
