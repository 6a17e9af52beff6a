#include "system_views/relations/routine_catalogs.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "catalog/entries/operator_entry.h"
#include "system_views/catalog_numbers.h"
#include "system_views/routine_definitions.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

Oid declared_oid(ColumnType type) {
  return type.type == nullptr ? kNoOid : as_declared(type).type->oid();
}

Oid variadic_element_of(const RoutineEntry& routine) {
  if (!routine.function->gathers_last) return kNoOid;
  const Type& array = *routine.function->parameters.back();
  if (array.is_array()) return array.element_type()->oid();
  return array.oid() == type_oid::kAnyArray ? type_oid::kAnyElement : type_oid::kAnyCompatible;
}

void add_routine_row(SystemRows& rows, const RoutineEntry& routine) {
  std::vector<std::int64_t> inputs;
  std::vector<std::int64_t> types;
  std::vector<std::int64_t> modes;
  std::vector<std::string> names;
  std::size_t defaults = 0;
  for (const RoutineParameter& parameter : routine.parameters) {
    types.push_back(declared_oid(parameter.type));
    if (parameter.is_input()) inputs.push_back(types.back());
    modes.push_back(static_cast<char>(parameter.mode));
    names.push_back(parameter.name);
    if (parameter.default_value != nullptr) ++defaults;
  }
  const bool has_modes = routine.output_count() > 0 || routine.function->gathers_last;
  if (std::ranges::all_of(names, &std::string::empty)) names.clear();
  std::vector<std::string> settings;
  for (const LoginSetting& each : routine.settings)
    settings.push_back(each.name + "=" + each.value);
  const std::string tree = NodeTree{NodeTree::Part::kDefault, routine.oid}.text();

  rows.add({{"oid", routine.oid},
            {"proname", routine.name},
            {"pronamespace", routine.parent},
            {"proowner", routine.owner},
            {"prolang", static_cast<Oid>(routine.language)},
            {"procost", routine.cost},
            {"prorows", routine.rows},
            {"provariadic", variadic_element_of(routine)},
            {"prokind", static_cast<char>(routine.form)},
            {"prosecdef", routine.is_security_definer},
            {"proleakproof", routine.is_leakproof},
            {"proisstrict", routine.is_strict},
            {"proretset", routine.returns_set},
            {"provolatile", "isv"[static_cast<int>(routine.volatility)]},
            {"proparallel", routine.parallel},
            {"pronargs", inputs.size()},
            {"pronargdefaults", defaults},
            {"prorettype", declared_oid(routine.result)},
            {"proargtypes", rows.integers(inputs, 0)},
            {"proallargtypes", has_modes ? rows.integers(types) : Value()},
            {"proargmodes", has_modes ? rows.integers(modes) : Value()},
            {"proargnames", rows.texts(names)},
            {"proargdefaults", only_if(defaults > 0, tree)},
            {"prosrc", routine.aggregate ? "aggregate_dummy" : routine.source},
            {"prosqlbody", only_if(routine.queries.has_value(), tree)},
            {"proconfig", rows.texts(settings)},
            {"proacl", rows.acl_of(routine)}});
}

// kNoOid if there is none.
Oid related_operator(const CatalogSnapshot& catalog, const OperatorEntry& op,
                     const std::string& name, std::span<const ColumnType> operands) {
  const ObjectPtr found =
      catalog.find_named(NameSpace::kOperators, op.parent, CallableEntry::key_for(name, operands));
  return found == nullptr ? kNoOid : found->oid;
}

void produce_aggregates(SystemRows& rows) {
  for (const RoutinePtr& routine : rows.all<RoutineEntry>()) {
    if (!routine->aggregate) continue;
    const auto& [plain, moving, inverse, combine, sort_operator] = *routine->aggregate;
    rows.add({{"aggfnoid", routine->oid},
              {"aggtransfn", plain.transition},
              {"aggfinalfn", plain.finish},
              {"aggcombinefn", combine},
              {"aggmtransfn", moving.transition},
              {"aggminvtransfn", inverse},
              {"aggmfinalfn", moving.finish},
              {"aggfinalextra", plain.finish_takes_arguments},
              {"aggmfinalextra", moving.finish_takes_arguments},
              {"aggfinalmodify", plain.finish_modifies},
              {"aggmfinalmodify", moving.finish_modifies},
              {"aggsortop", sort_operator},
              {"aggtranstype", declared_oid(plain.state)},
              {"aggtransspace", plain.state_bytes},
              {"aggmtranstype", declared_oid(moving.state)},
              {"aggmtransspace", moving.state_bytes},
              {"agginitval", plain.initial_state},
              {"aggminitval", moving.initial_state}});
  }
}

