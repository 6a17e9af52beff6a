#include <algorithm>

#include <absl/strings/ascii.h>

#include "catalog/entries/composite_entry.h"
#include "catalog/entries/search_entry.h"
#include "catalog/extensions.h"
#include "catalog/sequence_store.h"
#include "catalog/server_activity.h"
#include "catalog/user_types.h"
#include "expr/functions/listed_rows.h"
#include "parser/keywords.h"
#include "system_views/definitions.h"
#include "system_views/functions/functions.h"
#include "system_views/system_relation.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr std::int64_t kUtf8EncodingNumber = 6;

template <typename Entry>
Value member_is_visible(const Call& call) {
  const auto member = object_argument<Entry>(call);
  return member == nullptr ? Value() : Value::from_bool(catalog_of(call).is_visible(*member));
}

Value type_is_visible(const Call& call) {
  CatalogSession& catalog = catalog_of(call);
  const auto oid = static_cast<Oid>(call.integer(0));
  const Type* type = catalog.find_type(oid);
  if (type == nullptr) return {};
  if (extension_of(oid) != nullptr) return Value::from_bool(is_visible_member(catalog, *type));
  const ObjectPtr entry = catalog.latest()->find(defining_object_of(type));
  return Value::from_bool(entry == nullptr || catalog.is_visible(*entry));
}

// For the kinds of object that exist only in pg_catalog, which is always searched.
Value built_in_is_visible(const Call& /*call*/) { return Value::from_bool(true); }

Value routine_is_visible(const Call& call) {
  CatalogSession& catalog = catalog_of(call);
  const Function* function = catalog.find_routine(static_cast<Oid>(call.integer(0)));
  return function == nullptr ? Value() : Value::from_bool(catalog.is_visible(*function));
}

Value relation_is_publishable(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  if (relation == nullptr) return {};
  return Value::from_bool(relation->shown_kind() == ObjectKind::kTable &&
                          relation->lifespan == Lifespan::kPermanent);
}

Value my_temp_schema(const Call& call) {
  return Value::from_int(catalog_of(call).temporary_schema());
}

Value is_other_temp_schema(const Call& call) {
  const SchemaPtr schema = object_argument<SchemaEntry>(call);
  return Value::from_bool(schema != nullptr && schema->is_temporary &&
                          schema->oid != catalog_of(call).temporary_schema());
}

Value comment_value(const Call& call, const std::string& comment) {
  return comment.empty() ? Value() : call.copy(comment);
}

// Oids are unique across all catalogs, so the catalog's name can only rule the object out.
Value object_description(const Call& call) {
  const auto may_be_in = [&](std::string_view home) {
    return call.args.size() == 1 || call.bytes(1) == home;
  };
  const CatalogSnapshotPtr catalog = catalog_of(call).latest();
  const auto oid = static_cast<Oid>(call.integer(0));
  if (const auto type = entry_cast<CompositeEntry>(catalog->holder_of(oid))) {
    return oid == type->row_type && may_be_in("pg_type") ? comment_value(call, type->comment)
                                                         : Value();
  }
  if (const ObjectPtr object = catalog->find(oid)) {
    if (object->kind == ObjectKind::kComposite) return {};
    const ObjectPtr home = catalog->find(static_cast<Oid>(object->object_class().names));
    return home != nullptr && may_be_in(home->name) ? comment_value(call, object->comment)
                                                    : Value();
  }
  if (!may_be_in("pg_constraint")) return {};
  if (const CheckConstraint* check = find_domain_check(*catalog, oid)) {
    return comment_value(call, check->comment);
  }
  const std::optional<TableConstraint> constraint = find_table_constraint(*catalog, oid);
  return constraint ? comment_value(call, constraint->comment()) : Value();
}

Value column_description(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  const std::int64_t number = call.integer(1);
  if (relation == nullptr || number < 1 || number > std::ssize(relation->columns)) return {};
  return comment_value(call, relation->columns[number - 1].comment);
}

Value get_user_by_id(const Call& call) {
  if (const RolePtr role = object_argument<RoleEntry>(call)) return call.copy(role->name);
  return call.copy(fmt::format("unknown (OID={})", call.integer(0)));
}

Value encoding_to_char(const Call& call) {
  return call.copy(call.integer(0) == kUtf8EncodingNumber ? "UTF8" : "");
}

