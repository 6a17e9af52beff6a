#include "catalog/entries/sequence_entry.h"

#include "catalog/entries/fields.h"

namespace sw {

constinit const ObjectClass SequenceEntry::kClass = class_for<SequenceEntry>({
    .kind = ObjectKind::kSequence,
    .noun = "sequence",
    .names = NameSpace::kRelations,
    .privileges = privilege::kSelect | privilege::kUpdate | privilege::kUsage,
});

void SequenceEntry::list_fields(Fields& io) {
  Relation::list_fields(io);
  io(20, options.type);
  io(21, options.start);
  io(22, options.increment);
  io(23, options.min);
  io(24, options.max);
  io(25, options.cache);
  io(26, options.cycle);
  io.own(27, counter);
  io.reference(28, owning_table);
  io(29, owning_column);
}

void SequenceEntry::add_dependencies(Dependencies& edges) const {
  if (owning_table == kNoOid) return;
  edges.push_back(
      {{oid}, ObjectAddress::column(owning_table, owning_column), Dependency::Kind::kAutomatic});
}

}  // namespace sw
