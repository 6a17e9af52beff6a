// COPY between the client and a table or a query.
#include <algorithm>

#include "catalog/triggers.h"
#include "commands/copy/copy_decoder.h"
#include "commands/copy/copy_encoder.h"
#include "commands/inner_query.h"
#include "commands/statements.h"
#include "executor/row_loader.h"
#include "table/table_scan.h"

namespace sw {
namespace {

// A table, or a view that takes rows by a trigger.
RelationPtr open_copy_table(const ast::Copy& statement, Command& command) {
  RelationPtr relation = command.open_relation_for(
      statement.is_from ? privilege::kInsert : privilege::kSelect, statement.table,
      statement.is_from ? LockMode::kRowExclusive : LockMode::kAccessShare);
  if (relation->shown_kind() == ObjectKind::kTable ||
      (statement.is_from &&
       (writes_by_trigger(*command.latest(), relation->oid) & privilege::kInsert) != 0)) {
    return relation;
  }
  const bool is_system = relation->kind == ObjectKind::kVirtualTable;
  SqlError error(SqlState::kWrongObjectType,
                 fmt::format("cannot copy {} {} \"{}\"", statement.is_from ? "to" : "from",
                             is_system ? "system catalog" : to_string(relation->shown_kind()),
                             relation->name));
  if (!statement.is_from) error.hint("Try the COPY (SELECT ...) TO variant.");
  if (statement.is_from && relation->kind == ObjectKind::kView) {
    error.hint("To enable copying to a view, provide an INSTEAD OF INSERT trigger.");
  }
  throw std::move(error);
}

std::vector<ColumnNo> copied_columns(const Relation& table, const ast::NameList& names) {
  std::vector<ColumnNo> numbers = require_columns(table, names);
  const auto is_generated = [&](ColumnNo number) {
    return table.columns[number].generated != nullptr;
  };
  const auto generated = std::ranges::find_if(numbers, is_generated);
  if (!names.empty() && generated != numbers.end()) {
    throw SqlError(
        SqlState::kInvalidColumnReference,
        fmt::format("column \"{}\" is a generated column", table.columns[*generated].name))
        .detail("Generated columns cannot be used in COPY.");
  }
  std::erase_if(numbers, is_generated);
  return numbers;
}

CopyOptions options_for_table(const ast::Copy& statement, const Relation& table,
                              const std::vector<ColumnNo>& numbers, const CopyStream& stream) {
  std::vector<CopyColumn> columns;
  columns.reserve(numbers.size());
  for (const ColumnNo number : numbers) {
    columns.push_back({table.columns[number].name, table.columns[number].type});
  }
  return read_copy_options(statement.options, statement.is_from, stream.encoding(),
                           std::move(columns));
}

// Over the copied columns. Null if there is no WHERE.
std::unique_ptr<CompiledExpr> compile_copy_filter(const ast::Copy& statement, Command& command,
                                                  const Relation& table,
                                                  const std::vector<ColumnNo>& columns) {
  if (statement.where == nullptr) return nullptr;
  const ExprPtr condition =
      bind_expression(*statement.where, ExprUse::kCopyWhere, scope_of(table), command.binding());
  return std::make_unique<CompiledExpr>(condition, [&](ColumnId id) -> std::size_t {
    const auto found = std::ranges::find(columns, id);
    if (found == columns.end()) throw unsupported("a COPY WHERE on a column that is not copied");
    return found - columns.begin();
  });
}

// Rows are written in batches, so an index may object to one from an earlier line. Foreign keys are
// checked, and AFTER triggers fire, once all have been read.
std::string place_of_error(const SqlError& error, const RowLoader& loader,
                           const CopyDecoder& decoder, bool has_read_all) {
  if (const auto line = loader.refused_line()) return fmt::format(", line {}", *line);
  constexpr SqlState kLate[] = {SqlState::kForeignKeyViolation, SqlState::kProgramLimitExceeded};
  return has_read_all || std::ranges::count(kLate, error.state()) > 0
             ? ""
             : ", " + decoder.describe_position();
}

std::uint64_t copy_from_client(const ast::Copy& statement, Command& command, CopyStream& stream) {
  const RelationPtr table = open_copy_table(statement, command);
  const std::vector<ColumnNo> columns = copied_columns(*table, statement.columns);
  const CopyOptions options = options_for_table(statement, *table, columns, stream);
  const auto filter = compile_copy_filter(statement, command, *table, columns);

  Arena arena;
  EvalContext eval = command.eval();
  eval.arena = &arena;
  const CommandFrame frame(command, table->oid);
  RowLoader loader(*table, columns, RowLoader::Source::kInput, frame.context());
  const auto decoder = options.is_binary() ? make_binary_decoder(stream, options, eval.format)
                                           : make_text_decoder(stream, options, eval.format);
  stream.begin_input(options.is_binary(), columns.size());
  bool has_read_all = false;
  try {
    for (std::vector<Value> row(columns.size()); decoder->next(row, arena); arena.reset()) {
      eval.check_interrupt();
      if (filter == nullptr || filter->evaluate(row, eval).is_true()) {
        loader.add(row, decoder->line_number());
      }
    }
    has_read_all = true;
    return loader.finish();
  } catch (SqlError& error) {
    error.context(fmt::format("COPY {}{}", table->name,
                              place_of_error(error, loader, *decoder, has_read_all)));
    throw;
  }
}

std::uint64_t copy_table_to_client(const ast::Copy& statement, Command& command,
                                   CopyStream& stream) {
  const TablePtr table = require_table(open_copy_table(statement, command));
  const std::vector<ColumnNo> columns = copied_columns(*table, statement.columns);
  const CopyOptions options = options_for_table(statement, *table, columns, stream);
  ColumnSet wanted;
  for (const ColumnNo column : columns) wanted.set(column);

  const CommandFrame frame(command, table->oid);
  CopyEncoder encoder(stream, options, command.eval().format);
  std::vector<Value> values(columns.size());
  std::uint64_t count = 0;
  for (TableScan scan(*table->table, table->layout, wanted, frame.snapshot()); scan.next();
       ++count) {
    const Row row = scan.row();
    for (std::size_t i = 0; i < columns.size(); ++i) values[i] = row[columns[i]];
    encoder.add(values);
  }
  encoder.finish();
  return count;
}

std::uint64_t copy_query_to_client(const ast::Copy& statement, Command& command,
                                   CopyStream& stream) {
  const auto query = bind_inner_query(command, *statement.query);
  if (!query->bound().returns_rows) {
    throw SqlError(SqlState::kFeatureNotSupported, "COPY query must have a RETURNING clause");
  }
  std::vector<CopyColumn> columns;
  for (const ResultColumn& column : query->bound().result_columns) {
    columns.push_back({column.name, column.type});
  }
  const CopyOptions options =
      read_copy_options(statement.options, false, stream.encoding(), std::move(columns));

  CopyEncoder encoder(stream, options, command.eval().format);
  const std::uint64_t count =
      query->run(Snapshot::Age::kByIsolation, [&](Row row) { encoder.add(row); });
  encoder.finish();
  return count;
}

}  // namespace

std::string execute(const ast::Copy& statement, Command& command) {
  if (statement.file) {
    if (!command.catalog().is_superuser()) {
      throw SqlError(SqlState::kInsufficientPrivilege,
                     "must be superuser to COPY to or from a file")
          .hint("Anyone can COPY to stdout or from stdin. psql's \\copy also works for anyone.");
    }
    throw unsupported("COPY with a file on the server")
        .hint("Use STDIN or STDOUT, or psql's \\copy.");
  }
  CopyStream* stream = command.context().copy_stream;
  if (stream == nullptr) throw unsupported("COPY without a client connection");
  if (statement.is_from)
    return fmt::format("COPY {}", copy_from_client(statement, command, *stream));
  const auto copy_to = statement.query != nullptr ? copy_query_to_client : copy_table_to_client;
  return fmt::format("COPY {}", copy_to(statement, command, *stream));
}

}  // namespace sw
