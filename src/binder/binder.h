// Gives a syntax tree its meaning, by PostgreSQL's rules: resolves names, overloads and casts, and
// infers the types of parameters. Takes the lock of each relation as it looks it up.
//
// Everything here throws SqlError, with a position where there is one, and keeps no state.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "binder/bound_statement.h"
#include "parser/literal_lifter.h"

namespace sw {

class CatalogSession;
class FunctionRegistry;
class Rewriter;
class Variables;
struct TriggerCall;
struct ViewEntry;

namespace ast {
struct Expr;
struct QualifiedName;
struct Select;
struct Statement;
struct TypeName;
}  // namespace ast

struct BindContext {
  CatalogSession& catalog;
  const FunctionRegistry& functions;
  const Rewriter& rewriter;
  // For reading literals.
  FormatContext format;
};

struct BindOptions {
  // What the client declared for $1, $2 and so on. Null entries, and those past the end, are
  // inferred.
  std::span<const Type* const> parameter_types;
  // False for a simple query, where $1 is an error.
  bool allows_parameters = false;
  // No parameter past the declared ones is inferred.
  bool takes_only_declared = false;
  // In the order of the text. Each becomes a parameter where that cannot change the meaning.
  std::span<const LiftedLiteral> literals;
  // Fills BoundStatement::tracked_tables.
  bool is_for_cursor = false;
  // Set if the statement is the outline of this view's query.
  const ViewEntry* outline_of = nullptr;

  // The rest is for a statement within a routine. Variables take the place of parameters.
  Variables* variables = nullptr;
  // Whose transition tables it may read.
  const TriggerCall* trigger = nullptr;
  // How many calls it is being inlined into.
  int inlining_depth = 0;
};

// Whether this is a SELECT, VALUES, INSERT, UPDATE, DELETE or MERGE.
bool is_bindable(const ast::Statement& statement);

// Requires: is_bindable(statement), or it is a CALL.
BoundStatement bind_statement(const ast::Statement& statement, const BindContext& context,
                              const BindOptions& options = {});

// The value of a lifted parameter, given the literals of any text with the statement's cache key.
// Bad input throws the error that binding that text would have.
Value read_lifted_literal(const LiftedParameter& parameter, std::span<const LiftedLiteral> literals,
                          const FormatContext& format, Arena& arena);

// Throws 42704 for an unknown type. The serial pseudo-types are the caller's.
ColumnType bind_type_name(const ast::TypeName& name, const BindContext& context);

// Throws 0A000 unless it is one of the collations that sort by code point.
Oid bind_collation(const ast::QualifiedName& name, const BindContext& context);

// Where an expression outside a query stands, which decides what it may contain and how errors
// name the place. None may hold a subquery, an aggregate, a window call or a parameter.
enum class ExprUse : std::uint8_t {
  kDefault,
  // A boolean.
  kCheck,
  // Immutable.
  kIndexKey,
  // An immutable boolean.
  kIndexPredicate,
  // Immutable.
  kGenerated,
  // ALTER COLUMN ... TYPE ... USING.
  kTransform,
  kExecuteArgument,
  // A boolean.
  kCopyWhere,
};

// The columns that such an expression may name; it refers to them by position.
struct ExprScope {
  struct Column {
    // Empty for a dropped column.
    std::string name;
    ColumnType type;
  };

  std::string table_name;
  std::vector<Column> columns;
  // That of the whole row, if it has one.
  Oid row_type = 0;
};

ExprScope scope_of(const Relation& relation);

// A bare string literal comes out as text.
ExprPtr bind_expression(const ast::Expr& expr, ExprUse use, const ExprScope& scope,
                        const BindContext& context);

// The same, and then cast as for storing in `column`.
ExprPtr bind_assigned_expression(const ast::Expr& expr, ExprUse use, const ExprScope& scope,
                                 const ExprScope::Column& column, const BindContext& context);

// For a parameter's DEFAULT. A literal stays unknown if the parameter is polymorphic.
ExprPtr bind_parameter_default(const ast::Expr& expr, ColumnType type, const BindContext& context);

// Casts a bound expression as for storing in a column of `type`; null if no such cast exists.
ExprPtr cast_for_assignment(const ExprPtr& value, ColumnType type, const BindContext& context);

// The name that a select list would give the expression, such as "lower" or "?column?".
std::string column_name_of(const ast::Expr& expr);

}  // namespace sw
