// An engine session that a program drives by calls, with values instead of messages.
// Not thread-safe: see SharedSession.
//
// Each method is one whole exchange: it commits unless a block is open, and after a failure it has
// already undone the work. Only a query that is still streaming spans calls, and whatever comes
// next makes it finish into its buffer first.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <sapwood/value.h>

#include "api/row_buffer.h"
#include "base/function_ref.h"
#include "engine/session.h"
#include "engine/statements/prepared_statement.h"
#include "engine/statements/statement_runner.h"

namespace sw {

using PublicValues = std::span<const sapwood::Value>;

class EmbeddedSession : private Client {
 public:
  EmbeddedSession(Database& database, const SessionOptions& options);

  SessionState& state() { return session_.state(); }

  // These return the number in the command tag.
  std::uint64_t execute(std::string_view sql);
  std::uint64_t execute(const SharedStatement& statement, PublicValues arguments);
  // Runs a COPY FROM STDIN, provided that the columns of the query `shape` have not changed.
  std::uint64_t copy_in(std::string_view sql, const SharedStatement& shape, CopyStream& stream);

  SharedStatement prepare(std::string_view sql);

  // The buffer that a query fills must come from the first of these, and go to the last.
  std::unique_ptr<RowBuffer> open_rows();
  void query(const SharedStatement& statement, PublicValues arguments, RowBuffer& rows);
  bool next(RowBuffer& rows);
  void close_rows(std::unique_ptr<RowBuffer> rows) noexcept;

  // Returns a number for the block that it opens.
  std::uint64_t begin();
  void commit(std::uint64_t block);
  void roll_back(std::uint64_t block);

  // Runs `work` within the session's transaction, or one of its own, for conversions that look up
  // names or the time. A failure there changes nothing, so it fails no block.
  void convert(FunctionRef<void(const FormatContext&)> work);

 private:
  void begin_rows(ResultShape) override {}
  void add_row(Row) override {}
  void notice(Severity, const Diagnostic&) override {}
  void complete(std::string_view tag) override;
  CopyStream* copy_stream() override { return copy_stream_; }
  void hang_up() override {}
  bool takes_notifications() const override { return false; }

  void exchange(FunctionRef<void()> work);
  void end_exchange();
  Row start(const SharedStatement& statement, PublicValues arguments);
  void run_to_end(const SharedStatement& statement, Row arguments, RowSink& sink);
  void stream(std::uint64_t max_rows);
  void finish_streaming();
  void stop_streaming() noexcept;
  bool is_current(std::uint64_t block) const;

  Session session_;
  TransactionStatus status_ = TransactionStatus::kIdle;
  std::uint64_t block_number_ = 0;
  std::uint64_t row_count_ = 0;
  CopyStream* copy_stream_ = nullptr;
  Arena arguments_;
  // Kept for its memory.
  std::unique_ptr<RowBuffer> spare_rows_;

  // Both are set while a query streams.
  RowBuffer* streaming_ = nullptr;
  std::optional<QueryRun> run_;
};

}  // namespace sw