Value char_to_encoding(const Call& call) {
  const std::string name = absl::AsciiStrToUpper(std::string(call.bytes(0)));
  return Value::from_int(name == "UTF8" || name == "UTF-8" ? kUtf8EncodingNumber : -1);
}

Value database_encoding(const Call& call) { return call.copy("UTF8"); }

// The only tablespace is the data folder, which PostgreSQL also spells as nothing.
Value tablespace_location(const Call& call) { return call.copy(""); }

// to_regclass() and its kin.
Value find_if_exists(const Call& call) {
  try {
    return Value::from_int(
        CatalogNames(catalog_of(call)).find_object(call.result_type().oid(), call.bytes(0)));
  } catch (const SqlError& error) {
    const SqlState state = error.state();
    if (state != SqlState::kUndefinedTable && state != SqlState::kUndefinedObject &&
        state != SqlState::kInvalidSchemaName && state != SqlState::kUndefinedFunction &&
        state != SqlState::kAmbiguousFunction) {
      throw;
    }
    return {};
  }
}

Value sequence_last_value(const Call& call) {
  const SequencePtr sequence = object_argument<SequenceEntry>(call);
  if (sequence == nullptr) return {};
  catalog_of(call).require_any(*sequence, privilege::kSelect | privilege::kUsage);
  const auto position = catalog_of(call).catalog().sequences().position(sequence->counter);
  return position && position->is_called ? Value::from_int(position->value) : Value();
}

// What `name[index]` means: a byte, from zero, of the name padded with zeros.
Value name_subscript(const Call& call) {
  const Bytes name = call.bytes(0);
  const auto index = static_cast<std::size_t>(call.integer(1));
  if (index > kMaxNameBytes) return {};
  return Value::from_int(index < name.size() ? static_cast<std::int8_t>(name[index]) : 0);
}

// There are no standby servers.
Value is_in_recovery(const Call& /*call*/) { return Value::from_bool(false); }

Value server_start_time(const Call& call) {
  return Value::from_int(
      timestamp_of(catalog_of(call).catalog().activity().start_us()).value_or(0));
}

// A statement's counts are published when it ends, and each scan reads them afresh, so there is
// never anything to flush or to clear.
Value flush_statistics(const Call& /*call*/) { return Value::from_bytes(""); }

// The privileges that a kind of object has until some are granted or revoked.
Value default_privileges(const Call& call) {
  struct Defaults {
    char kind;
    std::string_view of_owner;
    std::string_view of_public;
  };
  constexpr Defaults kDefaults[] = {{'c', "", ""},      {'r', "arwdDxt", ""}, {'s', "rwU", ""},
                                    {'d', "CTc", "Tc"}, {'f', "X", "X"},      {'l', "U", "U"},
                                    {'L', "rw", ""},    {'n', "UC", ""},      {'t', "C", ""},
                                    {'F', "U", ""},     {'S', "U", ""},       {'T', "U", "U"}};
  const auto kind = static_cast<char>(call.integer(0));
  const auto* defaults = std::ranges::find(kDefaults, kind, &Defaults::kind);
  if (defaults == std::end(kDefaults)) {
    throw SqlError(SqlState::kInvalidParameterValue, "unrecognized object type abbreviation");
  }
  // Spelled as an item with no grantee and no privileges would end.
  const AclItem from_owner{.grantor = static_cast<Oid>(call.integer(1))};
  const std::string owner =
      acl_item_text(*catalog_of(call).latest(), from_owner).substr(std::string_view("=/").size());
  std::vector<Value> items;
  if (!defaults->of_public.empty()) {
    items.push_back(call.copy(fmt::format("={}/{}", defaults->of_public, owner)));
  }
  if (!defaults->of_owner.empty()) {
    items.push_back(call.copy(fmt::format("{0}={1}/{0}", owner, defaults->of_owner)));
  }
  return make_array(items, call.arena());
}

// Splits each "name=value".
std::vector<Value> list_options(const Call& call, Arena& arena) {
  std::vector<Value> cells;
  for (const Value element : ArrayView(call[0]).to_values(arena)) {
    if (element.is_null()) continue;
    const Bytes option = element.as_bytes();
    const std::size_t equals = option.find('=');
    cells.push_back(Value::from_bytes(option.substr(0, equals)));
    cells.push_back(equals == Bytes::npos ? Value() : Value::from_bytes(option.substr(equals + 1)));
  }
  return cells;
}