// pg_dump passes over those that are not procedural, and those that have a built-in oid.
void produce_languages(SystemRows& rows) {
  using enum RoutineEntry::Language;
  for (const RoutineEntry::Language language : {kInternal, kSql, kPlpgsql}) {
    rows.add({{"oid", static_cast<Oid>(language)},
              {"lanname", language_name(language)},
              {"lanispl", language == kPlpgsql},
              {"lanpltrusted", language != kInternal},
              // A placeholder, since psql lists only the languages that have a handler.
              {"lanplcallfoid", language == kPlpgsql ? static_cast<Oid>(language) + 1 : kNoOid}});
  }
}

// What information_schema says of a type.
struct StandardTypeName {
  StandardTypeName(SystemRows& rows, ColumnType declared) {
    const Type& type = *as_declared(declared).type;
    const Type& element = type.is_array() ? *type.element_type() : type;
    ObjectPtr entry = rows.catalog().find(element.oid());
    if (entry == nullptr && element.oid() >= kFirstUserOid)
      entry = rows.catalog().holder_of(element.oid());
    data_type = type.is_array() ? "ARRAY" : entry ? "USER-DEFINED" : type.display_name();
    schema = entry ? rows.catalog().schema_name_of(*entry) : "pg_catalog";
    name = entry ? (type.is_array() ? "_" : "") + entry->name : std::string(type.name());
  }

  std::string data_type;
  std::string schema;
  std::string name;
};

std::string specific_name_of(const RoutineEntry& routine) {
  return fmt::format("{}_{}", routine.name, routine.oid);
}

std::vector<RoutinePtr> accessible_routines(SystemRows& rows) {
  std::vector<RoutinePtr> routines = rows.all<RoutineEntry>();
  std::erase_if(routines, [&](const RoutinePtr& routine) {
    return !rows.session().authority().owns(*routine) && !rows.may(privilege::kExecute, *routine);
  });
  return routines;
}

void produce_standard_routines(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const RoutinePtr& routine : accessible_routines(rows)) {
    const std::string& schema = rows.catalog().schema_name_of(*routine);
    const StandardTypeName result(rows, routine->result);
    const bool is_function = !routine->function->is_procedure;
    const std::string language =
        absl::AsciiStrToUpper(std::string(language_name(routine->language)));
    rows.add({{"specific_catalog", database},
              {"specific_schema", schema},
              {"specific_name", specific_name_of(*routine)},
              {"routine_catalog", database},
              {"routine_schema", schema},
              {"routine_name", routine->name},
              {"routine_type",
               only_if(!routine->aggregate, absl::AsciiStrToUpper(std::string(routine->noun())))},
              {"data_type", only_if(is_function, result.data_type)},
              {"type_udt_catalog", only_if(is_function, database)},
              {"type_udt_schema", only_if(is_function, result.schema)},
              {"type_udt_name", only_if(is_function, result.name)},
              {"dtd_identifier", only_if(is_function, std::string("0"))},
              {"routine_body", language == "SQL" ? "SQL" : "EXTERNAL"},
              {"routine_definition",
               only_if(rows.session().authority().owns(*routine), routine->source)},
              {"external_language", language},
              {"is_deterministic", yes_or_no(routine->volatility == Volatility::kImmutable)},
              {"is_null_call", only_if(is_function, yes_or_no(routine->is_strict))},
              {"security_type", routine->is_security_definer ? "DEFINER" : "INVOKER"}});
  }
}

void produce_standard_parameters(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const RoutinePtr& routine : accessible_routines(rows)) {
    const bool is_owned = rows.session().authority().owns(*routine);
    std::size_t position = 0;
    for (const RoutineParameter& parameter : routine->parameters) {
      const StandardTypeName type(rows, parameter.type);
      std::optional<std::string> default_text;
      if (is_owned && parameter.default_value != nullptr) {
        default_text = RoutineWriter(rows.session(), *routine).default_of(parameter);
      }
      ++position;
      rows.add({{"specific_catalog", database},
                {"specific_schema", rows.catalog().schema_name_of(*routine)},
                {"specific_name", specific_name_of(*routine)},
                {"ordinal_position", position},
                {"parameter_mode", !parameter.is_output() ? "IN"
                                   : parameter.is_input() ? "INOUT"
                                                          : "OUT"},
                {"parameter_name", only_if(!parameter.name.empty(), parameter.name)},
                {"data_type", type.data_type},
                {"udt_catalog", database},
                {"udt_schema", type.schema},
                {"udt_name", type.name},
                {"dtd_identifier", std::to_string(position)},
                {"parameter_default", default_text}});
    }
  }
}

