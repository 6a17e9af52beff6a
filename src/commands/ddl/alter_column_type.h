// The ALTER COLUMN ... TYPE clauses of one statement. They act together: every conversion reads the
// old row, and what uses the columns is bound again only once all have their new types.
#pragma once

#include <vector>

#include "commands/command.h"
#include "commands/ddl/table_storage.h"

namespace sw {

class TypeChanges {
 public:
  // `original` is the table before any clause has changed it. The steps follow in this order.
  TypeChanges(Command& command, TablePtr original);

  // Binds the conversion, and changes nothing. The action must outlive this object.
  void prepare(const ast::alter::SetType& action);
  // Changes the definitions of the table and its indexes.
  void apply(PendingRewrite& rewrite);
  // If the table has not been rewritten.
  void rebuild_indexes() const;

  const ColumnSet& columns() const { return changed_; }

 private:
  struct Change {
    const ast::alter::SetType* action = nullptr;
    ColumnNo column = 0;
    ColumnType type;
    ExprPtr conversion;
  };

  void check_dependents(const TableEntry& table, const Change& change) const;
  ExprPtr convert(const ExprPtr& value, const Change& change, std::string_view what) const;
  void retype_column(Column& column, const Change& change) const;
  ExprPtr rebind(const ExprPtr& expr, ExprUse use, const TableEntry& table) const;
  void rebind_index(IndexEntry& index, const TableEntry& table) const;
  void check_key_types(const TableEntry& table) const;
  std::vector<IndexPtr> affected_indexes() const;

  Command& command_;
  const TablePtr original_;
  std::vector<Change> changes_;
  ColumnSet changed_;
};

}  // namespace sw
