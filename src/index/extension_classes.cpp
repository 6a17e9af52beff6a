#include "index/extension_classes.h"

#include <vector>

#include <fmt/format.h>

#include "types/builtin_types.h"

namespace sw {
namespace {

// btree_gin and btree_gist number their classes in this order.
constexpr std::string_view kScalarsOfExtensions[] = {
    "bool",    "int2",      "int4",        "int8",     "oid",  "float4", "float8",
    "numeric", "text",      "bpchar",      "bytea",    "uuid", "date",   "time",
    "anyenum", "timestamp", "timestamptz", "interval", "inet", "cidr"};

class ExtensionClassList {
 public:
  ExtensionClassList() {
    for (const std::string_view type : kScalarsOfExtensions) {
      const std::string_view stem = type == "anyenum" ? "enum" : type;
      const auto number = static_cast<Oid>(classes.size() / 2 + 1);
      add(15640 + number, "gin", fmt::format("{}_ops", stem), type);
      add(15680 + number, "gist", fmt::format("gist_{}_ops", stem), type);
    }
    add(15730, "btree", "citext_ops", "citext");
    add(15731, "hash", "citext_ops", "citext");
    add(15732, "btree", "citext_pattern_ops", "citext").is_default = false;
    add(15770, "btree", "btree_hstore_ops", "hstore");
    add(15771, "hash", "hash_hstore_ops", "hstore");
    add(15772, "gin", "gin_hstore_ops", "hstore");
    add(15773, "gist", "gist_hstore_ops", "hstore");
    add(15810, "btree", "ltree_ops", "ltree");
    add(15811, "gist", "gist_ltree_ops", "ltree");
    add(15812, "gist", "gist__ltree_ops", "_ltree");
    add(15850, "gist", "gist_trgm_ops", "text").is_default = false;
    // Its oid is older than its extension's block.
    classes.push_back(
        {10113, find_available_extension("pg_trgm"), "gin", "gin_trgm_ops", text_type(), false});
  }

  std::vector<ExtensionClass> classes;

 private:
  ExtensionClass& add(Oid oid, std::string_view method, std::string name, std::string_view type) {
    const Type* found = find_extension_type(type);
    classes.push_back({oid, extension_of(oid), method, std::move(name),
                       found != nullptr ? found : find_builtin_type(type), true});
    return classes.back();
  }
};

}  // namespace

std::span<const ExtensionClass> extension_classes() {
  static const ExtensionClassList list;
  return list.classes;
}

const ExtensionClass* extension_class_of(std::string_view method, const IndexColumn& column) {
  Oid type = column.key.type->oid();
  if (type == type_oid::kVarchar) type = type_oid::kText;
  if (column.key.type->category() == TypeCategory::kEnum) type = type_oid::kAnyEnum;
  for (const ExtensionClass& candidate : extension_classes()) {
    const bool matches = column.operator_class.empty()
                             ? candidate.is_default && candidate.type->oid() == type
                             : candidate.name == column.operator_class;
    if (matches && candidate.method == method) return &candidate;
  }
  return nullptr;
}

}  // namespace sw
