#include <algorithm>

#include "catalog/entries/domain_entry.h"
#include "catalog/entries/enum_entry.h"
#include "expr/cast.h"
#include "expr/function_registry.h"
#include "system_views/builtin_numbers.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/extension_members.h"
#include "system_views/relations/relations.h"
#include "system_views/relations/routine_catalogs.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

char typtype_of(const Type& type) {
  if (type.category() == TypeCategory::kRange) return type.is_range() ? 'r' : 'm';
  if (type.category() == TypeCategory::kEnum) return 'e';
  const bool is_pseudo = type.category() == TypeCategory::kPseudo || &type == unknown_type();
  return is_pseudo ? 'p' : 'b';
}

Oid typinput_of(TypeCategory category) {
  const auto* routine = std::ranges::find(kInputRoutines, category, &InputRoutine::category);
  return routine == std::end(kInputRoutines) ? kNoOid : routine->oid;
}

Oid typinput_of(const Type& type) {
  return type.is_multirange() ? kMultirangeInputOid : typinput_of(type.category());
}

// `entry` is what defines the type or its elements, and null for a built-in type.
void add_type_row(SystemRows& rows, const Type& type, const TypeEntry* entry) {
  const bool is_built_in = entry == nullptr;
  const Type& element = type.is_array() ? *type.element_type() : type;
  const DomainEntry* defined_domain = is_built_in ? nullptr : entry->as<DomainEntry>();
  const DomainEntry* domain = type.is_array() ? nullptr : defined_domain;
  // A domain is stored, classed and collated as its base type is.
  const Type& like = domain == nullptr ? type : *domain->base.type;
  const ColumnType base = domain == nullptr ? ColumnType() : as_declared(domain->base);
  const bool has_default = domain != nullptr && domain->default_value != nullptr;
  const std::string default_text =
      has_default
          ? DefinitionWriter(rows.session(), false).domain_expression(*domain->default_value)
          : "";
  rows.add({{"oid", type.oid()},
            {"typname", typname_of(type, entry, rows.catalog())},
            {"typnamespace", is_built_in ? schema_of(rows.session(), type) : entry->parent},
            {"typowner", is_built_in ? kSuperuserOid : entry->owner},
            {"typlen", like.length()},
            {"typbyval", like.stored_form() != StoredForm::kBytes},
            {"typtype", domain == nullptr ? typtype_of(type) : 'd'},
            {"typcategory", static_cast<char>(like.category())},
            {"typispreferred", type.is_preferred()},
            {"typdelim", element.array_delimiter()},
            {"typelem", type.is_array() ? element.oid() : kNoOid},
            {"typarray", type.array_type() == nullptr ? kNoOid : type.array_type()->oid()},
            {"typinput", domain == nullptr ? typinput_of(type) : kDomainInputOid},
            {"typstorage", storage_letter_of(like)},
            {"typnotnull", domain != nullptr && domain->not_null},
            {"typbasetype", domain == nullptr ? kNoOid : base.type->oid()},
            {"typtypmod", base.modifier},
            {"typndims", domain != nullptr && like.is_array() ? 1 : 0},
            {"typcollation", defined_domain ? collation_of(*defined_domain) : collation_of(type)},
            {"typdefaultbin",
             only_if(has_default, NodeTree{NodeTree::Part::kDefault, type.oid()}.text())},
            {"typdefault", only_if(has_default, default_text)},
            {"typacl", is_built_in || type.is_array() ? Value() : rows.acl_of(*entry)}});
}

void add_row_type(SystemRows& rows, const Relation& relation, bool is_array) {
  const TypeCategory category = is_array ? TypeCategory::kArray : TypeCategory::kComposite;
  rows.add(
      {{"oid", is_array ? relation.row_array_type : relation.row_type},
       {"typname", is_array ? array_typname_of(relation, rows.catalog()) : relation.name},
       {"typnamespace", relation.parent},
       {"typowner", relation.owner},
       {"typtype", is_array ? 'b' : 'c'},
       {"typcategory", static_cast<char>(category)},
       {"typrelid", is_array ? kNoOid : relation.oid},
       {"typelem", is_array ? relation.row_type : kNoOid},
       {"typarray", is_array ? kNoOid : relation.row_array_type},
       {"typinput", typinput_of(category)},
       {"typacl",
        is_array || relation.kind != ObjectKind::kComposite ? Value() : rows.acl_of(relation)}});
}

