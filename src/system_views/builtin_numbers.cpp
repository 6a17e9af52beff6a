#include "system_views/builtin_numbers.h"

#include <utility>

#include <fmt/format.h>

#include "catalog/extensions.h"
#include "index/extension_classes.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Each of these types has a class for btree with this oid, and for hash and brin with the next two.
constexpr std::pair<Oid, std::string_view> kScalarClasses[] = {
    {10000, "bool"},        {10003, "int2"},         {10006, "int4"},
    {10009, "int8"},        {10012, "oid"},          {10015, "xid"},
    {10018, "tid"},         {10021, "regproc"},      {10024, "regprocedure"},
    {10027, "regoper"},     {10030, "regoperator"},  {10033, "regclass"},
    {10036, "regtype"},     {10039, "regnamespace"}, {10042, "regrole"},
    {10045, "float4"},      {10048, "float8"},       {10051, "numeric"},
    {10054, "text"},        {10057, "bpchar"},       {10060, "name"},
    {10063, "aclitem"},     {10066, "bytea"},        {10069, "uuid"},
    {10072, "date"},        {10075, "time"},         {10078, "timestamp"},
    {10081, "timestamptz"}, {10084, "interval"},     {10087, "jsonb"},
    {10090, "inet"},        {10093, "cidr"},         {10300, "bit"},
    {10303, "varbit"},      {10306, "timetz"},       {10309, "money"},
    {10312, "macaddr"},     {10315, "macaddr8"},     {10318, "pg_lsn"},
    {10321, "xid8"},
};

class OperatorClassList {
 public:
  OperatorClassList() {
    for (const auto& [oid, type] : kScalarClasses) {
      add(oid, "btree", fmt::format("{}_ops", type), type);
      add(oid + 1, "hash", fmt::format("{}_ops", type), type);
      add(oid + 2, "brin", fmt::format("{}_minmax_ops", type), type);
    }
    add_for_btree_and_hash(10096, 10103, "array_ops", "anyarray", /*is_default=*/true);
    add_for_btree_and_hash(10097, 10104, "enum_ops", "anyenum", /*is_default=*/true);
    add_for_btree_and_hash(10098, 10105, "range_ops", "anyrange", /*is_default=*/true);
    add_for_btree_and_hash(10324, 10325, "multirange_ops", "anymultirange", /*is_default=*/true);
    add(10326, "gist", "multirange_ops", "anymultirange");
    add_for_btree_and_hash(10099, 10106, "varchar_ops", "text");
    add_for_btree_and_hash(10100, 10107, "text_pattern_ops", "text");
    add_for_btree_and_hash(10101, 10108, "varchar_pattern_ops", "text");
    add_for_btree_and_hash(10102, 10109, "bpchar_pattern_ops", "bpchar");
    for (const ExtensionClass& each : extension_classes()) {
      const Type* key_type = each.name == "gin_trgm_ops" ? int4_type() : nullptr;
      classes.push_back(
          {each.oid, each.method, each.name, each.type, key_type, each.is_default, each.extension});
    }
    add(10110, "gin", "array_ops", "anyarray");
    add(10111, "gin", "jsonb_ops", "jsonb").key_type = text_type();
    ListedOperatorClass& paths = add(10112, "gin", "jsonb_path_ops", "jsonb");
    paths.is_default = false;
    paths.key_type = int4_type();
    add(10150, "btree", "tsvector_ops", "tsvector");
    add(10151, "btree", "tsquery_ops", "tsquery");
    add(10152, "gin", "tsvector_ops", "tsvector").key_type = text_type();
    add(10153, "gist", "tsvector_ops", "tsvector");
    add(10154, "gist", "tsquery_ops", "tsquery");
    add(10114, "gist", "point_ops", "point").key_type = find_builtin_type("box");
    add(10115, "gist", "box_ops", "box");
    add(10116, "gist", "range_ops", "anyrange");
  }

  std::vector<ListedOperatorClass> classes;

 private:
  ListedOperatorClass& add(Oid oid, std::string_view method, std::string name,
                           std::string_view type) {
    classes.push_back({oid, method, std::move(name), find_builtin_type(type)});
    return classes.back();
  }

  void add_for_btree_and_hash(Oid btree_oid, Oid hash_oid, const std::string& name,
                              std::string_view type, bool is_default = false) {
    add(btree_oid, "btree", name, type).is_default = is_default;
    add(hash_oid, "hash", name, type).is_default = is_default;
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
      return find_builtin_type(type.is_range() ? "anyrange" : "anymultirange");
    default:
      return type.oid() == type_oid::kVarchar ? text_type() : &type;
  }
}

}  // namespace

const std::vector<ListedOperatorClass>& listed_operator_classes() {
  static const OperatorClassList list;
  return list.classes;
}

std::string visible_name_of(CatalogSession& catalog, const ListedOperatorClass& listed) {
  std::string name = quote_identifier(listed.name);
  if (listed.extension == nullptr || is_on_search_path(catalog, *listed.extension)) return name;
  return in_schema_of(catalog, *listed.extension, name);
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
