#include "catalog/store/object_codec.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/entries/fields.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/routine_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/type_entry.h"
#include "catalog/store/format_1.h"
#include "catalog/user_types.h"
#include "table/table_index.h"

namespace sw {
namespace {

constexpr std::uint8_t kCatalogFormatVersion = 2;

ObjectFiles files_of(const CatalogObject& object) {
  if (const auto* table = object.as<TableEntry>()) return {.table = table->table->files()};
  const auto* index = object.as<IndexEntry>();
  if (index == nullptr) return {};
  return {.index = index->index->file_id(), .index_is_valid = index->index->is_valid()};
}

// Tags from 100 on are for the files.
void list_stored_fields(Fields& io, CatalogObject& object, ObjectFiles& files) {
  object.list_fields(io);
  if (object.kind == ObjectKind::kTable) {
    io(100, files.table.rows);
    io(101, files.table.large_values);
  } else if (object.kind == ObjectKind::kIndex) {
    io(102, files.index);
    io(103, files.index_is_valid);
  }
}

struct StoredHeader {
  explicit StoredHeader(Bytes bytes) {
    ByteReader in(bytes);
    version = in.fixed<std::uint8_t>();
    if (version == 0 || version > kCatalogFormatVersion) {
      throw unsupported(fmt::format("catalog format version {}", version));
    }
    kind = in.fixed<ObjectKind>();
    // Any tagged field may be absent, so only their total size can show that some were cut off.
    fields = version == 1 ? in.rest() : in.sized();
    if (version > 1 && !in.rest().empty()) throw corrupted("a catalog object has bytes left over");
  }

  std::uint8_t version;
  ObjectKind kind;
  Bytes fields;
};

DecodedObject decode_object(const StoredHeader& header, FieldContext context) {
  DecodedObject decoded{.object = class_of(header.kind).make()};
  if (header.version == 1) {
    read_format_1(header.fields, decoded, context);
  } else {
    const auto list = [&](Fields& io) { list_stored_fields(io, *decoded.object, decoded.files); };
    Fields::read(header.fields, list, context);
  }
  for (const Oid oid : context.own_oids) decoded.highest_oid = std::max(decoded.highest_oid, oid);
  return decoded;
}

void define_row_type(const CatalogObject& object, UserTypes& types) {
  const auto* relation = object.as<Relation>();
  if (relation == nullptr || relation->row_type == kNoOid) return;
  types.propose_row_type(*relation);
  types.commit_row_type(relation->oid);
}

}  // namespace

EncodedObject encode_object(const CatalogObject& object) {
  ObjectFiles files = files_of(object);
  // The lists of fields serve the reader too, so they cannot be const.
  auto& fields = const_cast<CatalogObject&>(object);
  FieldContext context;
  std::string bytes;
  ByteWriter out(bytes);
  out.fixed(kCatalogFormatVersion);
  out.fixed(object.kind);
  out.sized(Fields::write([&](Fields& io) { list_stored_fields(io, fields, files); }, context));
  return {std::move(bytes), std::move(context.own_oids)};
}

std::vector<DecodedObject> decode_objects(std::span<const std::string> encoded,
                                          const FunctionRegistry& functions, UserTypes& types,
                                          const std::unordered_map<Oid, Oid>* new_oids) {
  // Any object may use any type, so first each type is read just far enough to give it an identity.
  std::unordered_map<Oid, Type*> declared;
  for (const std::string& bytes : encoded) {
    const StoredHeader header(bytes);
    // Format 1 had no row types.
    if (Relation::has_kind(header.kind) && header.version > 1) {
      const DecodedObject outline = decode_object(header, {.new_oids = new_oids});
      define_row_type(*outline.object, types);
    }
    if (!TypeEntry::has_kind(header.kind)) continue;
    const DecodedObject outline = decode_object(header, {.new_oids = new_oids});
    declared[outline.object->oid] = types.add(outline.object->as<TypeEntry>()->make_type());
  }

  // Likewise, any expression may call any function.
  std::unordered_map<Oid, std::shared_ptr<const Function>> callable;
  for (const std::string& bytes : encoded) {
    const StoredHeader header(bytes);
    if (!CallableEntry::has_kind(header.kind)) continue;
    const DecodedObject outline = decode_object(header, {.types = &types, .new_oids = new_oids});
    outline.object->derive();
    callable[outline.object->oid] = outline.object->as<CallableEntry>()->function;
  }

  std::vector<DecodedObject> objects;
  for (const std::string& bytes : encoded) {
    objects.push_back(
        decode_object(StoredHeader(bytes), {&functions, &types, new_oids, &callable}));
    CatalogObject& object = *objects.back().object;
    object.derive();
    define_row_type(object, types);
    if (!TypeEntry::has_kind(object.kind)) continue;
    auto& entry = static_cast<TypeEntry&>(object);
    entry.type = declared.at(entry.oid);
    entry.announce();
  }
  return objects;
}

}  // namespace sw
