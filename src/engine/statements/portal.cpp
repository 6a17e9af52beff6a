#include "engine/statements/portal.h"

#include "base/scope_exit.h"
#include "engine/session_state.h"
#include "storage/storage.h"

namespace sw {

Portal::Portal(SessionState& session, SharedStatement statement, WireFormats formats)
    : session_(session),
      statement_(std::move(statement)),
      query_(statement_->query()),
      columns_(statement_->result_columns(session)),
      formats_(formats.begin(), formats.end()),
      runs_query_(statement_->is_query()) {}

void Portal::open(Row arguments) {
  arguments_ = arguments;
  // A reader sees the data as of now. A writer takes its snapshot when it runs, as in PostgreSQL.
  if (runs_query_ && !query_->bound().writes) run_.emplace(session_, query_, arguments_);
}

void Portal::open_as_cursor(Row arguments, CursorKind options, const Snapshot* model) {
  options_ = options;
  runs_query_ = true;
  columns_ = {query_, &query_->bound().result_columns};
  const std::span<Value> copies = arena_.allocate_array<Value>(arguments.size());
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = arguments[i].copy_to(arena_);
  arguments_ = copies;
  if (!query_->bound().tracked_tables.empty()) {
    current_row_ = std::make_unique<CursorRow>(query_->bound(), session_.txn);
  }
  run_.emplace(session_, query_, arguments_, Snapshot::Age::kByIsolation, model);
}

std::optional<std::string> Portal::run(RowSink& sink, std::uint64_t max_rows) {
  if (columns_ == nullptr) {
    if (statement_->syntax() == nullptr) return "";
    if (is_finished_) is_blocked_ = true;
    check_can_run();
    stream(sink, Execution::kAllRows);
    return tag_;
  }

  const std::uint64_t count = forward(sink, max_rows);
  if (count == max_rows) return std::nullopt;
  const bool is_select = runs_query_ && std::holds_alternative<QueryPtr>(query_->bound().body);
  return is_select ? query_->tag(count) : tag_;
}

std::uint64_t Portal::forward(RowSink& sink, std::uint64_t count) {
  if (current_row_ == nullptr) return move_forward(sink, count);
  const std::uint64_t sent = move_forward(current_row_->before(sink), count);
  if (sent < count) current_row_->leave_row();
  return sent;
}

std::uint64_t Portal::move_forward(RowSink& sink, std::uint64_t count) {
  check_can_run();
  const bool can_stream = runs_query_ || count == Execution::kAllRows;
  if (!is_finished_ && (options_.scrolls || !can_stream)) store_rows();
  if (stored_ != nullptr) return read_stored(sink, count);
  if (is_finished_) return 0;

  const std::uint64_t sent = stream(sink, count);
  position_ += sent + (sent < count ? 1 : 0);
  return sent;
}

std::uint64_t Portal::backward(RowSink& sink, std::uint64_t count) {
  check_can_run();
  check_scrolls();
  RowSink& rows = current_row_ == nullptr ? sink : current_row_->before(sink);
  std::uint64_t sent = 0;
  for (; sent < count && position_ > 0 && --position_ > 0; ++sent) {
    session_.interrupt.check();
    rows.add_row(stored_->row(position_ - 1));
  }
  if (current_row_ != nullptr && position_ == 0) current_row_->leave_row();
  return sent;
}

void Portal::check_scrolls() const {
  if (options_.scrolls) return;
  throw SqlError(SqlState::kObjectNotInPrerequisiteState, "cursor can only scan forward")
      .hint("Declare it with SCROLL option to enable backward scan.");
}

void Portal::store_rows() {
  if (is_finished_ || is_blocked_) return;
  const std::size_t ctid_count = current_row_ ? query_->bound().tracked_tables.size() : 0;
  auto store = std::make_unique<StoredResult>(columns_->size() + ctid_count,
                                              session_.database.storage().temp_space(),
                                              session_.settings.values().work_mem_bytes);
  stream(*store, Execution::kAllRows);
  rows_before_stored_ = position_;
  stored_ = std::move(store);
}

void Portal::outlive_transaction() {
  store_rows();
  if (current_row_ != nullptr) current_row_->end_transaction();
}

void Portal::check_can_run() const {
  if (is_blocked_) throw SqlError(SqlState::kObjectNotInPrerequisiteState, "portal cannot be run");
}

std::uint64_t Portal::stream(RowSink& sink, std::uint64_t count) {
  is_blocked_ = true;
  ScopeExit on_failure([this] { run_.reset(); });
  if (!run_) {
    // Other statements, DDL among them, may have run since this one was bound.
    statement_->refresh(session_);
    // A new binding may name tables that a rollback to an earlier savepoint would remove.
    if (query_ != statement_->query()) session_.portals.renew(*this);
    query_ = statement_->query();
  }

  std::uint64_t sent = 0;
  if (runs_query_) {
    if (!run_) run_.emplace(session_, query_, arguments_);
    sent = run_->run(sink, count);
    is_finished_ = sent < count;
    if (is_finished_) {
      tag_ = query_->tag(run_->row_count());
      run_.reset();
    }
  } else {
    // What FETCH or EXECUTE names may have been replaced since the portal was described.
    check_same_columns(columns_, statement_->result_columns(session_));
    tag_ = session_.runner.run(statement_, arguments_, sink);
    is_finished_ = true;
  }
  on_failure.dismiss();
  is_blocked_ = false;
  return sent;
}

std::uint64_t Portal::read_stored(RowSink& sink, std::uint64_t count) {
  const std::uint64_t last = rows_before_stored_ + stored_->size();
  std::uint64_t sent = 0;
  for (; sent < count && position_ <= last && ++position_ <= last; ++sent) {
    session_.interrupt.check();
    sink.add_row(stored_->row(position_ - 1 - rows_before_stored_));
  }
  return sent;
}

}  // namespace sw
