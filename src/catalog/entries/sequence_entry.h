// A sequence's definition. Its position is not transactional, and lives in the SequenceStore.
#pragma once

#include "catalog/entries/relation.h"

namespace sw {

struct SequenceOptions {
  const Type* type = nullptr;
  std::int64_t start = 1;
  std::int64_t increment = 1;
  std::int64_t min = 1;
  std::int64_t max = INT64_MAX;
  std::int64_t cache = 1;
  bool cycle = false;
};

struct SequenceEntry : EntryOf<ObjectKind::kSequence, Relation> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  SequenceOptions options;
  // Its counter in the SequenceStore. A restart takes a new one, so that it can be rolled back.
  Oid counter = kNoOid;
  // OWNED BY: the column with which it is dropped.
  Oid owning_table = kNoOid;
  ColumnNo owning_column = 0;
};

using SequencePtr = std::shared_ptr<const SequenceEntry>;

}  // namespace sw