void produce_routine_privileges(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  const CatalogSnapshot& catalog = rows.catalog();
  for (const RoutinePtr& routine : rows.all<RoutineEntry>()) {
    for (const AclItem& item : effective_acl(*routine)) {
      const Authority& authority = rows.session().authority();
      const bool is_public = item.grantee == kPublicRole;
      if (!is_public && !authority.has_privileges_of(item.grantee) &&
          !authority.has_privileges_of(item.grantor)) {
        continue;
      }
      rows.add(
          {{"grantor", catalog.role_name(item.grantor)},
           {"grantee", is_public ? "PUBLIC" : catalog.role_name(item.grantee)},
           {"specific_catalog", database},
           {"specific_schema", catalog.schema_name_of(*routine)},
           {"specific_name", specific_name_of(*routine)},
           {"routine_catalog", database},
           {"routine_schema", catalog.schema_name_of(*routine)},
           {"routine_name", routine->name},
           {"is_grantable", yes_or_no(item.grant_options != 0 || item.grantee == routine->owner)}});
    }
  }
}

}  // namespace

void add_user_routines(SystemRows& rows) {
  for (const RoutinePtr& routine : rows.all<RoutineEntry>()) add_routine_row(rows, *routine);
}

void add_user_operators(SystemRows& rows) {
  for (const OperatorEntryPtr& op : rows.all<OperatorEntry>()) {
    const bool is_prefix = op->operands.size() == 1;
    const std::vector<ColumnType> swapped(op->operands.rbegin(), op->operands.rend());
    rows.add({{"oid", op->oid},
              {"oprname", op->name},
              {"oprnamespace", op->parent},
              {"oprowner", op->owner},
              {"oprkind", is_prefix ? 'l' : 'b'},
              {"oprcanmerge", op->merges},
              {"oprcanhash", op->hashes},
              {"oprleft", is_prefix ? kNoOid : declared_oid(op->operands.front())},
              {"oprright", declared_oid(op->operands.back())},
              {"oprresult", declared_oid(op->result)},
              {"oprcom", related_operator(rows.catalog(), *op, op->commutator, swapped)},
              {"oprnegate", related_operator(rows.catalog(), *op, op->negator, op->operands)},
              {"oprcode", op->routine}});
  }
}

void add_user_casts(SystemRows& rows) {
  for (const CastPtr& cast : rows.all<CastEntry>()) {
    rows.add({{"oid", cast->oid},
              {"castsource", cast->source->oid()},
              {"casttarget", cast->target->oid()},
              {"castfunc", cast->routine},
              {"castcontext", "iae"[static_cast<int>(cast->context)]},
              {"castmethod", cast->routine == kNoOid ? 'i' : 'f'}});
  }
}

std::vector<SystemRelation> routine_catalogs() {
  return {
      {2600, "pg_aggregate",
       "aggfnoid regproc, aggkind char = n, aggnumdirectargs int2 = 0, aggtransfn regproc, "
       "aggfinalfn regproc, aggcombinefn regproc, aggserialfn regproc = 0, "
       "aggdeserialfn regproc = 0, aggmtransfn regproc, aggminvtransfn regproc, "
       "aggmfinalfn regproc, aggfinalextra bool, aggmfinalextra bool, aggfinalmodify char, "
       "aggmfinalmodify char, aggsortop oid, aggtranstype oid, aggtransspace int4, "
       "aggmtranstype oid, aggmtransspace int4, agginitval text, aggminitval text",
       produce_aggregates},
      {2612, "pg_language",
       "oid oid, lanname name, lanowner oid = 10, lanispl bool, lanpltrusted bool, "
       "lanplcallfoid oid = 0, laninline oid = 0, lanvalidator oid = 0, lanacl _aclitem",
       produce_languages},
      {kNoOid, "routines",
       "specific_catalog name, specific_schema name, specific_name name, routine_catalog name, "
       "routine_schema name, routine_name name, routine_type varchar, data_type varchar, "
       "character_maximum_length int4, numeric_precision int4, numeric_scale int4, "
       "type_udt_catalog name, type_udt_schema name, type_udt_name name, dtd_identifier name, "
       "routine_body varchar, routine_definition varchar, external_name varchar, "
       "external_language varchar, parameter_style varchar = GENERAL, is_deterministic varchar, "
       "sql_data_access varchar = MODIFIES, is_null_call varchar, security_type varchar, "
       "created timestamptz, last_altered timestamptz",
       produce_standard_routines, kInformationSchemaOid},
      {kNoOid, "parameters",
       "specific_catalog name, specific_schema name, specific_name name, ordinal_position int4, "
       "parameter_mode varchar, is_result varchar = NO, as_locator varchar = NO, "
       "parameter_name name, data_type varchar, character_maximum_length int4, "
       "numeric_precision int4, numeric_scale int4, udt_catalog name, udt_schema name, "
       "udt_name name, dtd_identifier name, parameter_default varchar",
       produce_standard_parameters, kInformationSchemaOid},
      {kNoOid, "routine_privileges",
       "grantor name, grantee name, specific_catalog name, specific_schema name, "
       "specific_name name, routine_catalog name, routine_schema name, routine_name name, "
       "privilege_type varchar = EXECUTE, is_grantable varchar",
       produce_routine_privileges, kInformationSchemaOid},
  };
}

}  // namespace sw
