// A clone is made by encoding each object and decoding it under new oids, so a kind of object needs
// code here only if it has storage of its own.
#include "commands/ddl/database_clone.h"

#include <unordered_map>

#include "catalog/lasting_objects.h"
#include "catalog/sequence_store.h"
#include "catalog/store/object_codec.h"
#include "catalog/stored_records.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/table_storage.h"
#include "table/table_index.h"

namespace sw {
namespace {

void put_clone(Command& command, const CatalogObject& original,
               const std::shared_ptr<CatalogObject>& copy) {
  if (const auto* table = original.as<TableEntry>()) {
    auto& clone = static_cast<TableEntry&>(*copy);
    disarm_stored_records(clone);
    create_table_files(command, clone);
    copy_table_rows(command, *table, clone);
  } else if (const auto* sequence = original.as<SequenceEntry>()) {
    SequenceStore& sequences = command.sequences();
    sequences.create(command.txn(), copy->as<SequenceEntry>()->counter,
                     sequences.position(sequence->counter).value());
  }
  command.catalog().put(copy);
}

}  // namespace

void clone_database(Command& command, Oid source, Oid target) {
  std::unordered_map<Oid, Oid> new_oids{{source, target}};
  std::vector<ObjectPtr> originals;
  std::vector<std::string> encoded;
  for (const ObjectPtr& object : command.latest()->objects_in(source)) {
    if (object->database != source || !is_stored(*object, *command.latest())) continue;
    EncodedObject stored = encode_object(*object);
    for (const Oid oid : stored.own_oids) new_oids[oid] = command.allocate_oid();
    originals.push_back(object);
    encoded.push_back(std::move(stored.bytes));
  }

  Catalog& catalog = command.catalog().catalog();
  const std::vector<DecodedObject> copies =
      decode_objects(encoded, catalog.functions(), catalog.types(), &new_oids);
  // Schemas come first and indexes last, since each step may look up the objects of earlier ones.
  const auto step_of = [](const CatalogObject& object) {
    return object.kind == ObjectKind::kSchema ? 0 : 1 + (object.kind == ObjectKind::kIndex);
  };
  for (const int step : {0, 1, 2}) {
    for (std::size_t i = 0; i < copies.size(); ++i) {
      if (step_of(*originals[i]) != step) continue;
      if (const auto* index = copies[i].object->as<IndexEntry>()) {
        originals[i]->as<IndexEntry>()->index->require_valid();
        build_index_file(command, *command.get<TableEntry>(index->table), *index, "CREATE INDEX");
      } else {
        put_clone(command, *originals[i], copies[i].object);
      }
    }
  }
}

}  // namespace sw
