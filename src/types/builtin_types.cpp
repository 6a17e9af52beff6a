#include "types/builtin_types.h"

#include <algorithm>
#include <unordered_map>

#include "base/check.h"
#include "types/array.h"
#include "types/extensions/extension.h"
#include "types/type_family.h"

namespace sw {
namespace {

// A family comes after those that it is built from.
constexpr void (*kTypeFamilies[])(TypeList&) = {
    add_bit_string_types,  add_timetz_type,       add_money_type,        add_json_path_type,
    add_mac_address_types, add_lsn_type,          add_transaction_types,

    add_boolean_type,      add_integer_types,     add_system_types,      add_float_types,
    add_numeric_type,      add_string_types,      add_bytea_type,        add_uuid_type,
    add_datetime_types,    add_interval_type,     add_vector_types,      add_record_type,
    add_json_types,        add_range_types,       add_network_types,     add_geometric_types,
    add_pseudo_types,      add_text_search_types,
};

struct BuiltinTypes {
  BuiltinTypes() {
    for (const auto add_family : kTypeFamilies) add_family(list);
    for (const auto& type : list.all()) {
      all.push_back(type.get());
      by_name.emplace(type->name(), type.get());
      if (type->oid() >= by_oid.size()) by_oid.resize(type->oid() + 1);
      by_oid[type->oid()] = type.get();
    }
  }

  TypeList list;
  std::vector<const Type*> all;
  std::vector<const Type*> by_oid;
  std::unordered_map<std::string_view, const Type*> by_name;
};

const BuiltinTypes& type_registry() {
  static const BuiltinTypes types;
  return types;
}

}  // namespace

const Type* TypeList::add(std::unique_ptr<Type> type, Oid array_oid) {
  Type& added = *types_.emplace_back(std::move(type));
  if (array_oid != 0) types_.push_back(make_array_type(array_oid, added));
  return &added;
}

const Type* TypeList::get(Oid oid) const {
  const auto found = std::ranges::find(types_, oid, &Type::oid);
  SW_CHECK(found != types_.end());
  return found->get();
}

const Type* find_builtin_type(Oid oid) {
  const std::vector<const Type*>& by_oid = type_registry().by_oid;
  return oid < by_oid.size() ? by_oid[oid] : find_extension_type(oid);
}

const Type* find_builtin_type(std::string_view name) {
  const auto& by_name = type_registry().by_name;
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

std::span<const Type* const> builtin_types() { return type_registry().all; }

bool is_unsupported_type_name(std::string_view name) {
  static constexpr std::string_view kNames[] = {"cid",  "circle",  "cstring",      "line", "lseg",
                                                "path", "polygon", "regcollation", "xml"};
  return std::ranges::find(kNames, name) != std::end(kNames);
}

bool is_polymorphic(const Type& type) {
  return type.category() == TypeCategory::kPseudo && type.name().starts_with("any") &&
         type.oid() != type_oid::kAny;
}

}  // namespace sw
