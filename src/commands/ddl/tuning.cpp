#include "commands/ddl/tuning.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "commands/ddl/columns.h"
#include "commands/ddl/storage_options.h"

namespace sw {
namespace {

using TuningAction = ast::alter::Tune;

// The letter that stands at the word's position.
char letter_for(std::string_view word, std::initializer_list<std::string_view> words,
                std::string_view letters, std::string_view noun) {
  const auto* found = std::ranges::find(words, absl::AsciiStrToLower(std::string(word)));
  if (found != words.end()) return letters[found - words.begin()];
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("invalid {} \"{}\"", noun, word));
}

void require_varying_length(const Column& column, std::string_view otherwise) {
  const Type& type = *column.type.type;
  if (type.length() < 0 && type.category() != TypeCategory::kEnum) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 fmt::format("column data type {} {}", type.display_name(), otherwise));
}

IndexPtr require_index_of(Command& command, const TableEntry& table, const std::string& name) {
  const RelationPtr relation = command.latest()->find_relation(table.parent, name);
  if (relation == nullptr) {
    throw SqlError(SqlState::kUndefinedObject,
                   fmt::format(R"(index "{}" for table "{}" does not exist)", name, table.name));
  }
  IndexPtr index = entry_cast<IndexEntry>(relation);
  if (index != nullptr && index->table == table.oid) return index;
  throw SqlError(SqlState::kWrongObjectType,
                 fmt::format(R"("{}" is not an index for table "{}")", name, table.name));
}

void turn_knob(Command& /*command*/, TableEntry& table, const TuningAction::Storage& knob) {
  set_storage(table.columns[column_to_alter(table, knob.column)], knob.word);
}

void turn_knob(Command& /*command*/, TableEntry& table, const TuningAction::Compression& knob) {
  set_compression(table.columns[column_to_alter(table, knob.column)], knob.word);
}

void turn_knob(Command& /*command*/, TableEntry& table, const TuningAction::ColumnOptions& knob) {
  apply_options(table.columns[column_to_alter(table, knob.column)], knob.options, knob.reset);
}

void turn_knob(Command& command, TableEntry& table, const TuningAction::Cluster& knob) {
  table.tuning.clustered_index = kNoOid;
  if (knob.index.empty()) return;
  const IndexPtr index = require_index_of(command, table, knob.index);
  const std::string_view method = index->definition.method->traits().name;
  if (index->definition.predicate != nullptr || (method != "btree" && method != "gist")) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot cluster on index \"{}\"", index->name))
        .detail("It must be a B-tree or GiST index of all the rows.");
  }
  table.tuning.clustered_index = index->oid;
}

void check_identifies_rows(const TableEntry& table, const IndexEntry& index) {
  const auto refuse = [&](SqlState state, std::string_view adjective) {
    throw SqlError(state, fmt::format("cannot use {} index \"{}\" as replica identity", adjective,
                                      index.name));
  };
  if (!index.definition.shape.unique) refuse(SqlState::kWrongObjectType, "non-unique");
  if (index.definition.predicate != nullptr) refuse(SqlState::kFeatureNotSupported, "partial");
  for (std::size_t i = 0; i < index.definition.shape.keys.size(); ++i) {
    const std::optional<ColumnNo> number = index.table_column(i);
    if (!number) refuse(SqlState::kFeatureNotSupported, "expression");
    if (!table.columns[*number].not_null) refuse(SqlState::kWrongObjectType, "nullable");
  }
}

void turn_knob(Command& command, TableEntry& table, const TuningAction::ReplicaIdentity& knob) {
  table.tuning.replica_identity = knob.letter;
  table.tuning.replica_index = kNoOid;
  if (knob.index.empty()) return;
  const IndexPtr index = require_index_of(command, table, knob.index);
  check_identifies_rows(table, *index);
  table.tuning.replica_index = index->oid;
}

}  // namespace

LockMode lock_needed_for(const ast::alter::Tune& action) {
  const bool spares_writers = std::holds_alternative<TuningAction::ColumnOptions>(action.knob) ||
                              std::holds_alternative<TuningAction::Cluster>(action.knob);
  return spares_writers ? kAttributeLock : LockMode::kAccessExclusive;
}

void alter(Command& command, const TableEntry& table, const ast::alter::Tune& action) {
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    std::visit([&](const auto& knob) { turn_knob(command, entry, knob); }, action.knob);
  });
}

void set_storage(Column& column, std::string_view word) {
  column.storage = word == "default" ? '\0'
                                     : letter_for(word, {"plain", "external", "extended", "main"},
                                                  "pexm", "storage type");
  if (column.storage != 0 && column.storage != 'p') {
    require_varying_length(column, "can only have storage PLAIN");
  }
}

void set_compression(Column& column, std::string_view word) {
  column.compression = 0;
  if (word == "default") return;
  require_varying_length(column, "does not support compression");
  column.compression = letter_for(word, {"pglz", "lz4"}, "pl", "compression method");
}

void set_index_statistics(Command& command, const IndexEntry& index,
                          const ast::alter::SetStatistics& action) {
  const std::int32_t target = checked_statistics_target(command, action.target);
  const int number = action.position ? *action.position : require_column(index, action.column) + 1;
  if (number < 1 || number > std::ssize(index.columns)) {
    throw SqlError(
        SqlState::kUndefinedColumn,
        fmt::format("column number {} of relation \"{}\" does not exist", number, index.name));
  }
  if (index.table_column(number - 1)) {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format(R"(cannot alter statistics on non-expression column "{}" of index "{}")",
                    index.columns[number - 1].name, index.name))
        .hint("Alter statistics on table column instead.");
  }
  command.update_relation(
      index.oid, [&](Relation& entry) { entry.columns[number - 1].statistics_target = target; });
}

std::int32_t checked_statistics_target(Command& command, std::int64_t target) {
  constexpr std::int64_t kMaxTarget = 10000;
  if (target < -1) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("statistics target {} is too low", target));
  }
  if (target > kMaxTarget) {
    command.warn(fmt::format("lowering statistics target to {}", kMaxTarget),
                 SqlState::kInvalidParameterValue);
  }
  return static_cast<std::int32_t>(std::min(target, kMaxTarget));
}

}  // namespace sw
