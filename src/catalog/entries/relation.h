// A relation is whatever shares a schema's names with tables: indexes, sequences and views too.
#pragma once

#include <optional>
#include <string_view>

#include "catalog/entries/catalog_object.h"
#include "expr/expr.h"
#include "txn/lock_mode.h"

namespace sw {

struct Column {
  // Stored: never renumber.
  enum class Identity : std::uint8_t { kNone = 0, kByDefault = 1, kAlways = 2 };

  std::string name;
  ColumnType type;
  bool not_null = false;
  // A dropped column keeps its position and its type, has no name, and is written as NULL.
  bool is_dropped = false;
  // Null if there is none; else of exactly the column's type. For a serial or identity column it
  // calls nextval().
  ExprPtr default_value;
  // GENERATED ALWAYS AS (...) STORED, over the table's column numbers. Null if not generated.
  ExprPtr generated;
  Identity identity = Identity::kNone;
  // SET STATISTICS: how much ANALYZE keeps. Negative for the default.
  std::int32_t statistics_target = -1;
  std::string comment;
  // As COLLATE gave it, for display, since all collations order alike. kNoOid for its type's own.
  Oid collation = kNoOid;
  // What pg_attrdef calls its default or generation expression. kNoOid while it has neither.
  Oid default_oid = kNoOid;
  // Kept only to be shown and dumped: SET STORAGE and SET COMPRESSION, as pg_attribute's letters or
  // zero, and SET (...).
  char storage = 0;
  char compression = 0;
  std::vector<std::string> options;
};

// Stored: never renumber.
enum class Lifespan : std::uint8_t { kPermanent = 0, kUnlogged = 1, kTemporary = 2 };

// Those of a table, and of whatever stands for one.
inline constexpr Privileges kTablePrivileges =
    privilege::kInsert | privilege::kSelect | privilege::kUpdate | privilege::kDelete |
    privilege::kTruncate | privilege::kReferences | privilege::kTrigger;

struct Relation : CatalogObject {
  using CatalogObject::CatalogObject;
  static bool has_kind(ObjectKind other) { return class_of(other).names == NameSpace::kRelations; }

  void list_fields(Fields& io) override;
  void number_parts(FunctionRef<Oid()> allocate) override;

  // Never finds a dropped column.
  std::optional<ColumnNo> find_column(std::string_view column_name) const;
  // The numbers of the columns that are not dropped.
  std::vector<ColumnNo> live_columns() const;

  LockTag lock_tag() const { return {LockTag::Kind::kRelation, database, oid}; }

  // By column number.
  std::vector<Column> columns;
  Lifespan lifespan = Lifespan::kPermanent;
  // WITH (...) as it was given, for display: "fillfactor=70".
  std::vector<std::string> with_options;
  // For a table, a view or a composite: the type of its rows, and that of their arrays.
  Oid row_type = kNoOid;
  Oid row_array_type = kNoOid;
};

using RelationPtr = std::shared_ptr<const Relation>;

}  // namespace sw
