// Declaring a system relation, and producing its rows.
//
// Columns are declared as in "relname name, relhasrules bool = f", with the type names of pg_type.
// A row names the columns that it sets; the others take their default, or else NULL.
#pragma once

#include <concepts>
#include <initializer_list>

#include "catalog/catalog_session.h"
#include "system_views/system_keys.h"

namespace sw {

// One column of one row. It borrows a string.
struct Cell {
  Cell(std::string_view column_name, Value content) : column(column_name), value(content) {}
  // Bools and "char" are integers too.
  Cell(std::string_view column_name, std::integral auto number)
      : Cell(column_name, Value::from_int(static_cast<std::int64_t>(number))) {}
  Cell(std::string_view column_name, double number)
      : Cell(column_name, Value::from_double(number)) {}
  Cell(std::string_view column_name, std::string_view text)
      : Cell(column_name, Value::from_bytes(text)) {}
  template <typename T>
  Cell(std::string_view column_name, const std::optional<T>& content)
      : Cell(content ? Cell(column_name, *content) : Cell(column_name, Value())) {}

  std::string_view column;
  Value value;
};

// `content` if `condition` holds, and otherwise NULL.
template <typename T>
std::optional<T> only_if(bool condition, T content) {
  return condition ? std::optional<T>(std::move(content)) : std::nullopt;
}

// A boolean, as information_schema spells it.
inline std::string_view yes_or_no(bool truth) { return truth ? "YES" : "NO"; }

// A time from wall_clock_us() as a timestamptz. Zero gives NULL.
std::optional<std::int64_t> timestamp_of(std::int64_t wall_us);

// One scan of a system relation, under one snapshot of the catalog.
class SystemRows {
 public:
  SystemRows(CatalogSession& session, const Relation& relation, Row defaults,
             VirtualTableEntry::RowConsumer consume);

  // Leaves out the rows that have another value in the key's column.
  void restrict_to(const SystemKey& key, Value value);
  void add(std::initializer_list<Cell> cells) { add_cells(cells); }
  void add_cells(std::span<const Cell> cells);
  // False if a row with these cells would be left out.
  bool may_want(std::initializer_list<Cell> cells) const;

  CatalogSession& session() const { return session_; }
  const CatalogSnapshot& catalog() const { return *catalog_; }
  // Those of the session's database, and those that all databases share. A lookup sees only the
  // ones that its key finds.
  template <typename Entry>
  std::vector<std::shared_ptr<const Entry>> all() const {
    std::vector<std::shared_ptr<const Entry>> entries;
    for (const ObjectPtr& object : objects()) {
      if (auto entry = entry_cast<Entry>(object)) entries.push_back(std::move(entry));
    }
    return entries;
  }
  std::vector<ObjectPtr> objects() const;
  std::string owner_name_of(const CatalogObject& object) const {
    return catalog_->role_name(object.owner);
  }
  // Whether the current user has any of these privileges.
  bool may(Privileges privileges, const CatalogObject& object) const {
    return (session_.authority().privileges_on(object) & privileges) != 0;
  }
  // Whether the current user can do anything with it, which is when information_schema shows it.
  bool is_accessible(const Relation& relation) const {
    return session_.may_access(relation) &&
           (session_.authority().owns(relation) || may(all_privileges(relation.kind), relation));
  }

  // What these make lasts until the next row has been added.
  Arena& arena() { return arena_; }
  Value integers(const std::vector<std::int64_t>& numbers, std::int32_t lower_bound = 1);
  // NULL if there are none.
  Value texts(const std::vector<std::string>& strings);
  // NULL while the object has its default privileges.
  Value acl_of(const CatalogObject& object);

 private:
  CatalogSession& session_;
  CatalogSnapshotPtr catalog_;
  const Relation& relation_;
  Row defaults_;
  VirtualTableEntry::RowConsumer consume_;
  // Null for a scan of all rows.
  const SystemKey* key_ = nullptr;
  Value sought_;
  std::vector<Value> row_;
  Arena arena_;
};

struct SystemRelation {
  // PostgreSQL's number for a catalog table. A view has none, and is numbered by its position.
  Oid oid = kNoOid;
  std::string_view name;
  std::string_view columns;
  // Null if it describes a feature that Sapwood lacks, and so has no rows.
  void (*produce)(SystemRows& rows) = nullptr;
  Oid schema = kSystemSchemaOid;
};

VirtualTablePtr make_virtual_table(const SystemRelation& declaration, Oid oid);

}  // namespace sw
