// What the binder decided about each part of a view's query as it was written, for
// capture_view_query() to make permanent. The keys are the addresses of nodes in the syntax tree.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "catalog/entries/view_entry.h"
#include "parser/ast/statement.h"

namespace sw {

struct FromRange;

struct Resolutions {
  struct Range {
    // As written, with the columns of a relation still unnamed.
    ViewRange stored;
    // For a join, which is written out wherever it is read: its columns' values.
    std::vector<ExprPtr> values;
  };
  // A column's range, and its name there: a number, or that of a system column.
  struct Place {
    const ast::Alias* range = nullptr;
    std::string column;
  };
  // An item of ORDER BY, GROUP BY or DISTINCT ON that names an output.
  struct Output {
    std::size_t position = 0;
    ExprPtr value;
  };
  struct StarColumn {
    ViewField field;
    ExprPtr value;
  };

  void note_range(const FromRange& range, const ast::Alias& alias);
  void note_value(const ast::Expr& expr, const ExprPtr& value);
  void note_routine(int offset, const Function& routine);
  void note_literal(const ast::Expr& source, const ExprPtr& constant);

  std::unordered_map<const ast::Alias*, Range> ranges;
  std::unordered_map<ColumnId, Place> places;
  std::unordered_map<const ast::Expr*, ExprPtr> values;
  // By the value.
  std::map<ExprPtr, const ast::Alias*> whole_rows;
  // A subquery that GROUP BY or ORDER BY has taken for an earlier one, and that one.
  std::unordered_map<const ast::Expr*, const ast::Expr*> repeats;
  // What a string was read as; several constants if it is compared with values of several types.
  std::unordered_map<const ast::Expr*, std::vector<ExprPtr>> literals;
  std::unordered_map<const ast::Expr*, std::vector<StarColumn>> stars;
  std::unordered_map<const ast::Expr*, Output> outputs;
  std::unordered_map<const ast::TypeName*, ColumnType> types;
  std::unordered_map<const ast::FieldSelection*, ViewField> fields;
  // The composite type that a ROW has become.
  std::unordered_map<const ast::Expr*, ColumnType> row_types;
  // Those that it relies on without selecting them.
  std::vector<ViewField> kept_attributes;
  // The pairs that USING or NATURAL compares.
  std::unordered_map<const ast::Join*, std::map<std::string, std::pair<ExprPtr, ExprPtr>>> merges;
  std::unordered_map<const ast::QualifiedName*, const ast::Alias*> locked_ranges;
  std::set<Oid> keys;
  // The functions and operators that were chosen, by the offset of the node that calls.
  std::map<int, std::vector<const Function*>> routines;

 private:
  std::map<ExprPtr, const ast::Expr*> first_subqueries_;
};

}  // namespace sw
