// A view through which one INSERT, UPDATE or DELETE goes to a table. `rewrite` implements it.
//
// The statement's target is the table from the start. What it reads of the view are expressions
// over the table's columns. What it assigns is first bound by the view's columns, and then
// redirected.
#pragma once

#include <span>
#include <vector>

#include "binder/scope.h"

namespace sw {

class WrittenView {
 public:
  virtual ~WrittenView() = default;

  virtual const RelationPtr& table() const = 0;
  // Turns a range for one version of the table's row into a range for the view's.
  virtual void show_through(FromRange& range, const TableSource& row) = 0;

  // The view, with columns that have the defaults and restrictions which apply to each write.
  virtual const Relation& as_inserted() const = 0;
  virtual const Relation& as_updated() const = 0;
  // These go from the view's columns to the table's, and throw 0A000 for one that is not the
  // table's. The first gives a whole row, with defaults filled in.
  virtual std::vector<ExprPtr> redirect(std::span<const Assignment> inserted,
                                        ast::Overriding overriding) const = 0;
  virtual void redirect(SetList& assignments) const = 0;

  // Follows the binding of the rest. Also passes the privileges that the statement needs on the
  // view down to the relations beneath.
  virtual ViewRules finish(const TableSource& target) = 0;
};

}  // namespace sw
