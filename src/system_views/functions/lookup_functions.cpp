#include <algorithm>

#include "catalog/sequence_store.h"
#include "system_views/functions/functions.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr std::int64_t kUtf8EncodingNumber = 6;

Value table_is_visible(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  return relation == nullptr ? Value() : Value::from_bool(catalog_of(call).is_visible(*relation));
}

Value type_is_visible(const Call& call) {
  return find_builtin_type(static_cast<Oid>(call.integer(0))) ? Value::from_bool(true) : Value();
}

Value relation_is_publishable(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  if (relation == nullptr) return {};
  return Value::from_bool(relation->kind == ObjectKind::kTable &&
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
  const ObjectPtr object = catalog_of(call).latest()->find(static_cast<Oid>(call.integer(0)));
  if (object == nullptr) return {};
  std::string_view home = object->kind == ObjectKind::kSchema ? "pg_namespace" : "pg_class";
  if (object->kind == ObjectKind::kDatabase) home = "pg_database";
  if (object->kind == ObjectKind::kExtension) home = "pg_extension";
  if (call.args.size() > 1 && call.bytes(1) != home) return {};
  return comment_value(call, object->comment);
}

Value column_description(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  const std::int64_t number = call.integer(1);
  if (relation == nullptr || number < 1 || number > std::ssize(relation->columns)) return {};
  return comment_value(call, relation->columns[number - 1].comment);
}

Value get_user_by_id(const Call& call) {
  if (call.integer(0) == kSuperuserOid) return call.copy(kSuperuserName);
  return call.copy(fmt::format("unknown (OID={})", call.integer(0)));
}

Value encoding_to_char(const Call& call) {
  return call.copy(call.integer(0) == kUtf8EncodingNumber ? "UTF8" : "");
}

// to_regclass() and its kin.
Value find_if_exists(const Call& call) {
  try {
    return Value::from_int(
        CatalogNames(catalog_of(call)).find_object(call.result_type().oid(), call.bytes(0)));
  } catch (const SqlError& error) {
    const SqlState state = error.state();
    if (state != SqlState::kUndefinedTable && state != SqlState::kUndefinedObject &&
        state != SqlState::kInvalidSchemaName) {
      throw;
    }
    return {};
  }
}

Value sequence_last_value(const Call& call) {
  const SequencePtr sequence = object_argument<SequenceEntry>(call);
  if (sequence == nullptr) return {};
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
  const std::string owner = call.integer(1) == kSuperuserOid ? std::string(kSuperuserName)
                                                             : std::to_string(call.integer(1));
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
class OptionRows final : public FunctionRows {
 public:
  explicit OptionRows(Value options) : next_(ArrayView(options).begin()) {}

  bool next(std::span<Value> row, EvalContext& /*context*/) override {
    while (next_ != std::default_sentinel && (*next_).is_null()) ++next_;
    if (next_ == std::default_sentinel) return false;
    const Bytes option = (*next_).as_bytes();
    ++next_;
    const std::size_t equals = option.find('=');
    row[0] = Value::from_bytes(option.substr(0, equals));
    row[1] = equals == Bytes::npos ? Value() : Value::from_bytes(option.substr(equals + 1));
    return true;
  }

 private:
  ArrayView::Iterator next_;
};

std::unique_ptr<FunctionRows> options_to_table(const Call& call) {
  return std::make_unique<OptionRows>(call[0]);
}

class NoFunctionRows final : public FunctionRows {
 public:
  bool next(std::span<Value> /*row*/, EvalContext& /*context*/) override { return false; }
};

// Only a partitioned table or a partition has any.
std::unique_ptr<FunctionRows> partition_ancestors(const Call& /*call*/) {
  return std::make_unique<NoFunctionRows>();
}

}  // namespace

void register_lookup_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry.add(signature, function).stable();
  };
  add("pg_table_is_visible(oid) -> bool", table_is_visible);
  add("pg_type_is_visible(oid) -> bool", type_is_visible);
  add("pg_relation_is_publishable(regclass) -> bool", relation_is_publishable);
  add("pg_my_temp_schema() -> oid", my_temp_schema);
  add("pg_is_other_temp_schema(oid) -> bool", is_other_temp_schema);
  add("obj_description(oid) -> text", object_description);
  add("obj_description(oid, name) -> text", object_description);
  add("shobj_description(oid, name) -> text", object_description);
  add("col_description(oid, int4) -> text", column_description);
  add("pg_get_userbyid(oid) -> name", get_user_by_id);
  add("pg_encoding_to_char(int4) -> name", encoding_to_char);
  registry.add("name_subscript(name, int4) -> char", name_subscript);
  add("pg_is_in_recovery() -> bool", is_in_recovery);
  add("acldefault(char, oid) -> _aclitem", default_privileges);
  registry.add_set_returning("pg_options_to_table(_text) -> option_name text, option_value text",
                             options_to_table);
  add("to_regclass(text) -> regclass", find_if_exists);
  add("to_regtype(text) -> regtype", find_if_exists);
  add("to_regnamespace(text) -> regnamespace", find_if_exists);
  add("to_regrole(text) -> regrole", find_if_exists);
  registry.add("pg_sequence_last_value(regclass) -> int8", sequence_last_value).make_volatile();
  registry
      .add_set_returning("pg_partition_ancestors(regclass) -> relid regclass", partition_ancestors)
      .stable();
}

}  // namespace sw