// Each element, and its position from one.
std::vector<Value> list_numbered_elements(const Call& call, Arena& arena) {
  std::vector<Value> cells;
  std::int64_t position = 0;
  for (const Value element : ArrayView(call[0]).to_values(arena)) {
    cells.insert(cells.end(), {element, Value::from_int(++position)});
  }
  return cells;
}

std::vector<Value> list_keywords(const Call& /*call*/, Arena& /*arena*/) {
  constexpr std::pair<char, std::string_view> kCategories[] = {
      {'U', "unreserved"},
      {'C', "unreserved (cannot be function or type name)"},
      {'T', "reserved (can be function or type name)"},
      {'R', "reserved"}};
  std::vector<Value> cells;
  for (const Keyword& keyword : grammar_keywords()) {
    const auto& [letter, description] = kCategories[static_cast<int>(keyword.category)];
    cells.insert(cells.end(), {Value::from_bytes(keyword.word), Value::from_int(letter),
                               Value::from_bytes(description)});
  }
  return cells;
}

// Only a partitioned table or a partition has any.
std::vector<Value> list_partition_ancestors(const Call& /*call*/, Arena& /*arena*/) { return {}; }

}  // namespace

void register_lookup_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry.add(signature, function).stable();
  };
  add("pg_table_is_visible(oid) -> bool", member_is_visible<Relation>);
  add("pg_ts_config_is_visible(oid) -> bool", member_is_visible<SearchConfigurationEntry>);
  add("pg_ts_dict_is_visible(oid) -> bool", member_is_visible<SearchDictionaryEntry>);
  add("pg_type_is_visible(oid) -> bool", type_is_visible);
  add("pg_function_is_visible(oid) -> bool", routine_is_visible);
  add("pg_operator_is_visible(oid) -> bool", routine_is_visible);
  for (const std::string_view kind :
       {"collation", "conversion", "opfamily", "ts_parser", "ts_template"}) {
    add(fmt::format("pg_{}_is_visible(oid) -> bool", kind), built_in_is_visible);
  }
  add("pg_relation_is_publishable(regclass) -> bool", relation_is_publishable);
  add("pg_my_temp_schema() -> oid", my_temp_schema);
  add("pg_is_other_temp_schema(oid) -> bool", is_other_temp_schema);
  add("obj_description(oid) -> text", object_description);
  add("obj_description(oid, name) -> text", object_description);
  add("shobj_description(oid, name) -> text", object_description);
  add("col_description(oid, int4) -> text", column_description);
  add("pg_get_userbyid(oid) -> name", get_user_by_id);
  add("pg_encoding_to_char(int4) -> name", encoding_to_char);
  add("pg_char_to_encoding(name) -> int4", char_to_encoding);
  add("getdatabaseencoding() -> name", database_encoding);
  add("pg_tablespace_location(oid) -> text", tablespace_location);
  registry.add("name_subscript(name, int4) -> char", name_subscript);
  add("pg_is_in_recovery() -> bool", is_in_recovery);
  add("pg_stat_force_next_flush() -> void", flush_statistics);
  add("pg_stat_clear_snapshot() -> void", flush_statistics);
  add("pg_postmaster_start_time() -> timestamptz", server_start_time);
  add("acldefault(char, oid) -> _aclitem", default_privileges);
  registry.add_set_returning("pg_options_to_table(text[]) -> option_name text, option_value text",
                             listed_rows<list_options>);
  Function& expand = registry.add_set_returning("_pg_expandarray(anyarray) -> x anyelement, n int4",
                                                listed_rows<list_numbered_elements>);
  expand.schema = kInformationSchemaOid;
  registry.add_set_returning("pg_get_keywords() -> word text, catcode char, catdesc text",
                             listed_rows<list_keywords>);
  add("to_regclass(text) -> regclass", find_if_exists);
  add("to_regtype(text) -> regtype", find_if_exists);
  add("to_regnamespace(text) -> regnamespace", find_if_exists);
  add("to_regproc(text) -> regproc", find_if_exists);
  add("to_regprocedure(text) -> regprocedure", find_if_exists);
  add("to_regoper(text) -> regoper", find_if_exists);
  add("to_regoperator(text) -> regoperator", find_if_exists);
  add("to_regrole(text) -> regrole", find_if_exists);
  registry.add("pg_sequence_last_value(regclass) -> int8", sequence_last_value).make_volatile();
  registry
      .add_set_returning("pg_partition_ancestors(regclass) -> relid regclass",
                         listed_rows<list_partition_ancestors>)
      .stable();
}

}  // namespace sw
