// A view, and its query with every name resolved and every literal read.
//
// The query keeps the shape in which it was written, so that it can be printed for a dump. Its
// outline is SQL in which nothing is left to look up, only positions in the lists below:
//
//   SELECT o."2" AS total FROM relation."0" o WHERE (o."1" > ($1)::type."0")
//
// Here `relation."0"` is ranges[0], `o."2"` its column number 2, `$1` constants[0] and `type."0"`
// types[0]. Stars, USING and the aliases of joins have been written out. So no rename, no new or
// dropped column, and no setting of the reader changes what it means. `rewrite` makes and reads it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/entries/relation.h"

namespace sw {

// An item of any FROM clause in the query.
struct ViewRange {
  // Its alias in the outline, which no other range has.
  std::string name;
  // kNoOid for a subquery, a function or a WITH query.
  Oid relation = kNoOid;
  // If not, a relation goes by its present name.
  bool has_alias = false;
  // The names of its columns. For a relation, by number, and only where an alias gave one.
  std::vector<std::string> columns;
  bool lists_columns = false;
  // Whether the query reads it as one value, and which columns it reads singly.
  bool is_read_whole = false;
  std::vector<ColumnNo> used_columns;
};

// A field that is selected from a record. That of a relation's row follows its column's name.
// One without a name selects nothing, and keeps its relation from gaining columns.
struct ViewField {
  std::string name;
  Oid relation = kNoOid;
  ColumnNo column = 0;
};

// What a write to the view does, or why it cannot.
struct ViewWriting {
  // These two are stored: never renumber.
  enum class Obstacle : std::uint8_t {
    kNone,
    kDistinct,
    kGroupBy,
    kHaving,
    kSetOperation,
    kWith,
    kLimit,
    kAggregate,
    kWindow,
    kSetFunction,
    kSource,
  };
  enum class Origin : std::uint8_t { kColumn, kExpression, kSystemColumn, kWholeRow };

  struct Output {
    Origin origin = Origin::kExpression;
    // For kColumn, which alone can be written: its number in `source`.
    ColumnNo column = 0;
  };

  Obstacle obstacle = Obstacle::kSource;
  // If there is none: the one table or view that the query reads, and each of the view's columns.
  Oid source = kNoOid;
  std::vector<Output> outputs;
};

struct ViewQuery {
  std::string outline;
  std::vector<ViewRange> ranges;
  std::vector<ExprPtr> constants;
  std::vector<ColumnType> types;
  std::vector<ViewField> fields;
  // The primary keys that let it read columns by which it does not group.
  std::vector<Oid> keys;
  // The functions and operators that it calls outside pg_catalog. In place of a schema the outline
  // gives a position here: "0".digest(...), OPERATOR("0".=).
  std::vector<Oid> routines;
  ViewWriting writing;
};

void list_fields(Fields& io, ViewQuery& query);
void depend_on_query(Dependencies& edges, ObjectAddress dependent, const ViewQuery& query);

// A view of format 1: its text as written, and what the names in that meant.
struct FormerViewText {
  struct Name {
    // The schema may be empty.
    std::string schema;
    std::string name;
    // A relation or a type.
    Oid object = kNoOid;
    // By number, as they were then: empty for a dropped column, and absent for a later one.
    std::vector<std::string> columns;
    std::vector<ColumnNo> used_columns;
  };

  std::string text;
  std::vector<Name> relations;
  std::vector<Name> types;
};

struct ViewEntry : EntryOf<ObjectKind::kView, Relation> {
  // Stored: never renumber.
  enum class CheckOption : std::uint8_t { kNone, kLocal, kCascaded };

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  // Its only parts are the defaults of its columns.
  std::string describe_part(const ObjectAddress& part) const override;
  void remove_part(const ObjectAddress& part) override;

  // Its result columns are this relation's, by position.
  ViewQuery query;
  // In place of `query` until the upgrade converts it, and for good if it no longer binds.
  std::optional<FormerViewText> former;
  CheckOption check_option = CheckOption::kNone;
  bool is_security_barrier = false;
  // Its tables are read with the privileges of the current user, and not of its owner.
  bool is_security_invoker = false;
};

using ViewPtr = std::shared_ptr<const ViewEntry>;

}  // namespace sw
