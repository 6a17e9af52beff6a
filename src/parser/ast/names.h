// What every part of the syntax tree shares: names, types and options.
//
// The tree says what was written and nothing more; no name in it has been looked up. It is
// immutable once parsed, so threads may share it, and a copy of a node shares its children.
// Identifiers are already folded to lower case and truncated. An empty string or a null pointer
// stands for a clause that was left out. An `offset` counts bytes from the start of the whole
// text given to the parser, and is -1 for what the grammar supplied by itself.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sw::ast {

struct Expr;
struct Select;
struct Signature;
struct Statement;

using ExprPtr = std::shared_ptr<const Expr>;
using ExprList = std::vector<ExprPtr>;
using SelectPtr = std::shared_ptr<const Select>;
using StatementPtr = std::shared_ptr<const Statement>;
using NameList = std::vector<std::string>;

// The name of a relation, type, function, operator or collation.
struct QualifiedName {
  std::string schema;
  std::string name;
  int offset = -1;
  // Only in `database.schema.name`. Whoever resolves the name checks that it is the current one.
  std::string database;
  // Where DDL names a routine, an operator or a cast: what tells it from its namesakes.
  std::shared_ptr<const Signature> signature;
};

// The SQL standard's spellings arrive translated: `integer` is pg_catalog.int4, `character(3)` is
// pg_catalog.bpchar with modifier 3, and `interval day` has PostgreSQL's field mask as a modifier.
struct TypeName {
  QualifiedName name;
  std::vector<std::int32_t> modifiers;
  bool is_array = false;
};

// An entry of an option list, such as WITH (fillfactor = 90) or EXPLAIN (ANALYZE, COSTS off).
// Keyword forms arrive as the list form would: VACUUM FULL has the option "full".
struct Option {
  // With its prefix, if it has one: "toast.autovacuum_enabled".
  std::string name;
  // A word, a string or a number, as text. Absent for a bare name and for NO MAXVALUE.
  std::optional<std::string> value;
  // For FORCE_QUOTE (a, b) and OWNED BY t.c. A lone `*` is the value "*" instead.
  NameList list;
  int offset = -1;

  // These throw SqlError if the value is missing or of another kind. A bare name is true.
  bool as_bool() const;
  std::int64_t as_integer() const;
  const std::string& as_string() const;
};
using OptionList = std::vector<Option>;

struct RoleName {
  enum class Kind : std::uint8_t { kNamed, kCurrentUser, kSessionUser, kPublic };
  Kind kind = Kind::kNamed;
  std::string name;
};

enum class SortDirection : std::uint8_t { kDefault, kAscending, kDescending };
enum class NullsOrder : std::uint8_t { kDefault, kFirst, kLast };

// A key of CREATE INDEX, EXCLUDE or ON CONFLICT. Exactly one of `column` and `expr` is set.
struct IndexElement {
  std::string column;
  ExprPtr expr;
  std::optional<QualifiedName> collation;
  std::optional<QualifiedName> operator_class;
  SortDirection direction = SortDirection::kDefault;
  NullsOrder nulls = NullsOrder::kDefault;
};

}  // namespace sw::ast
