// CREATE and REFRESH MATERIALIZED VIEW.
#include <algorithm>

#include "commands/ddl/columns.h"
#include "commands/ddl/concurrent_refresh.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/storage_options.h"
#include "commands/ddl/table_storage.h"
#include "commands/inner_query.h"
#include "commands/statements.h"
#include "executor/row_loader.h"
#include "rewrite/view_capture.h"

namespace sw {
namespace {

void check_is_permanent(Command& command, const TableEntry& view) {
  const auto is_temporary = [&](const Dependency& edge) {
    ObjectPtr source = command.latest()->find(edge.referenced.object);
    if (source == nullptr) source = command.latest()->holder_of(edge.referenced.object);
    return source != nullptr && command.catalog().is_temporary(*source);
  };
  if (std::ranges::none_of(view.dependencies(), is_temporary)) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 "materialized views must not use temporary tables or views");
}

// Gives the view new files, with the rows in its query's order. Returns their number.
std::uint64_t fill_materialized_view(Command& command, const TableEntry& view, bool with_data) {
  std::uint64_t row_count = 0;
  refill_table(command, view.oid, [&](const TableEntry& empty) {
    if (!with_data) return;
    const auto query = command.context().session->bind(view.as_view());
    const CommandFrame frame(command, view.oid);
    RowLoader loader(empty, empty.live_columns(), RowLoader::Source::kQuery, frame.context());
    query->run(Snapshot::Age::kByIsolation, [&](Row row) { loader.add(row); });
    row_count = loader.finish();
  });
  command.update<TableEntry>(view.oid, [&](TableEntry& entry) {
    Materialization& state = *entry.materialization;
    state.is_populated = with_data;
    state.filled_by = state.changed_by = command.txn().ensure_id();
  });
  return row_count;
}

}  // namespace

std::string execute(const ast::CreateMaterializedView& statement, Command& command) {
  CapturedQuery captured = capture_view_query(*statement.query, command.binding());
  auto view = std::make_shared<TableEntry>();
  if (!place_relation(command, *view, statement.name, Lifespan::kPermanent,
                      statement.if_not_exists)) {
    return "CREATE MATERIALIZED VIEW";
  }
  view->materialization = Materialization{.query = std::move(captured.query)};
  apply_options(*view, statement.options);
  add_result_columns(*view, captured.columns, statement.columns);
  check_is_permanent(command, *view);
  create_table_files(command, *view);
  command.catalog().put(view);
  if (!statement.with_data) return "CREATE MATERIALIZED VIEW";

  std::uint64_t row_count = 0;
  command.context().session->run_as(
      view->owner, [&] { row_count = fill_materialized_view(command, *view, /*with_data=*/true); });
  return fmt::format("SELECT {}", row_count);
}

std::string execute(const ast::RefreshMaterializedView& statement, Command& command) {
  const RelationPtr relation = command.open_relation(
      statement.name, statement.concurrently ? LockMode::kExclusive : LockMode::kAccessExclusive);
  if (relation->shown_kind() != ObjectKind::kMaterializedView) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("\"{}\" is not a materialized view", relation->name));
  }
  const TableEntry& view = *relation->as<TableEntry>();
  if (statement.concurrently && !view.materialization->is_populated) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "CONCURRENTLY cannot be used when the materialized view is not populated");
  }
  if (statement.concurrently && !statement.with_data) {
    throw SqlError(SqlState::kSyntaxError,
                   "CONCURRENTLY and WITH NO DATA options cannot be used together");
  }
  command.refuse_while_read(view, "REFRESH MATERIALIZED VIEW");
  command.context().session->run_as(view.owner, [&] {
    if (statement.concurrently) {
      refresh_concurrently(command, view);
    } else {
      fill_materialized_view(command, view, statement.with_data);
    }
  });
  return "REFRESH MATERIALIZED VIEW";
}

}  // namespace sw
