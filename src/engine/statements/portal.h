// A statement with its arguments, whose rows can be taken a few at a time: what the protocol's Bind
// makes, and what DECLARE does. It belongs to one session.
//
// A query streams from a suspended execution, under the snapshot that it started with. Rows are
// stored only when they must be: to scroll, to outlive the transaction, or if no query made them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/client.h"
#include "engine/statements/cursor_row.h"
#include "engine/statements/prepared_statement.h"
#include "engine/statements/statement_runner.h"
#include "engine/statements/stored_result.h"

namespace sw {

struct CursorKind {
  bool scrolls = false;
  // It lasts beyond the commit of its transaction.
  bool is_held = false;
};

class Portal {
 public:
  // Requires: `statement` was refreshed in this statement.
  Portal(SessionState& session, SharedStatement statement, WireFormats formats);

  // For the bytes of the arguments.
  Arena& arena() { return arena_; }
  // Either follows the constructor. A cursor runs the query within its DECLARE.
  void open(Row arguments);
  void open_as_cursor(Row arguments, CursorKind options, const Snapshot* model = nullptr);

  const PreparedStatement& statement() const { return *statement_; }
  const ResultColumns& columns() const { return columns_; }
  ResultShape shape() const { return {columns_.get(), formats_}; }
  bool is_held() const { return options_.is_held; }
  bool scrolls() const { return options_.scrolls; }

  // The protocol's Execute. Returns the command tag, or nullopt if it stopped at `max_rows`.
  std::optional<std::string> run(RowSink& sink, std::uint64_t max_rows);

  // Rows count from one. Zero is before the first, and one past the last is after it.
  std::uint64_t position() const { return position_; }
  // Both move by up to `count` rows, and return how many they sent.
  std::uint64_t forward(RowSink& sink, std::uint64_t count);
  // Throws 55000 unless it scrolls.
  std::uint64_t backward(RowSink& sink, std::uint64_t count);
  void check_scrolls() const;

  // Null unless its query tracks the rows of tables.
  const CursorRow* current_row() const { return current_row_.get(); }

  // Stores the remaining rows, and lets go of the snapshot.
  void store_rows();
  // For a held cursor, at the commit.
  void outlive_transaction();

 private:
  std::uint64_t move_forward(RowSink& sink, std::uint64_t count);
  void check_can_run() const;
  std::uint64_t stream(RowSink& sink, std::uint64_t count);
  std::uint64_t read_stored(RowSink& sink, std::uint64_t count);

  SessionState& session_;
  SharedStatement statement_;
  SharedQuery query_;
  ResultColumns columns_;
  std::vector<WireFormat> formats_;
  CursorKind options_;
  bool runs_query_;
  Arena arena_;
  Row arguments_;

  std::unique_ptr<CursorRow> current_row_;
  std::optional<QueryRun> run_;
  std::unique_ptr<StoredResult> stored_;
  // The rows that had streamed past before the rest were stored.
  std::uint64_t rows_before_stored_ = 0;

  // Set during a run, and for good if that throws.
  bool is_blocked_ = false;
  // Whether the statement has run to its end, though rows may still be stored.
  bool is_finished_ = false;
  std::string tag_;
  std::uint64_t position_ = 0;
};

}  // namespace sw
