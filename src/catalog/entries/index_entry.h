// An index, and the constraint that it enforces, if any; the two share their name. Its columns are
// the keys and then the included columns.
#pragma once

#include "catalog/entries/relation.h"
#include "table/index_definition.h"

namespace sw {

class TableIndex;

struct IndexEntry : EntryOf<ObjectKind::kIndex, Relation> {
  // Stored: never renumber.
  enum class Constraint : std::uint8_t { kNone, kPrimaryKey, kUnique, kExclusion };

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  // The table's column that value `position` is, or nullopt if it is an expression.
  std::optional<ColumnNo> table_column(std::size_t position) const;

  Oid table = kNoOid;
  IndexDefinition definition;
  std::shared_ptr<TableIndex> index;
  Constraint constraint = Constraint::kNone;
  Oid constraint_oid = kNoOid;
  std::string constraint_comment;
};

using IndexPtr = std::shared_ptr<const IndexEntry>;

// Throws XX001 if there is none.
const AccessMethod& stored_access_method(std::string_view name);

}  // namespace sw
