#include "catalog/store/format_1.h"

#include <optional>
#include <type_traits>
#include <vector>

#include "base/sql_error.h"
#include "catalog/entries/enum_entry.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/user_types.h"
#include "expr/serialization.h"

namespace sw {
namespace {

// The order in which each function reads is the format.
class Format1Reader {
 public:
  Format1Reader(Bytes bytes, FieldContext& context) : in_(bytes), context_(context) {}

  void read_object(DecodedObject& decoded) {
    CatalogObject& object = *decoded.object;
    own(object.oid);
    read(object.database, object.parent, object.name, object.owner, object.acl, object.comment);
    read_as<DatabaseEntry, SchemaEntry, TableEntry, IndexEntry, SequenceEntry, ViewEntry,
            StatisticsEntry, ExtensionEntry, RoleEntry, EnumEntry, DefaultPrivilegesEntry>(object);
    ObjectFiles& files = decoded.files;
    if (object.kind == ObjectKind::kTable) read(files.table.rows, files.table.large_values);
    if (object.kind == ObjectKind::kIndex) read(files.index);
    if (!in_.at_end()) {
      throw corrupted(fmt::format("catalog object {} has trailing bytes", object.oid));
    }
  }

 private:
  template <typename... Entries>
  void read_as(CatalogObject& object) {
    ((Entries::has_kind(object.kind) ? field(static_cast<Entries&>(object)) : void()), ...);
  }
  template <typename... Values>
  void read(Values&... values) {
    (field(values), ...);
  }
  void own(Oid& oid) {
    field(oid);
    context_.own_oids.push_back(oid);
  }

  template <typename T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void field(T& value) {
    value = in_.fixed<T>();
  }
  template <typename T>
  void field(std::optional<T>& value) {
    if (in_.fixed<std::uint8_t>() != 0) field(value.emplace());
  }
  template <typename T>
  void field(std::vector<T>& values) {
    for (std::uint64_t count = in_.varint(); count > 0; --count) field(values.emplace_back());
  }
  void field(bool& value) { value = in_.fixed<std::uint8_t>() != 0; }
  void field(std::string& text) { text = in_.sized(); }
  void field(OwnedValue& value) { value = read_stored_value(in_); }
  void field(const Type*& type) { type = &context_.types->require(in_.fixed<Oid>()); }
  void field(ColumnType& type) { read(type.type, type.modifier); }
  void field(ExprPtr& expr) {
    const Bytes bytes = in_.sized();
    if (bytes.empty()) return;
    expr = deserialize_expr(bytes, *context_.functions,
                            [&](Oid type) { return context_.types->find(type); });
  }

  void field(AclItem& item) {
    read(item.grantee, item.grantor, item.privileges, item.grant_options);
  }
  void field(LoginSetting& setting) { read(setting.name, setting.value, setting.database); }
  void field(Membership& member) { read(member.role, member.grantor, member.has_admin_option); }
  void field(DatabaseEntry& database) {
    read(database.is_template, database.allows_connections, database.connection_limit,
         database.settings);
  }
  void field(RoleEntry& role) {
    read(role.is_superuser, role.inherits, role.may_create_roles, role.may_create_databases,
         role.may_log_in, role.may_replicate, role.bypasses_row_security);
    read(role.connection_limit, role.verifier, role.valid_until, role.memberships, role.settings);
  }
  void field(DefaultPrivilegesEntry& defaults) { read(defaults.schema, defaults.target); }
  void field(SchemaEntry& schema) { read(schema.is_temporary); }
  void field(ExtensionEntry& extension) { read(extension.schema, extension.version); }

  void field(EnumLabel& label) { read(label.name, label.key); }
  void field(EnumEntry& type) {
    own(type.array_oid);
    EnumDefinition definition;
    read(definition.display_name, definition.labels);
    type.label_oids.resize(definition.labels.size());
    for (Oid& label : type.label_oids) own(label);
    type.definition = std::make_shared<const EnumDefinition>(std::move(definition));
  }

  void field(Column& column) {
    read(column.name, column.type, column.not_null, column.is_dropped, column.default_value,
         column.generated, column.identity, column.statistics_target, column.comment);
  }
  void field(RowLayout::Column& column) { read(column.form, column.missing); }
  void field(CheckConstraint& check) {
    own(check.oid);
    read(check.name, check.condition, check.is_validated, check.comment);
  }
  void field(ForeignKey& key) {
    own(key.oid);
    read(key.name, key.columns, key.referenced_columns, key.referenced_table, key.referenced_index,
         key.on_update, key.on_delete, key.match_full, key.is_deferrable, key.is_initially_deferred,
         key.is_validated, key.comment);
  }
  void field(TableEntry& table) {
    read(table.columns, table.lifespan, table.layout.columns, table.checks, table.foreign_keys,
         table.fillfactor, table.with_options, table.on_commit);
  }

  void field(IndexColumn& column) {
    // Both had one value only.
    std::uint8_t encoding = 0;
    Oid collation = 0;
    read(column.key.type, column.key.descending, column.key.nulls_first, column.operator_class,
         encoding, collation);
  }
  void field(Exclusion& exclusion) { read(exclusion.operators, exclusion.conflict); }
  void field(IndexDefinition& index) {
    IndexShape& shape = index.shape;
    index.method = &stored_access_method(in_.sized());
    read(index.values, index.predicate, index.exclusion);
    read(shape.keys, shape.included, shape.unique, shape.nulls_not_distinct);
    read(shape.options.fillfactor, shape.options.deduplicate_items, shape.options.pages_per_range);
  }
  void field(IndexEntry& index) {
    read(index.columns, index.lifespan, index.table, index.definition, index.constraint,
         index.with_options);
    own(index.constraint_oid);
    read(index.constraint_comment);
  }

  void field(SequenceEntry& sequence) {
    SequenceOptions& options = sequence.options;
    read(sequence.columns, sequence.lifespan, sequence.owning_table, sequence.owning_column);
    read(options.type, options.start, options.increment, options.min, options.max, options.cache,
         options.cycle);
    own(sequence.counter);
  }

  void field(ViewEntry& view) {
    FormerViewText& former = view.former.emplace();
    // The names of the query's own columns, and where in the text each name stands.
    std::vector<std::string> result_names;
    std::vector<int> offsets;
    read(view.columns, view.lifespan, former.text, result_names);
    for (std::uint64_t count = in_.varint(); count > 0; --count) {
      FormerViewText::Name& name = former.relations.emplace_back();
      read(name.schema, name.name, name.object, name.columns, name.used_columns, offsets, offsets);
    }
    for (std::uint64_t count = in_.varint(); count > 0; --count) {
      FormerViewText::Name& name = former.types.emplace_back();
      read(name.schema, name.name, name.object, offsets);
    }
  }

  void field(ColumnStatistics::CommonValue& common) { read(common.value, common.fraction); }
  void field(ColumnStatistics& column) {
    read(column.null_fraction, column.average_bytes, column.distinct, column.common_values,
         column.histogram, column.correlation);
  }
  void field(StatisticsEntry& statistics) {
    read(statistics.row_count, statistics.page_count, statistics.columns);
  }

  ByteReader in_;
  FieldContext& context_;
};

}  // namespace

void read_format_1(Bytes bytes, DecodedObject& decoded, FieldContext& context) {
  Format1Reader(bytes, context).read_object(decoded);
}

}  // namespace sw
