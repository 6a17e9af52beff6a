// The syntax tree of a PL/pgSQL body. Immutable once parsed.
//
// Its own names are resolved: a variable is a position in Program::variables. The SQL within it is
// parsed but not bound, because the tables that it names may come and go while it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/function_ref.h"
#include "base/sql_error.h"
#include "parser/ast/names.h"
#include "parser/ast/utility.h"

namespace sw::plpgsql {

using VariableId = std::uint32_t;
// The latest of Program::names that is in view, or -1.
using ScopeId = std::int32_t;

// A statement or an expression of SQL. An expression is a SELECT without its keyword.
struct Sql {
  enum class Kind : std::uint8_t { kStatement, kExpression, kAssignment };

  Kind kind = Kind::kExpression;
  // As errors show it. Adding `offset_shift` to an offset in `syntax` gives one in here.
  std::string text;
  int offset_shift = 0;
  ast::StatementPtr syntax;
  ScopeId scope = -1;
  // Its number, below Program::sql_count, by which the interpreter finds its plan.
  std::uint32_t number = 0;
  // It is the query of a cursor, or gives the text of one.
  bool is_for_cursor = false;
};

// A query as written, or EXECUTE of a text.
struct QuerySource {
  Sql sql;
  bool is_dynamic = false;
  // USING
  std::vector<Sql> arguments;
};

struct DeclaredType {
  enum class Kind : std::uint8_t {
    // That of a parameter or of a trigger's variable, which whoever runs the program knows.
    kGiven,
    kNamed,
    kOfVariable,
    kOfColumn,
    kOfRow,
  };

  Kind kind = Kind::kGiven;
  // The type, or the table.
  ast::TypeName name;
  std::string column;
  VariableId variable = 0;
};

struct Variable {
  std::string name;
  int line = 0;
  DeclaredType type;
  bool is_constant = false;
  bool is_not_null = false;
  std::optional<Sql> initial_value;

  // For a cursor that is declared with its query.
  std::optional<QuerySource> cursor_query;
  std::vector<VariableId> cursor_parameters;
  bool scrolls = false;
};

// 22005.
SqlError constant_assigned(const Variable& variable);

// A link in a chain that leads from the innermost name outwards. A block's label precedes its
// variables.
struct Name {
  std::string text;
  // Absent for a label, whose text may be empty.
  std::optional<VariableId> variable;
  ScopeId outer = -1;
};

// A variable, or a field of one.
struct Target {
  VariableId variable = 0;
  std::string field;
};

struct Statement;
using Body = std::vector<Statement>;
// Tells blocks and loops apart, for EXIT and CONTINUE.
using JumpId = std::uint32_t;

struct Handler {
  // A code that ends in 000 stands for its class.
  std::vector<SqlState> conditions;
  bool takes_others = false;
  Body body;
};

struct Block {
  JumpId id = 0;
  std::vector<VariableId> variables;
  Body body;
  std::vector<Handler> handlers;
  // SQLSTATE and SQLERRM, if there are handlers.
  VariableId state_variable = 0;
  VariableId message_variable = 0;
};

// For `a[1] := x`, the value is a whole new `a`.
struct Assign {
  Target target;
  Sql value;
};

// IF, or CASE.
struct Choice {
  struct Arm {
    Sql condition;
    Body body;
  };