void produce_types(SystemRows& rows) {
  for (const Type* type : built_in_types_of(rows.session())) {
    if (rows.may_want({{"oid", type->oid()}, {"typname", type->name()}}))
      add_type_row(rows, *type, nullptr);
  }
  for (const ObjectPtr& object : rows.objects()) {
    if (const auto* entry = object->as<TypeEntry>()) {
      add_type_row(rows, *entry->type, entry);
      add_type_row(rows, *entry->type->array_type(), entry);
    }
    const auto* relation = object->as<Relation>();
    if (relation == nullptr || relation->row_type == kNoOid) continue;
    add_row_type(rows, *relation, /*is_array=*/false);
    add_row_type(rows, *relation, /*is_array=*/true);
  }
}

void produce_enum_labels(SystemRows& rows) {
  for (const EnumPtr& entry : rows.all<EnumEntry>()) {
    for (std::size_t i = 0; i < entry->label_oids.size(); ++i) {
      rows.add({{"oid", entry->label_oids[i]},
                {"enumtypid", entry->oid},
                {"enumsortorder", static_cast<double>(i + 1)},
                {"enumlabel", entry->definition->labels[i].name}});
    }
  }
}

void produce_ranges(SystemRows& rows) {
  for (const Type* type : builtin_types()) {
    if (!type->is_range()) continue;
    rows.add({{"rngtypid", type->oid()},
              {"rngsubtype", type->element_type()->oid()},
              {"rngmultitypid", type->multirange_type()->oid()}});
  }
}

void produce_casts(SystemRows& rows) {
  add_user_casts(rows);
  const std::vector<const Type*> types = built_in_types_of(rows.session());
  for (const Type* from : types) {
    if (from == unknown_type()) continue;
    for (const Type* to : types) {
      // Arrays convert by their elements, but for what an extension declares.
      if (from->is_array() && (to->is_array() || extension_of(to->oid()) == nullptr)) continue;
      const std::optional<CastContext> context = find_cast(*from, *to);
      if (!context || from == to) continue;
      const ExprPtr cast = make_cast(make_expr(PlaceholderNode(), {from}), {to}, true);
      const auto* call = cast->as<CallNode>();
      const auto* node = cast->as<CastNode>();
      const bool is_relabel = node != nullptr && node->method == CastNode::Method::kRelabel;
      // As in PostgreSQL, the conversions that any type has to and from strings are not listed.
      const bool involves_string =
          from->category() == TypeCategory::kString || to->category() == TypeCategory::kString;
      if (call == nullptr && !is_relabel && involves_string) continue;
      // Integers of all widths are alike in memory, but not as they are stored or sent.
      char method = is_relabel ? 'b' : 'i';
      if (call != nullptr || (is_relabel && from->length() != to->length())) method = 'f';
      rows.add({{"oid", builtin_cast_oid(from->name(), to->name())},
                {"castsource", from->oid()},
                {"casttarget", to->oid()},
                {"castfunc", call == nullptr ? kNoOid : call->function->oid},
                {"castcontext", "iae"[static_cast<int>(*context)]},
                {"castmethod", method}});
    }
  }
}

void produce_functions(SystemRows& rows) {
  rows.session().catalog().functions().for_each([&](const Function& function) {
    if (function.is_operator || function.spell != nullptr) return;
    const Oid schema = schema_of(rows.session(), function);
    if (schema == kNoOid) return;
    std::vector<std::int64_t> parameters;
    parameters.reserve(function.parameters.size());
    for (const Type* type : function.parameters) parameters.push_back(type->oid());
    rows.add({{"oid", function.oid},
              {"proname", function.name},
              {"pronamespace", schema},
              {"provariadic", function.is_variadic ? parameters.back() : kNoOid},
              {"prokind", "ffaw"[static_cast<int>(function.kind)]},
              {"proisstrict", function.is_strict},
              {"proretset", function.kind == Function::Kind::kSetReturning},
              {"provolatile", "isv"[static_cast<int>(function.volatility)]},
              {"pronargs", parameters.size()},
              {"prorettype", function.result->oid()},
              {"proargtypes", rows.integers(parameters, 0)},
              {"prosrc", function.name}});
  });
  add_user_routines(rows);
}

