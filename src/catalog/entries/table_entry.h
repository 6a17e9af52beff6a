// A table and the constraints that need no index. Its indexes, with the primary key and unique
// constraints, and its statistics are objects of their own: see CatalogSnapshot.
#pragma once

#include "catalog/entries/relation.h"
#include "heap/row_layout.h"

namespace sw {

class Table;

struct CheckConstraint {
  Oid oid = kNoOid;
  std::string name;
  // Boolean, over the table's column numbers. NULL passes.
  ExprPtr condition;
  // False after NOT VALID: new rows are checked, but old ones may fail.
  bool is_validated = true;
  std::string comment;
};

void list_fields(Fields& io, CheckConstraint& check);

struct ForeignKey {
  // Stored: never renumber.
  enum class Action : std::uint8_t { kNoAction, kRestrict, kCascade, kSetNull, kSetDefault };

  Oid oid = kNoOid;
  std::string name;
  // Pairwise, in the order written, which need not be the order of the index's keys.
  std::vector<ColumnNo> columns;
  std::vector<ColumnNo> referenced_columns;
  Oid referenced_table = kNoOid;
  // A unique index on exactly the referenced columns.
  Oid referenced_index = kNoOid;
  Action on_update = Action::kNoAction;
  Action on_delete = Action::kNoAction;
  // Those of `columns` that ON DELETE SET NULL or SET DEFAULT sets. Empty for all.
  std::vector<ColumnNo> set_columns;
  bool match_full = false;
  bool is_deferrable = false;
  bool is_initially_deferred = false;
  bool is_validated = true;
  std::string comment;
};

struct TableEntry : EntryOf<ObjectKind::kTable, Relation> {
  // Stored: never renumber.
  enum class OnCommit : std::uint8_t { kPreserveRows, kDeleteRows, kDrop };

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  std::string describe_part(const ObjectAddress& part) const override;
  void remove_part(const ObjectAddress& part) override;
  void number_parts(FunctionRef<Oid()> allocate) override;

  // Appends to `columns` and `layout` alike. Older rows read the column as `missing`.
  void add_column(Column column, Value missing = {});

  std::shared_ptr<Table> table;
  RowLayout layout;
  // Sorted by name, which is the order in which they are checked.
  std::vector<CheckConstraint> checks;
  std::vector<ForeignKey> foreign_keys;
  // DISABLE TRIGGER ALL: the foreign keys, its own or others', that changes to its rows ignore.
  // Some may have been dropped since.
  std::vector<Oid> disabled_keys;
  std::optional<int> fillfactor;
  OnCommit on_commit = OnCommit::kPreserveRows;
};

using TablePtr = std::shared_ptr<const TableEntry>;

}  // namespace sw
