// A table and the constraints that need no index. Its indexes, with the primary key and unique
// constraints, and its statistics are objects of their own: see CatalogSnapshot.
#pragma once

#include "catalog/entries/relation.h"
#include "catalog/entries/view_entry.h"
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

// What makes a table a materialized view. Only a refresh writes its rows.
struct Materialization {
  ViewQuery query;
  bool is_populated = false;
  // The transactions that last gave it new files, and that last changed its rows in any way. They
  // are not stored, since every snapshot after a restart sees both.
  TxnId filled_by = TxnId::kNone;
  TxnId changed_by = TxnId::kNone;
};

// Settings that Sapwood has no need of, and keeps only to be shown and dumped.
struct TableTuning {
  // CLUSTER ON. This index, like the next, may have been dropped since.
  Oid clustered_index = kNoOid;
  // As pg_class.relreplident.
  char replica_identity = 'd';
  Oid replica_index = kNoOid;
  // WITH (toast....), without that prefix. Clients look for them in a pg_class row of their own.
  std::vector<std::string> toast_options;
  Oid toast_oid = kNoOid;
};

struct TableEntry : EntryOf<ObjectKind::kTable, Relation> {
  // Stored: never renumber.
  enum class OnCommit : std::uint8_t { kPreserveRows, kDeleteRows, kDrop };

  static const ObjectClass kClass;
  static const ObjectClass kMaterializedViewClass;
  ObjectKind shown_kind() const override {
    return materialization ? ObjectKind::kMaterializedView : kind;
  }
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  std::string describe_part(const ObjectAddress& part) const override;
  void remove_part(const ObjectAddress& part) override;
  void number_parts(FunctionRef<Oid()> allocate) override;

  // Appends to `columns` and `layout` alike. Older rows read the column as `missing`.
  void add_column(Column column, Value missing = {});
  // The plain view with the same name, owner, columns and query. Requires: it is materialized.
  ViewEntry as_view() const;

  std::shared_ptr<Table> table;
  RowLayout layout;
  std::optional<Materialization> materialization;
  TableTuning tuning;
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

// A view, or what as_view() gives for a materialized one. Null for any other object.
ViewPtr view_of(const ObjectPtr& object);

}  // namespace sw
