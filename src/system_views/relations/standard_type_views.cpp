// The views of information_schema that describe domains, composite types and arrays.
#include <fmt/format.h>

#include "catalog/collations.h"
#include "catalog/entries/composite_entry.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/extensions.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"
#include "system_views/relations/standard_types.h"

namespace sw {
namespace {

// A row in the making, which unlike a Cell keeps its strings.
class StandardTypeRow {
 public:
  explicit StandardTypeRow(SystemRows& rows) : rows_(rows) {}

  StandardTypeRow& set(std::string_view column, std::string_view text) {
    cells_.emplace_back(arena_.copy(column), arena_.copy(text));
    return *this;
  }
  StandardTypeRow& set(const std::vector<Cell>& cells) {
    cells_.insert(cells_.end(), cells.begin(), cells.end());
    return *this;
  }

  // These set prefix_catalog, prefix_schema and prefix_name.
  StandardTypeRow& name(std::string_view prefix, std::string_view schema, std::string_view name) {
    return set(fmt::format("{}_catalog", prefix), rows_.session().database_name())
        .set(fmt::format("{}_schema", prefix), schema)
        .set(fmt::format("{}_name", prefix), name);
  }
  StandardTypeRow& name(std::string_view prefix, const CatalogObject& object) {
    return name(prefix, rows_.catalog().schema_name_of(object), object.name);
  }
  StandardTypeRow& name(std::string_view prefix, const Type& type) {
    const CatalogSnapshot& catalog = rows_.catalog();
    const ObjectPtr entry = catalog.find(defining_object_of(&type));
    const Oid schema = entry == nullptr ? schema_of(rows_.session(), type) : entry->parent;
    return name(prefix, catalog.find(schema)->name, typname_of(type, entry.get(), catalog));
  }

  StandardTypeRow& collation(Oid oid) {
    if (oid != kCCollationOid && oid != kPosixCollationOid) return *this;
    return name("collation", "pg_catalog", oid == kCCollationOid ? "C" : "POSIX");
  }

  void add() { rows_.add_cells(cells_); }

 private:
  SystemRows& rows_;
  Arena arena_;
  std::vector<Cell> cells_;
};

bool may_use_type(const SystemRows& rows, const CatalogObject& type) {
  return rows.session().authority().owns(type) || rows.may(privilege::kUsage, type);
}

template <typename Entry>
std::vector<std::shared_ptr<const Entry>> usable_types(const SystemRows& rows) {
  std::vector<std::shared_ptr<const Entry>> types = rows.all<Entry>();
  std::erase_if(types, [&](const auto& type) { return !may_use_type(rows, *type); });
  return types;
}

bool has_standard_columns(const Relation& relation) {
  return relkind_of(relation) == 'r' || relkind_of(relation) == 'v';
}

void produce_standard_domains(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const DomainPtr& domain : usable_types<DomainEntry>(rows)) {
    const ColumnType base = as_declared(domain->base);
    StandardTypeRow row(rows);
    if (domain->default_value != nullptr) {
      row.set("domain_default", writer.domain_expression(*domain->default_value));
    }
    const bool is_built_in =
        defining_object_of(base.type) == kNoOid && extension_of(base.type->oid()) == nullptr;
    row.name("domain", *domain)
        .set("data_type", is_built_in ? base.type->display_name() : "USER-DEFINED")
        .set(type_measure_cells(base))
        .collation(collation_of(*domain))
        .name("udt", *base.type)
        .add();
  }
}

void produce_domain_constraints(SystemRows& rows) {
  for (const DomainPtr& domain : usable_types<DomainEntry>(rows)) {
    for (const CheckConstraint& check : domain->checks) {
      StandardTypeRow(rows)
          .name("constraint", rows.catalog().schema_name_of(*domain), check.name)
          .name("domain", *domain)
          .add();
    }
  }
}

void produce_column_domain_usage(SystemRows& rows) {
  for (const RelationPtr& relation : rows.all<Relation>()) {
    if (!has_standard_columns(*relation)) continue;
    for (const Column& column : relation->columns) {
      const DomainPtr domain = domain_of(column.type, rows.catalog());
      if (domain == nullptr || !rows.session().authority().owns(*domain)) continue;
      StandardTypeRow(rows)
          .name("domain", *domain)
          .name("table", *relation)
          .set("column_name", column.name)
          .add();
    }
  }
}

void produce_standard_attributes(SystemRows& rows) {
  for (const auto& type : usable_types<CompositeEntry>(rows)) {
    for (const ColumnNo number : type->live_columns()) {
      const Column& column = type->columns[number];
      const Type& declared = *as_declared(column.type).type;
      const DomainPtr domain = domain_of(column.type, rows.catalog());
      StandardTypeRow(rows)
          .name("udt", *type)
          .set("attribute_name", column.name)
          .set({{"ordinal_position", number + 1}})
          .set("is_nullable", yes_or_no(domain == nullptr || !domain->not_null))
          .set("data_type", standard_type_name(declared))
          .set(type_measure_cells(column.type))
          .collation(collation_of(column, *column.type.type, rows.catalog()))
          .name("attribute_udt", declared)
          .set("dtd_identifier", std::to_string(number + 1))
          .add();
    }
  }
}

// Adds nothing unless `type` is declared as an array.
void add_element_type(SystemRows& rows, const CatalogObject& object, std::string_view object_type,
                      int position, ColumnType type, Oid collation) {
  const Type& declared = *as_declared(type).type;
  if (!declared.is_array()) return;
  const Type& element = *declared.element_type();
  StandardTypeRow(rows)
      .name("object", object)
      .set("object_type", object_type)
      .set("collection_type_identifier", std::to_string(position))
      .set("data_type", standard_type_name(element))
      .collation(collation)
      .name("udt", element)
      .set("dtd_identifier", fmt::format("a{}", position))
      .add();
}

void produce_element_types(SystemRows& rows) {
  for (const RelationPtr& relation : rows.all<Relation>()) {
    const bool is_type = relation->kind == ObjectKind::kComposite;
    if (!(is_type || has_standard_columns(*relation)) || !rows.is_accessible(*relation)) continue;
    for (const ColumnNo number : relation->live_columns()) {
      const Column& column = relation->columns[number];
      add_element_type(rows, *relation, is_type ? "USER-DEFINED TYPE" : "TABLE", number + 1,
                       column.type, collation_of(column, *column.type.type, rows.catalog()));
    }
  }
  for (const DomainPtr& domain : usable_types<DomainEntry>(rows)) {
    add_element_type(rows, *domain, "DOMAIN", 1, domain->base, collation_of(*domain));
  }
}

void produce_user_defined_types(SystemRows& rows) {
  for (const auto& type : usable_types<CompositeEntry>(rows)) {
    StandardTypeRow(rows).name("user_defined_type", *type).add();
  }
}

}  // namespace

