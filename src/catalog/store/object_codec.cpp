#include "catalog/store/object_codec.h"

#include "catalog/entries/enum_entry.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/store/field_archive.h"
#include "catalog/user_types.h"

namespace sw {

// These lists are the stored format. To add a field, raise the version and read the field only
// from objects of that version. Version 2 added whether an index is valid.
constexpr std::uint8_t kCatalogFormatVersion = 2;

void transfer(auto& io, AclItem& item) {
  io(item.grantee, item.grantor, item.privileges, item.grant_options);
}

void transfer(auto& io, LoginSetting& setting) {
  io(setting.name, setting.value, setting.database);
}

void transfer(auto& io, Membership& membership) {
  io(membership.role, membership.grantor, membership.has_admin_option);
}

void transfer(auto& io, ColumnType& type) { io(type.type, type.modifier); }

void transfer(auto& io, Column& column) {
  io(column.name, column.type, column.not_null, column.is_dropped, column.default_value,
     column.generated, column.identity, column.statistics_target, column.comment);
}

void transfer(auto& io, RowLayout::Column& column) { io(column.form, column.missing); }

void transfer(auto& io, CheckConstraint& check) {
  io.oid(check.oid);
  io(check.name, check.condition, check.is_validated, check.comment);
}

void transfer(auto& io, ForeignKey& key) {
  io.oid(key.oid);
  io(key.name, key.columns, key.referenced_columns, key.referenced_table, key.referenced_index,
     key.on_update, key.on_delete, key.match_full, key.is_deferrable, key.is_initially_deferred,
     key.is_validated, key.comment);
}

void transfer(auto& io, IndexColumn& column) {
  std::uint8_t encoding = kKeyEncodingVersion;
  // Zero is the order of code points, which is the only one so far.
  Oid collation = 0;
  io(column.key.type, column.key.descending, column.key.nulls_first, column.operator_class,
     encoding, collation);
  if (encoding != kKeyEncodingVersion || collation != 0) {
    throw unsupported(fmt::format("index key encoding {} with collation {}", encoding, collation));
  }
}

void transfer(auto& io, Exclusion& exclusion) { io(exclusion.operators, exclusion.conflict); }

void transfer(auto& io, IndexDefinition& index) {
  IndexShape& shape = index.shape;
  io(index.method, index.values, index.predicate, index.exclusion);
  io(shape.keys, shape.included, shape.unique, shape.nulls_not_distinct);
  io(shape.options.fillfactor, shape.options.deduplicate_items, shape.options.pages_per_range);
}

void transfer(auto& io, ViewSource& source) {
  io(source.schema, source.name, source.relation, source.column_names, source.used_columns,
     source.offsets, source.aliased_offsets);
}

void transfer(auto& io, ViewTypeName& name) { io(name.schema, name.name, name.type, name.offsets); }

void transfer(auto& io, ColumnStatistics::CommonValue& common) {
  io(common.value, common.fraction);
}

void transfer(auto& io, ColumnStatistics& column) {
  io(column.null_fraction, column.average_bytes, column.distinct, column.common_values,
     column.histogram, column.correlation);
}

void transfer(auto& io, DatabaseEntry& database) {
  io(database.is_template, database.allows_connections, database.connection_limit,
     database.settings);
}

void transfer(auto& io, RoleEntry& role) {
  io(role.is_superuser, role.inherits, role.may_create_roles, role.may_create_databases,
     role.may_log_in, role.may_replicate, role.bypasses_row_security);
  io(role.connection_limit, role.verifier, role.valid_until, role.memberships, role.settings);
}

void transfer(auto& io, DefaultPrivilegesEntry& defaults) { io(defaults.schema, defaults.target); }

void transfer(auto& io, EnumEntry& type) {
  io.oid(type.array_oid);
  io(type.definition);
  type.label_oids.resize(type.definition->labels.size());
  for (Oid& label : type.label_oids) io.oid(label);
}

void transfer(auto& io, SchemaEntry& schema) { io(schema.is_temporary); }

void transfer(auto& io, ExtensionEntry& extension) { io(extension.schema, extension.version); }

void transfer(auto& io, TableEntry& table) {
  io(table.columns, table.lifespan, table.layout.columns, table.checks, table.foreign_keys,
     table.fillfactor, table.options, table.on_commit);
}

void transfer(auto& io, IndexEntry& index) {
  io(index.columns, index.lifespan, index.table, index.definition, index.constraint, index.options);
  io.oid(index.constraint_oid);
  io(index.constraint_comment);
}

void transfer(auto& io, SequenceEntry& sequence) {
  SequenceOptions& options = sequence.options;
  io(sequence.columns, sequence.lifespan, sequence.owning_table, sequence.owning_column);
  io(options.type, options.start, options.increment, options.min, options.max, options.cache,
     options.cycle);
  io.oid(sequence.counter);
}

void transfer(auto& io, ViewEntry& view) {
  io(view.columns, view.lifespan, view.query, view.result_names, view.sources, view.type_names);
}

void transfer(auto& io, StatisticsEntry& statistics) {
  io(statistics.row_count, statistics.page_count, statistics.columns);
}

namespace {

// How one kind of object is made, written and read.
struct KindCodec {
  ObjectKind kind;
  std::shared_ptr<CatalogObject> (*make)();
  void (*write)(FieldWriter&, CatalogObject&);
  void (*read)(FieldReader&, CatalogObject&);
};

template <typename Entry>
KindCodec codec_of() {
  const auto transfer_entry = [](auto& io, CatalogObject& object) {
    io.oid(object.oid);
    io(object.database, object.parent, object.name, object.owner, object.acl, object.comment);
    io(static_cast<Entry&>(object));
  };
  const auto make = []() -> std::shared_ptr<CatalogObject> { return std::make_shared<Entry>(); };
  return {Entry().kind, make, transfer_entry, transfer_entry};
}

const KindCodec& find_codec(ObjectKind kind) {
  static const KindCodec codecs[] = {
      codec_of<DatabaseEntry>(),
      codec_of<SchemaEntry>(),
      codec_of<TableEntry>(),
      codec_of<IndexEntry>(),
      codec_of<SequenceEntry>(),
      codec_of<ViewEntry>(),
      codec_of<StatisticsEntry>(),
      codec_of<ExtensionEntry>(),
      codec_of<RoleEntry>(),
      codec_of<EnumEntry>(),
      codec_of<DefaultPrivilegesEntry>(),
  };
  for (const KindCodec& codec : codecs) {
    if (codec.kind == kind) return codec;
  }
  throw corrupted(
      fmt::format("the catalog holds an object of unknown kind {}", static_cast<int>(kind)));
}

}  // namespace

std::string encode_object(const CatalogObject& object) {
  std::string bytes;
  FieldWriter out(bytes);
  std::uint8_t version = kCatalogFormatVersion;
  ObjectKind kind = object.kind;
  out(version, kind);
  // The field lists serve the reader too, so they cannot be const; the writer changes nothing.
  find_codec(kind).write(out, const_cast<CatalogObject&>(object));

  if (const auto* table = object.as<TableEntry>()) {
    TableFiles files = table->table->files();
    out(files.rows, files.large_values);
  } else if (const auto* index = object.as<IndexEntry>()) {
    FileId file = index->index->file_id();
    bool is_valid = index->index->is_valid();
    out(file, is_valid);
  }
  return bytes;
}

bool encodes_type(Bytes bytes) {
  return bytes.size() > 1 && static_cast<ObjectKind>(bytes[1]) == ObjectKind::kEnum;
}

DecodedObject decode_object(Bytes bytes, const FunctionRegistry& functions, UserTypes& types) {
  FieldReader in(bytes, functions, types);
  std::uint8_t version = 0;
  ObjectKind kind{};
  in(version, kind);
  if (version == 0 || version > kCatalogFormatVersion) {
    throw unsupported(fmt::format("catalog format version {}", version));
  }

  const KindCodec& codec = find_codec(kind);
  DecodedObject decoded{.object = codec.make()};
  codec.read(in, *decoded.object);
  if (kind == ObjectKind::kTable) in(decoded.table_files.rows, decoded.table_files.large_values);
  if (kind == ObjectKind::kIndex) in(decoded.index_file);
  if (kind == ObjectKind::kIndex && version >= 2) in(decoded.index_is_valid);
  if (!in.at_end()) {
    throw corrupted(fmt::format("catalog object {} has trailing bytes", decoded.object->oid));
  }
  if (kind == ObjectKind::kEnum) {
    auto& entry = static_cast<EnumEntry&>(*decoded.object);
    entry.type = &types.add_enum(entry.oid, entry.array_oid, entry.name);
    entry.type->set_fallback_definition(entry.definition);
  }
  decoded.highest_oid = in.highest_oid();
  return decoded;
}

}  // namespace sw
