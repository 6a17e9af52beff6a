#include "system_views/builtin_numbers.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr Oid kFirstFunctionOid = 6200;
constexpr Oid kFirstOperatorClassOid = 10000;

class OperatorClassList {
 public:
  OperatorClassList() {
    for (const Type* type : builtin_types()) {
      if (has_classes_of_its_own(*type)) add_scalar_classes(*type);
    }
    for (const std::string_view method : {"btree", "hash"}) {
      for (const std::string family : {"array", "enum", "range"}) {
        add(method, family + "_ops", "any" + family);
      }
      add_choice(method, "varchar_ops", "text");
      add_choice(method, "text_pattern_ops", "text");
      add_choice(method, "varchar_pattern_ops", "text");
      add_choice(method, "bpchar_pattern_ops", "bpchar");
    }
    add("gin", "array_ops", "anyarray");
    add("gin", "jsonb_ops", "jsonb").key_type = text_type();
    add_choice("gin", "jsonb_path_ops", "jsonb").key_type = int4_type();
    ListedOperatorClass& trigrams = add_choice("gin", "gin_trgm_ops", "text");
    trigrams.key_type = int4_type();
    trigrams.extension = "pg_trgm";
    add("gist", "point_ops", "point").key_type = find_builtin_type("box");
    add("gist", "box_ops", "box");
    add("gist", "range_ops", "anyrange");
  }

  std::vector<ListedOperatorClass> classes;

 private:
  static bool has_classes_of_its_own(const Type& type) {
    using enum TypeCategory;
    for (const TypeCategory other : {kArray, kRange, kPseudo, kUnknown, kInternal}) {
      if (type.category() == other) return false;
    }
    return type.is_ordered() && type.oid() != type_oid::kVarchar;
  }

  void add_scalar_classes(const Type& type) {
    const std::string_view name = type.name();
    add("btree", fmt::format("{}_ops", name), name);
    add("hash", fmt::format("{}_ops", name), name);
    add("brin", fmt::format("{}_minmax_ops", name), name);
  }

  ListedOperatorClass& add(std::string_view method, std::string name, std::string_view type) {
    const Oid oid = kFirstOperatorClassOid + static_cast<Oid>(classes.size());
    classes.push_back({oid, method, std::move(name), find_builtin_type(type)});
    return classes.back();
  }

  ListedOperatorClass& add_choice(std::string_view method, std::string name,
                                  std::string_view type) {
    ListedOperatorClass& added = add(method, std::move(name), type);
    added.is_default = false;
    return added;
  }
};

// The input type of the default classes for `type`.
const Type* class_type_for(const Type& type) {
  switch (type.category()) {
    case TypeCategory::kArray:
      return find_builtin_type("anyarray");
    case TypeCategory::kEnum:
      return find_builtin_type("anyenum");
    case TypeCategory::kRange:
      return find_builtin_type("anyrange");
    default:
      return type.oid() == type_oid::kVarchar ? text_type() : &type;
  }
}

}  // namespace

FunctionNumbers::FunctionNumbers(const FunctionRegistry& registry) {
  registry.for_each([&](const Function& function) { functions_.push_back(&function); });
}

void FunctionNumbers::for_each(FunctionRef<void(Oid, const Function&)> visit) const {
  Oid oid = kFirstFunctionOid;
  for (const Function* function : functions_) visit(oid++, *function);
}

const Function* FunctionNumbers::find(Oid oid) const {
  const bool exists = oid >= kFirstFunctionOid && oid - kFirstFunctionOid < functions_.size();
  return exists ? functions_[oid - kFirstFunctionOid] : nullptr;
}

Oid FunctionNumbers::oid_of(const Function* function) const {
  const auto found = std::ranges::find(functions_, function);
  if (found == functions_.end()) return kNoOid;
  return kFirstFunctionOid + static_cast<Oid>(found - functions_.begin());
}

const std::vector<ListedOperatorClass>& listed_operator_classes() {
  static const OperatorClassList list;
  return list.classes;
}

const ListedOperatorClass* listed_class_of(const IndexEntry& index, std::size_t position) {
  const IndexColumn& column = index.definition.shape.keys[position];
  const Type* type = class_type_for(*column.key.type);
  for (const ListedOperatorClass& listed : listed_operator_classes()) {
    if (listed.method != index.definition.method->traits().name) continue;
    const bool matches = column.operator_class.empty() ? listed.is_default && listed.type == type
                                                       : listed.name == column.operator_class;
    if (matches) return &listed;
  }
  return nullptr;
}

ColumnType held_type_of(const IndexEntry& index, std::size_t position) {
  const ColumnType indexed = index.columns[position].type;
  if (position >= index.definition.shape.keys.size()) return indexed;
  const std::string_view method = index.definition.method->traits().name;
  if (method == "hash") return {int4_type()};
  if (method == "gin" && indexed.type->is_array()) return {indexed.type->element_type()};
  const ListedOperatorClass* listed = listed_class_of(index, position);
  return listed == nullptr || listed->key_type == nullptr ? indexed : ColumnType{listed->key_type};
}

}  // namespace sw