void produce_operators(SystemRows& rows) {
  rows.session().catalog().functions().for_each([&](const Function& function) {
    const Oid schema = schema_of(rows.session(), function);
    if (!function.is_operator || schema == kNoOid) return;
    const bool is_prefix = function.parameters.size() == 1;
    const bool is_equality = function.comparison == Comparison::kEqual;
    rows.add({{"oid", function.oid},
              {"oprname", function.name},
              {"oprnamespace", schema},
              {"oprkind", is_prefix ? 'l' : 'b'},
              {"oprcanmerge", is_equality},
              {"oprcanhash", is_equality},
              {"oprleft", is_prefix ? kNoOid : function.parameters.front()->oid()},
              {"oprright", function.parameters.back()->oid()},
              {"oprresult", function.result->oid()}});
  });
  add_user_operators(rows);
}

void produce_operator_classes(SystemRows& rows) {
  for (const ListedOperatorClass& listed : listed_operator_classes()) {
    const Oid schema =
        listed.extension ? schema_of(rows.session(), *listed.extension) : kSystemSchemaOid;
    if (schema == kNoOid) continue;
    rows.add({{"oid", listed.oid},
              {"opcnamespace", schema},
              {"opcmethod", index_method_oid(listed.method)},
              {"opcname", listed.name},
              {"opcintype", listed.type->oid()},
              {"opcdefault", listed.is_default},
              {"opckeytype", listed.key_type == nullptr ? kNoOid : listed.key_type->oid()}});
  }
}

}  // namespace

std::vector<SystemRelation> type_catalogs() {
  return {
      {kPgTypeOid, "pg_type",
       "oid oid, typname name, typnamespace oid, typowner oid, typlen int2 = -1, "
       "typbyval bool = f, typtype char, typcategory char, typispreferred bool = f, "
       "typisdefined bool = t, typdelim char = \\054, typrelid oid = 0, typsubscript regproc = 0, "
       "typelem oid, typarray oid, typinput regproc, typoutput regproc = 0, "
       "typreceive regproc = 0, typsend regproc = 0, typmodin regproc = 0, typmodout regproc = 0, "
       "typanalyze regproc = 0, typalign char = c, typstorage char = x, typnotnull bool = f, "
       "typbasetype oid = 0, typtypmod int4 = -1, typndims int4 = 0, typcollation oid = 0, "
       "typdefaultbin pg_node_tree, typdefault text, typacl _aclitem",
       produce_types},
      {3501, "pg_enum", "oid oid, enumtypid oid, enumsortorder float4, enumlabel name",
       produce_enum_labels},
      {3541, "pg_range",
       "rngtypid oid, rngsubtype oid, rngmultitypid oid = 0, rngcollation oid = 0, rngsubopc oid = "
       "0, rngcanonical regproc = 0, rngsubdiff regproc = 0",
       produce_ranges},
      {2605, "pg_cast",
       "oid oid, castsource oid, casttarget oid, castfunc oid, castcontext char, castmethod char",
       produce_casts},
      {1255, "pg_proc",
       "oid oid, proname name, pronamespace oid, proowner oid = 10, prolang oid = 12, "
       "procost float4 = 1, prorows float4 = 0, provariadic oid, prosupport regproc = 0, "
       "prokind char, prosecdef bool = f, proleakproof bool = f, proisstrict bool, proretset bool, "
       "provolatile char, proparallel char = s, pronargs int2, pronargdefaults int2 = 0, "
       "prorettype oid, proargtypes oidvector, proallargtypes _oid, proargmodes _char, "
       "proargnames _text, proargdefaults pg_node_tree, protrftypes _oid, prosrc text, "
       "probin text, prosqlbody pg_node_tree, proconfig _text, proacl _aclitem",
       produce_functions},
      {2617, "pg_operator",
       "oid oid, oprname name, oprnamespace oid, oprowner oid = 10, oprkind char, "
       "oprcanmerge bool, oprcanhash bool, oprleft oid, oprright oid, oprresult oid, "
       "oprcom oid = 0, oprnegate oid = 0, oprcode regproc = 0, oprrest regproc = 0, "
       "oprjoin regproc = 0",
       produce_operators},
      {2616, "pg_opclass",
       "oid oid, opcmethod oid, opcname name, opcnamespace oid, opcowner oid = 10, "
       "opcfamily oid = 0, opcintype oid, opcdefault bool, opckeytype oid",
       produce_operator_classes},
  };
}

}  // namespace sw