std::vector<SystemRelation> standard_type_views() {
  constexpr std::string_view kMeasures =
      "data_type varchar, character_maximum_length int4, character_octet_length int4, "
      "character_set_catalog name, character_set_schema name, character_set_name name, "
      "collation_catalog name, collation_schema name, collation_name name, numeric_precision int4, "
      "numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, "
      "interval_type varchar, interval_precision int4";
  constexpr std::string_view kUdt = "udt_catalog name, udt_schema name, udt_name name";
  constexpr std::string_view kDomain = "domain_catalog name, domain_schema name, domain_name name";
  constexpr std::string_view kScope =
      "scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4";
  static const std::string domains =
      fmt::format("{}, {}, domain_default varchar, {}, {}, dtd_identifier name = 1", kDomain,
                  kMeasures, kUdt, kScope);
  static const std::string domain_constraints = fmt::format(
      "constraint_catalog name, constraint_schema name, constraint_name name, {}, "
      "is_deferrable varchar = NO, initially_deferred varchar = NO",
      kDomain);
  static const std::string column_domain_usage = fmt::format(
      "{}, table_catalog name, table_schema name, table_name name, column_name name", kDomain);
  static const std::string attributes = fmt::format(
      "{}, attribute_name name, ordinal_position int4, attribute_default varchar, "
      "is_nullable varchar, {}, attribute_udt_catalog name, attribute_udt_schema name, "
      "attribute_udt_name name, {}, dtd_identifier name, "
      "is_derived_reference_attribute varchar = NO",
      kUdt, kMeasures, kScope);
  static const std::string element_types = fmt::format(
      "object_catalog name, object_schema name, object_name name, object_type varchar, "
      "collection_type_identifier name, {}, domain_default varchar, {}, {}, dtd_identifier name",
      kMeasures, kUdt, kScope);
  static const std::string user_defined_types = fmt::format(
      "user_defined_type_catalog name, user_defined_type_schema name, user_defined_type_name name, "
      "user_defined_type_category varchar = STRUCTURED, is_instantiable varchar = YES, "
      "is_final varchar, ordering_form varchar, ordering_category varchar, "
      "ordering_routine_catalog name, ordering_routine_schema name, ordering_routine_name name, "
      "reference_type varchar, {}, source_dtd_identifier name, ref_dtd_identifier name",
      kMeasures);
  constexpr Oid kSchema = kInformationSchemaOid;
  return {
      {kNoOid, "domains", domains, produce_standard_domains, kSchema},
      {kNoOid, "domain_constraints", domain_constraints, produce_domain_constraints, kSchema},
      {kNoOid, "column_domain_usage", column_domain_usage, produce_column_domain_usage, kSchema},
      {kNoOid, "attributes", attributes, produce_standard_attributes, kSchema},
      {kNoOid, "element_types", element_types, produce_element_types, kSchema},
      {kNoOid, "user_defined_types", user_defined_types, produce_user_defined_types, kSchema},
  };
}

}  // namespace sw
