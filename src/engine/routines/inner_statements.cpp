#include "engine/routines/inner_statements.h"

#include <charconv>

#include "engine/session_state.h"
#include "parser/ast/statement.h"

namespace sw {

const Snapshot* InnerStatements::admit(const PreparedStatement& statement) {
  if (!statement.is_query()) {
    const auto* copy = statement.syntax()->as<ast::Copy>();
    if (copy != nullptr && !copy->file)
      throw unsupported("COPY to or from the client in a routine");
    if (statement.syntax()->as<ast::TransactionControl>() != nullptr) {
      throw unsupported("this transaction command in a routine");
    }
  }
  if (!only_reads_) return nullptr;
  if (!statement.is_query() || statement.query()->bound().writes) {
    std::string_view what = statement.is_query() ? statement.query()->verb() : "this command";
    if (what == "SELECT") what = "SELECT that writes or locks rows";
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("{} is not allowed in a non-volatile function", what));
  }
  if (model_ == nullptr) model_ = &own_.emplace(session_.txn);
  return model_;
}

std::uint64_t InnerStatements::run(const SharedStatement& statement, Row parameters, RowSink& sink,
                                   std::uint64_t max_rows) {
  const Snapshot* model = admit(*statement);
  std::uint64_t count = 0;
  SinkOf first_rows([&](Row row) {
    if (++count <= max_rows) sink.add_row(row);
  });
  if (statement->is_query()) {
    QueryRun run(session_, statement->query(), parameters, Snapshot::Age::kByIsolation, model);
    if (statement->query()->bound().writes && statement->query()->verb() != "SELECT") {
      run.run(first_rows);
    } else {
      run.run(sink, max_rows);
    }
    return run.row_count();
  }
  const std::string tag = session_.runner.run(statement, parameters, first_rows);
  std::from_chars(tag.data() + (tag.rfind(' ') + 1), tag.data() + tag.size(), count);
  return count;
}

SharedPortal InnerStatements::open(const SharedStatement& statement, Row parameters, bool scrolls) {
  const Snapshot* model = admit(*statement);
  auto portal = std::make_shared<Portal>(session_, statement, WireFormats());
  if (portal->columns() == nullptr) {
    throw SqlError(sql_state("42P11"), "cannot open a statement that returns no rows as a cursor");
  }
  if (statement->is_query()) {
    portal->open_as_cursor(parameters, {.scrolls = scrolls}, model);
  } else {
    portal->open(parameters);
    portal->store_rows();
  }
  return portal;
}

}  // namespace sw