  // What a simple CASE compares. It goes into a record of one field, which the conditions read.
  std::optional<Assign> operand;
  std::vector<Arm> arms;
  std::optional<Body> otherwise;
  bool is_case = false;
};

struct OpenCursor {
  VariableId cursor = 0;
  // Absent if it was declared with one. The arguments are then in the order of its parameters.
  std::optional<QuerySource> query;
  std::vector<Sql> arguments;
  bool scrolls = false;
};

// What a loop goes over.
struct Forever {};
struct While {
  Sql condition;
};
struct OverIntegers {
  VariableId counter = 0;
  Sql first;
  Sql last;
  std::optional<Sql> step;
  bool is_reverse = false;
};
struct OverRows {
  std::vector<Target> targets;
  QuerySource query;
};
struct OverCursor {
  VariableId record = 0;
  OpenCursor open;
};
struct OverArray {
  std::vector<Target> targets;
  // The dimensions of each slice; zero for elements.
  int slice = 0;
  Sql array;
};

struct Loop {
  JumpId id = 0;
  std::variant<Forever, While, OverIntegers, OverRows, OverCursor, OverArray> range;
  Body body;
};

// EXIT, or CONTINUE.
struct Jump {
  JumpId target = 0;
  bool is_exit = false;
  std::optional<Sql> condition;
};

// RETURN, or RETURN NEXT.
struct Return {
  bool is_next = false;
  std::optional<Sql> value;
  // Set if the value is just a variable.
  std::optional<VariableId> variable;
};

struct ReturnQuery {
  QuerySource query;
};

// The parts of an error, for RAISE ... USING and for GET STACKED DIAGNOSTICS, and then what only
// GET DIAGNOSTICS gives.
enum class ErrorItem : std::uint8_t {
  kState,
  kMessage,
  kDetail,
  kHint,
  kColumn,
  kConstraint,
  kDataType,
  kTable,
  kSchema,
  kErrorContext,
  kCallContext,
  kRowCount,
};

struct Raise {
  struct Option {
    ErrorItem item;
    // As messages spell it.
    std::string name;
    Sql value;
  };

  // RAISE alone.
  bool is_again = false;
  Severity severity = Severity::kError;
  // A condition's name, or a SQLSTATE.
  std::string condition;
  std::optional<std::string> format;
  std::vector<Sql> arguments;
  std::vector<Option> options;
};

struct Assert {
  Sql condition;
  std::optional<Sql> message;
};

// Any statement of SQL, EXECUTE or PERFORM.
struct RunSql {
  QuerySource query;
  std::vector<Target> into;
  bool is_strict = false;
  bool is_perform = false;
};

// CALL or DO, either of which may end the transaction.
struct RunRoutine {
  Sql sql;
};

struct GetDiagnostics {
  bool is_stacked = false;
  std::vector<std::pair<Target, ErrorItem>> items;
};

// FETCH, or MOVE.
struct FetchCursor {
  VariableId cursor = 0;
  // Its cursor is unset, and `count` replaces its own.
  ast::Fetch motion;
  std::optional<Sql> count;
  std::vector<Target> into;
};

struct CloseCursor {
  VariableId cursor = 0;
};

struct EndTransaction {
  bool commits = false;
  bool chains = false;
};

struct Statement {
  std::variant<Block, Assign, Choice, Loop, Jump, Return, ReturnQuery, Raise, Assert, RunSql,
               RunRoutine, GetDiagnostics, OpenCursor, FetchCursor, CloseCursor, EndTransaction>
      node;
  // For an error's context: "line 3 at assignment".
  int line = 0;
  std::string_view kind;
};

// What a name means if it is both a variable and a column.
enum class NameConflict : std::uint8_t { kError, kUseVariable, kUseColumn };

struct Program {
  struct Found {
    VariableId variable;
    // Two if the first was a label.
    std::size_t names_used;
  };
  // What `a`, `a.b` or `a.b.c` begins with. `has_fields` says whether more names may follow it.
  std::optional<Found> find(ScopeId scope, std::span<const std::string> dotted,
                            FunctionRef<bool(VariableId)> has_fields) const;

  // It begins with those that the parser was given.
  std::vector<Variable> variables;
  std::vector<Name> names;
  VariableId found_variable = 0;
  // Those that a statement uses as cursors.
  std::vector<VariableId> cursors;
  // A Block.
  Statement main;
  std::uint32_t sql_count = 0;

  // From the lines that begin with #.
  std::optional<NameConflict> name_conflict;
  bool prints_strict_parameters = false;
};

}  // namespace sw::plpgsql
