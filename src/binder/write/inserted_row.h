// Turns the values of an INSERT, or of MERGE's INSERT, into a whole row of the table. Each value is
// cast straight to its column's type, with no common type among rows.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "binder/scope.h"

namespace sw {

class InsertedRow {
 public:
  // With no `targets`, the values go to the table's columns in order.
  InsertedRow(const Relation& table, std::span<const ast::ColumnTarget> targets,
              ast::Overriding overriding, StatementState& statement);

  // The column that the value at `position` goes to, or null. For a field or an element it is a
  // stand-in that has the name and the type of that part.
  const Column* column_at(std::size_t position) const;
  // A term with no expression stands for DEFAULT.
  std::vector<ExprPtr> assign(std::span<const Term> terms) const;
  // Puts assigned values, or references to them, in their places, and defaults in the others.
  std::vector<ExprPtr> complete(std::span<const ExprPtr> values) const;
  // The same, but only for the columns that are given values.
  std::vector<Assignment> assignments(std::span<const ExprPtr> values) const;

 private:
  void check_width(std::span<const Term> terms) const;
  ExprPtr assign(const Column& column, const Term& term) const;

  const Relation& table_;
  std::span<const ast::ColumnTarget> targets_;
  ast::Overriding overriding_;
  StatementState& statement_;
  std::vector<ColumnNo> columns_;
  // By position.
  std::map<std::size_t, Column> parts_;
};

}  // namespace sw
