// What binding the body of a routine in SQL takes: its parameters' names, and the step from its
// last statement to its result.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "binder/binder.h"
#include "binder/routine/variables.h"
#include "catalog/entries/routine_entry.h"

namespace sw {

// A routine's types in one call, in which none is polymorphic.
struct CallTypes {
  // For those of a call, which has the types `arguments`. With none, a polymorphic type stays.
  CallTypes(const RoutineEntry& routine, std::span<const Type* const> arguments);

  // For each of the routine's, outputs too.
  std::vector<ColumnType> parameters;
  ColumnType result;
  // The fields of a result that is made of OUT parameters.
  std::vector<Variables::Field> outputs;
};

// Parameter n of a statement is argument n of the call.
class ParameterNames final : public Variables {
 public:
  ParameterNames(const RoutineEntry& routine, const CallTypes& types);

  Precedence precedence() const override { return Precedence::kColumn; }
  bool has(std::span<const std::string> names) const override { return find(names).has_value(); }
  Found use(std::span<const std::string> names) override { return find(names).value(); }
  std::vector<const Type*> parameter_types() const override;

 private:
  std::optional<Found> find(std::span<const std::string> names) const;

  std::string routine_name_;
  // The name is empty for one that the body cannot read by it.
  std::vector<Field> arguments_;
  // $n counts only the inputs.
  std::vector<std::uint32_t> inputs_;
};

// One statement of such a body.
struct BodyStatement {
  // Null unless the body is a string.
  std::shared_ptr<const std::string> text;
  std::shared_ptr<const ast::Statement> syntax;
  // Null if it is one. It reads its tables as a view does whose reader's privileges count.
  std::shared_ptr<const ViewEntry> outline;
};
std::vector<BodyStatement> statements_of(const RoutineEntry& routine);

// The routine's result, from a row of its last statement as columns 0, 1 and so on. `columns` is
// null if that gives no rows. Throws 42P13 if they do not fit. Requires: the result is not void.
ExprPtr bind_sql_result(const RoutineEntry& routine, const CallTypes& types,
                        const std::vector<ResultColumn>* columns, const BindContext& context);

// What a SELECT computes, if it is just one expression that needs no executor. Otherwise null.
ExprPtr sole_expression_of(const BoundStatement& statement);

}  // namespace sw
