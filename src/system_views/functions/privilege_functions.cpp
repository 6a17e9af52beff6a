// Each takes an optional role, an object and a list of privileges. Roles and objects may be given
// by name or by oid.
#include <algorithm>
#include <string>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "catalog/entries/routine_entry.h"
#include "catalog/privileges.h"
#include "system_views/functions/functions.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

struct AskedPrivilege {
  // In upper case.
  std::string name;
  bool with_option = false;
};

std::vector<AskedPrivilege> asked_privileges(const Call& call) {
  const std::string list = absl::AsciiStrToUpper(std::string(call.args.back().as_bytes()));
  std::vector<AskedPrivilege> asked;
  for (absl::string_view item : absl::StrSplit(list, ',')) {
    item = absl::StripAsciiWhitespace(item);
    const bool with_option = absl::ConsumeSuffix(&item, " WITH GRANT OPTION") ||
                             absl::ConsumeSuffix(&item, " WITH ADMIN OPTION");
    asked.push_back({std::string(item), with_option});
  }
  return asked;
}

SqlError unrecognized_privilege(const AskedPrivilege& asked) {
  return {SqlState::kInvalidParameterValue,
          fmt::format("unrecognized privilege type: \"{}\"", asked.name)};
}

Oid role_argument(const Call& call, std::size_t index) {
  if (!call[index].has_bytes()) return static_cast<Oid>(call.integer(index));
  const Bytes name = call.bytes(index);
  if (name == "public") return kPublicRole;
  if (const RolePtr role = catalog_of(call).latest()->find_role(name)) return role->oid;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role \"{}\" does not exist", name));
}

// `arity` counts the arguments other than the optional role.
Oid asking_role(const Call& call, std::size_t arity) {
  return call.args.size() > arity ? role_argument(call, 0) : catalog_of(call).current_role();
}

Oid find_asked_object(CatalogSession& session, ObjectKind kind, Bytes name) {
  if (kind == ObjectKind::kDatabase) return require_database(session, name)->oid;
  if (kind == ObjectKind::kRoutine)
    return CatalogNames(session).find_object(type_oid::kRegprocedure, name);
  if (kind != ObjectKind::kSchema)
    return CatalogNames(session).find_object(type_oid::kRegclass, name);
  if (const SchemaPtr schema = session.find_schema(name)) return schema->oid;
  throw SqlError(SqlState::kInvalidSchemaName, fmt::format("schema \"{}\" does not exist", name));
}

Oid asked_oid(const Call& call, ObjectKind kind, std::size_t index) {
  return call[index].has_bytes() ? find_asked_object(catalog_of(call), kind, call.bytes(index))
                                 : static_cast<Oid>(call.integer(index));
}

// Null if an oid names nothing of the kind.
ObjectPtr asked_object(const Call& call, ObjectKind kind, std::size_t index) {
  const Oid oid = asked_oid(call, kind, index);
  ObjectPtr object = catalog_of(call).latest()->find(oid);
  if (object == nullptr || object->kind == kind) return object;
  if (!Relation::has_kind(kind) || !Relation::has_kind(object->kind)) return nullptr;
  if (kind == ObjectKind::kTable) return object;
  throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" is not a sequence", object->name));
}

// Whether the role has any of the privileges asked for, which must be among `valid`.
Value holds_any(const Call& call, Oid role, const CatalogObject& object, Privileges valid) {
  CatalogSession& session = catalog_of(call);
  const Authority authority(*session.latest(), session.database(), role);
  bool holds = false;
  for (const AskedPrivilege& asked : asked_privileges(call)) {
    const Privileges wanted = find_privilege(asked.name).value_or(0) & valid;
    if (wanted == 0) throw unrecognized_privilege(asked);
    const Privileges held =
        asked.with_option ? authority.grant_options_on(object) : authority.privileges_on(object);
    holds = holds || authority.is_superuser() || (held & wanted) != 0;
  }
  return Value::from_bool(holds);
}

template <ObjectKind kKind>
Value has_object_privilege(const Call& call) {
  const Oid role = asking_role(call, 2);
  const ObjectPtr object = asked_object(call, kKind, call.args.size() - 2);
  return object == nullptr ? Value() : holds_any(call, role, *object, all_privileges(kKind));
}

// Everyone may call what is built in.
Value has_function_privilege(const Call& call) {
  const std::size_t index = call.args.size() - 2;
  const Oid oid = asked_oid(call, ObjectKind::kRoutine, index);
  RoutineEntry built_in;
  const RoutinePtr routine = catalog_of(call).latest()->find<RoutineEntry>(oid);
  if (catalog_of(call).find_routine(oid) == nullptr) return {};
  return holds_any(call, asking_role(call, 2), routine ? *routine : built_in, privilege::kExecute);
}

// A column has its table's privileges, and no others.
Value has_column_privilege(const Call& call) {
  const Oid role = asking_role(call, 3);
  const RelationPtr table =
      entry_cast<Relation>(asked_object(call, ObjectKind::kTable, call.args.size() - 3));
  if (table == nullptr) return {};
  const Value column = call[call.args.size() - 2];
  if (column.has_bytes()) {
    require_column(*table, column.as_bytes());
  } else if (std::ranges::count(table->live_columns(), column.as_int() - 1) == 0) {
    return {};
  }
  using namespace privilege;
  return holds_any(call, role, *table, kSelect | kInsert | kUpdate | kReferences);
}

Value has_role(const Call& call) {
  CatalogSession& session = catalog_of(call);
  const Oid member = asking_role(call, 2);
  const Oid role = role_argument(call, call.args.size() - 2);
  const CatalogSnapshotPtr catalog = session.latest();
  const bool inherits = Authority(*catalog, session.database(), member).has_privileges_of(role);
  bool holds = false;
  for (const AskedPrivilege& asked : asked_privileges(call)) {
    if (asked.name != "USAGE" && asked.name != "MEMBER") throw unrecognized_privilege(asked);
    if (asked.with_option) {
      holds = holds || is_admin_of(*catalog, member, role);
    } else {
      holds = holds || inherits || (asked.name == "MEMBER" && is_member_of(*catalog, member, role));
    }
  }
  return Value::from_bool(holds);
}

}  // namespace

void register_privilege_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view name, std::initializer_list<std::string_view> objects,
                       ScalarFunction function) {
    for (const std::string_view role : {"", "name, ", "oid, "}) {
      for (const std::string_view object : objects) {
        registry.add(fmt::format("{}({}{}, text) -> bool", name, role, object), function).stable();
      }
    }
  };
  add("has_table_privilege", {"text", "oid"}, has_object_privilege<ObjectKind::kTable>);
  add("has_any_column_privilege", {"text", "oid"}, has_object_privilege<ObjectKind::kTable>);
  add("has_sequence_privilege", {"text", "oid"}, has_object_privilege<ObjectKind::kSequence>);
  add("has_function_privilege", {"text", "oid"}, has_function_privilege);
  add("has_schema_privilege", {"text", "oid"}, has_object_privilege<ObjectKind::kSchema>);
  add("has_database_privilege", {"text", "oid"}, has_object_privilege<ObjectKind::kDatabase>);
  add("has_column_privilege", {"text, text", "text, int2", "oid, text", "oid, int2"},
      has_column_privilege);
  add("pg_has_role", {"name", "oid"}, has_role);
}

}  // namespace sw
