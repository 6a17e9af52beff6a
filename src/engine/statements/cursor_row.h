// The table rows on which a cursor stands, for WHERE CURRENT OF. It belongs to one portal.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "binder/bound_statement.h"
#include "executor/row_sink.h"
#include "txn/snapshot.h"

namespace sw {

class CursorRow final : public RowSink {
 public:
  // Precedes the query's run. `query` tracks tables, and must outlive this.
  CursorRow(const BoundStatement& query, Transaction& txn);

  // A sink that takes the ctids off each row, and passes the rest to `sink`.
  RowSink& before(RowSink& sink) {
    sink_ = &sink;
    return *this;
  }
  void add_row(Row row) override;
  // The cursor has moved past either end.
  void leave_row() { ctids_.clear(); }
  void end_transaction() { snapshot_.reset(); }

  // Throws 24000 unless the cursor stands on exactly one row of the table.
  Value ctid_in(const TableEntry& table, std::string_view cursor) const;
  static SqlError not_updatable(const TableEntry& table, std::string_view cursor);

 private:
  const BoundStatement& query_;
  // A cursor that stores its rows lets go of its own, and then cleanup could give their ctids to
  // other rows.
  std::optional<Snapshot> snapshot_;
  RowSink* sink_ = nullptr;
  std::vector<Value> ctids_;
};

}  // namespace sw
