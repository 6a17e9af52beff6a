#include "api/embedded_session.h"

#include <charconv>

#include "api/conversions.h"
#include "api/errors.h"
#include "base/scope_exit.h"
#include "engine/session_state.h"
#include "types/utf8.h"

namespace sw {

EmbeddedSession::EmbeddedSession(Database& database, const SessionOptions& options)
    : session_(database, *this, options) {}

std::uint64_t EmbeddedSession::execute(std::string_view sql) {
  finish_streaming();
  exchange([&] {
    check_utf8(sql);
    session_.execute(sql);
  });
  return row_count_;
}

std::uint64_t EmbeddedSession::execute(const SharedStatement& statement, PublicValues arguments) {
  finish_streaming();
  exchange([&] { run_to_end(statement, start(statement, arguments), *this); });
  return row_count_;
}

std::uint64_t EmbeddedSession::copy_in(std::string_view sql, const SharedStatement& shape,
                                       CopyStream& stream) {
  finish_streaming();
  copy_stream_ = &stream;
  const ScopeExit forget_stream([this] { copy_stream_ = nullptr; });
  exchange([&] {
    // This also locks the table, so that its columns stay as they are.
    start(shape, {});
    session_.execute(sql);
  });
  return row_count_;
}

SharedStatement EmbeddedSession::prepare(std::string_view sql) {
  finish_streaming();
  SharedStatement statement;
  exchange([&] {
    check_utf8(sql);
    session_.prepare("", sql, {});
    statement = state().prepared.get("");
  });
  return statement;
}

std::unique_ptr<RowBuffer> EmbeddedSession::open_rows() {
  return spare_rows_ != nullptr ? std::move(spare_rows_) : std::make_unique<RowBuffer>(state());
}

void EmbeddedSession::query(const SharedStatement& statement, PublicValues arguments,
                            RowBuffer& rows) {
  finish_streaming();
  exchange([&] {
    const Row values = start(statement, arguments);
    rows.set_columns(statement->result_columns(state()));
    if (!statement->is_query() || statement->query()->bound().writes) {
      return run_to_end(statement, values, rows);
    }
    run_.emplace(state(), statement->query(), values);
    streaming_ = &rows;
    stream(RowBuffer::kBatchRows);
  });
}

bool EmbeddedSession::next(RowBuffer& rows) {
  if (rows.next()) return true;
  if (streaming_ != &rows) return false;
  try {
    exchange([&] { stream(RowBuffer::kBatchRows); });
  } catch (const std::exception& error) {
    rows.end_with(public_error(error));
  }
  return rows.next();
}

void EmbeddedSession::close_rows(std::unique_ptr<RowBuffer> rows) noexcept {
  if (streaming_ == rows.get()) stop_streaming();
  rows->clear();
  spare_rows_ = std::move(rows);
}

void EmbeddedSession::stop_streaming() noexcept {
  run_.reset();
  streaming_ = nullptr;
  try {
    exchange([] {});
  } catch (const std::exception&) {
    // The query wrote no rows, and nobody is left to tell.
  }
}

std::uint64_t EmbeddedSession::begin() {
  if (status_ != TransactionStatus::kIdle) {
    throw SqlError(SqlState::kActiveSqlTransaction, "there is already a transaction in progress")
        .hint("Use SAVEPOINT to undo part of a transaction.");
  }
  execute("BEGIN");
  return block_number_;
}

void EmbeddedSession::commit(std::uint64_t block) {
  if (!is_current(block)) {
    throw SqlError(SqlState::kNoActiveSqlTransaction, "the transaction has already ended");
  }
  finish_streaming();
  if (status_ == TransactionStatus::kFailed) {
    execute("ROLLBACK");
    throw SqlError(SqlState::kInFailedSqlTransaction,
                   "the transaction was rolled back, because one of its statements failed");
  }
  execute("COMMIT");
}

void EmbeddedSession::roll_back(std::uint64_t block) {
  if (!is_current(block)) return;
  // What a query has yet to compute may depend on the work that is being undone.
  if (streaming_ != nullptr) {
    streaming_->end_with(public_error(
        SqlError(SqlState::kInvalidCursorState, "the query's transaction was rolled back")));
    stop_streaming();
  }
  // Not by a statement, which a cancel could stop.
  state().block.rollback();
  end_exchange();
}

void EmbeddedSession::convert(FunctionRef<void(const FormatContext&)> work) {
  if (status_ == TransactionStatus::kFailed) state().block.check_not_failed();
  if (status_ == TransactionStatus::kInBlock || streaming_ != nullptr) {
    return work(session_.format());
  }
  exchange([&] {
    state().clock.begin("");
    work(session_.format());
  });
}

void EmbeddedSession::complete(std::string_view tag) {
  const std::string_view last_word = tag.substr(tag.rfind(' ') + 1);
  row_count_ = 0;
  std::from_chars(last_word.data(), last_word.data() + last_word.size(), row_count_);
  // One text may end a block and begin another.
  if (!state().block.is_explicit()) ++block_number_;
}

void EmbeddedSession::exchange(FunctionRef<void()> work) {
  try {
    work();
    if (streaming_ != nullptr) return;
    session_.sync();
  } catch (...) {
    run_.reset();
    streaming_ = nullptr;
    session_.fail();
    end_exchange();
    throw;
  }
  end_exchange();
}

void EmbeddedSession::end_exchange() {
  status_ = session_.go_idle();
  if (status_ == TransactionStatus::kIdle) ++block_number_;
}

Row EmbeddedSession::start(const SharedStatement& statement, PublicValues arguments) {
  state().clock.begin(*statement->text());
  statement->refresh(state());
  arguments_.reset();
  return engine_values(arguments, statement->parameter_types(), "argument", session_.format(),
                       arguments_);
}

void EmbeddedSession::run_to_end(const SharedStatement& statement, Row arguments, RowSink& sink) {
  if (statement->is_query()) {
    row_count_ = state().runner.run_query(statement->query(), arguments, sink);
  } else if (statement->syntax() != nullptr) {
    complete(state().runner.run(statement, arguments, sink));
  } else {
    row_count_ = 0;
  }
}

void EmbeddedSession::stream(std::uint64_t max_rows) {
  if (run_->run(*streaming_, max_rows) == max_rows) return;
  run_.reset();
  streaming_ = nullptr;
}

void EmbeddedSession::finish_streaming() {
  if (streaming_ == nullptr) return;
  RowBuffer& rows = *streaming_;
  try {
    exchange([&] { stream(Execution::kAllRows); });
  } catch (const std::exception& error) {
    const sapwood::Error failure = public_error(error);
    rows.end_with(failure);
    // The query's own failures are for its reader, but a cancel is meant for the current call.
    if (failure.sqlstate() == to_string(SqlState::kQueryCanceled)) throw;
  }
}

bool EmbeddedSession::is_current(std::uint64_t block) const {
  return block == block_number_ && status_ != TransactionStatus::kIdle;
}

}  // namespace sw
