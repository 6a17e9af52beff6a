// Converts terms to the types that their context needs. This is where unknown literals are read
// and where parameters get their types.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "binder/typing/literal_table.h"
#include "binder/typing/parameter_table.h"
#include "binder/typing/user_casts.h"
#include "expr/cast.h"
#include "types/composite.h"

namespace sw {

// Given the type chosen so far for a list of values, and the next one's type, the new choice.
// Null if the two are of different categories.
const Type* widen_common_type(const Type& chosen, const Type& next);

// A type that all of them convert to implicitly, or null. Text if all are unknown.
const Type* find_common_type(std::span<const Type* const> types);

// Throws 42883 unless values of the type can be sorted, or grouped.
void require_ordering(const Term& term);
void require_equality(const Term& term);

// Throws 42704 if there is none.
const Type& array_type_of(const Type& element, int offset);
ColumnType array_type_of(ColumnType element, int offset);

// `fields` has one for each attribute, of its type.
ExprPtr make_composite_row(const Type& type, std::span<const CompositeAttribute> attributes,
                           std::span<const ExprPtr> fields);

struct StatementState;

class Coercer {
 public:
  explicit Coercer(StatementState& statement);

  const UserCasts& casts() const { return casts_; }

  // Null if the context allows no such cast.
  ExprPtr try_cast(const Term& term, ColumnType type, CastContext context);
  // Requires: an implicit cast exists.
  ExprPtr cast_implicitly(const Term& term, const Type& type);
  // Throws 42846.
  ExprPtr cast_explicitly(const Term& term, ColumnType type, int offset);

  // For the argument of WHERE, LIMIT and the like. Throws 42804.
  ExprPtr require(const Term& term, const Type& type, std::string_view construct);
  // For storing in a column. Throws 42804.
  ExprPtr assign(const Term& term, std::string_view column, ColumnType type,
                 std::string_view noun = "expression");
  // Makes an unknown term text, and leaves any other as it is.
  ExprPtr settle(const Term& term);

  // ROW(...). Its unknown fields are text, until it is cast to a composite type.
  ExprPtr make_row(std::vector<Term> fields);

  // Casts the arms of a CASE, a UNION or the like to their common type, and returns it.
  ColumnType unify(std::span<Term> terms, std::string_view construct);

 private:
  ExprPtr give_type(const Term& unknown, ColumnType type);
  ExprPtr cast_row(const Term& row, const Type& type, CastContext context);
  std::vector<Term> fields_as_written(const Term& row);

  StatementState& statement_;
  ParameterTable& parameters_;
  LiteralTable& literals_;
  const UserCasts& casts_;
  std::map<ExprPtr, std::vector<Term>> written_rows_;
};

}  // namespace sw
