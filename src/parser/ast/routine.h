// The syntax tree of what defines and calls routines, operators and casts. See names.h for what
// holds throughout the tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parser/ast/ddl.h"
#include "parser/ast/utility.h"

namespace sw::ast {

// A type, or with a `column`, table.column%TYPE: the type's name is then the table's.
struct RoutineType {
  TypeName type;
  std::string column;
  // SETOF
  bool is_set = false;
};

struct RoutineParameter {
  // The columns of RETURNS TABLE are the last parameters, and have the mode kTable.
  enum class Mode : std::uint8_t { kUnstated, kIn, kOut, kInOut, kVariadic, kTable };

  Mode mode = Mode::kUnstated;
  std::string name;
  RoutineType type;
  ExprPtr default_value;
};

// The parameters of a routine, the operands of an operator, or the source and target of a cast.
struct Signature {
  std::vector<RoutineParameter> parameters;
};

// What both CREATE and ALTER can say of a routine.
struct RoutineProperties {
  // The keyword, in lower case.
  std::optional<std::string> volatility;
  std::optional<bool> is_strict;
  std::optional<bool> is_security_definer;
  std::optional<bool> is_leakproof;
  std::optional<std::string> parallel;
  std::optional<std::string> cost;
  std::optional<std::string> rows;
  std::vector<Set> settings;
};

// CREATE FUNCTION or PROCEDURE.
struct CreateRoutine {
  bool is_procedure = false;
  bool or_replace = false;
  QualifiedName name;
  std::vector<RoutineParameter> parameters;
  std::optional<RoutineType> result;
  std::optional<std::string> language;
  RoutineProperties properties;
  // AS '...'
  std::optional<std::string> source;
  // The statements of BEGIN ATOMIC. RETURN x arrives as SELECT x.
  std::optional<std::vector<StatementPtr>> body;
  // The body is a lone RETURN.
  bool is_return = false;
};

struct AlterRoutine {
  ObjectRef routine;
  RoutineProperties properties;
};

// `name = value`, where the value is a type, a function's or an operator's name, or a constant.
struct DefinitionItem {
  std::string name;
  // Also holds any other name.
  std::optional<TypeName> type;
  // A constant, or the last part of a name.
  std::optional<std::string> text;
};

struct CreateAggregate {
  bool or_replace = false;
  QualifiedName name;
  // Absent in the older syntax, which has the item BASETYPE.
  std::optional<std::vector<RoutineParameter>> parameters;
  std::vector<DefinitionItem> items;
};

struct CreateOperator {
  QualifiedName name;
  std::vector<DefinitionItem> items;
};

struct CreateCast {
  enum class Context : std::uint8_t { kImplicit, kAssignment, kExplicit };

  TypeName source;
  TypeName target;
  // With its signature. Absent for WITH INOUT and WITHOUT FUNCTION.
  std::optional<QualifiedName> function;
  bool is_by_text = false;
  Context context = Context::kExplicit;
};

struct Do {
  std::string source;
  std::optional<std::string> language;
};

struct CallProcedure {
  // A FunctionCall.
  ExprPtr call;
};

}  // namespace sw::ast
