#include "commands/ddl/extended_statistics.h"

#include <algorithm>

#include "catalog/entries/extended_statistics_entry.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/tuning.h"
#include "commands/statements.h"

namespace sw {
namespace {

constexpr std::size_t kMaxStatisticsKeys = 8;

bool claim_statistics_name(Command& command, Oid schema, const std::string& name) {
  return command.catalog().claim_name(NameSpace::kExtendedStatistics, schema, name);
}

SqlError duplicate_statistics(const std::string& name) {
  return {SqlState::kDuplicateObject, fmt::format("statistics object \"{}\" already exists", name)};
}

void add_statistics_key(Command& command, const TableEntry& table, const ast::IndexElement& key,
                        ExtendedStatisticsEntry& entry) {
  std::optional<ColumnNo> column;
  ExprPtr value;
  if (key.expr == nullptr) {
    refuse_system_column(key.column, "create statistics on");
    column = require_column(table, key.column);
  } else {
    value = bind_expression(*key.expr, ExprUse::kTransform, scope_of(table), command.binding());
    if (const auto* node = value->as<ColumnNode>()) column = static_cast<ColumnNo>(node->id);
  }
  const auto is_same = [&](const ExprPtr& other) { return are_equal(*other, *value); };
  if (column ? std::ranges::count(entry.columns, *column) > 0
             : std::ranges::any_of(entry.expressions, is_same)) {
    throw SqlError(SqlState::kDuplicateColumn, fmt::format("duplicate {} in statistics definition",
                                                           column ? "column name" : "expression"));
  }
  if (column) {
    entry.columns.insert(std::ranges::upper_bound(entry.columns, *column), *column);
  } else {
    entry.expressions.push_back(value);
  }
}

// All of them if none is named.
std::string statistics_kinds(const ast::NameList& names) {
  using Kind = ExtendedStatisticsEntry::Kind;
  for (const std::string& name : names) {
    if (std::ranges::count(ExtendedStatisticsEntry::kKinds, name, &Kind::name) > 0) continue;
    throw SqlError(SqlState::kSyntaxError,
                   fmt::format("unrecognized statistics kind \"{}\"", name));
  }
  std::string letters;
  for (const Kind& kind : ExtendedStatisticsEntry::kKinds) {
    if (names.empty() || std::ranges::count(names, kind.name) > 0) letters += kind.letter;
  }
  return letters;
}

void define_statistics(Command& command, const TableEntry& table,
                       const ast::CreateStatistics& statement, ExtendedStatisticsEntry& entry) {
  if (statement.keys.size() > kMaxStatisticsKeys) {
    throw SqlError(
        SqlState::kTooManyColumns,
        fmt::format("cannot have more than {} columns in statistics", kMaxStatisticsKeys));
  }
  entry.table = table.oid;
  for (const ast::IndexElement& key : statement.keys)
    add_statistics_key(command, table, key, entry);
  if (statement.keys.size() > 1) {
    entry.kinds = statistics_kinds(statement.kinds);
  } else if (entry.expressions.empty()) {
    throw SqlError(SqlState::kInvalidObjectDefinition,
                   "extended statistics require at least 2 columns");
  } else if (!statement.kinds.empty()) {
    throw unsupported("naming the kinds of statistics on a single expression");
  }
}

std::string choose_statistics_name(Command& command, const TableEntry& table,
                                   const ast::CreateStatistics& statement) {
  ast::NameList columns;
  for (const ast::IndexElement& key : statement.keys) {
    columns.push_back(key.expr == nullptr ? key.column : "expr");
  }
  return first_free_name(table.name, columns, "stat", [&](const std::string& name) {
    return claim_statistics_name(command, table.parent, name);
  });
}

}  // namespace

ObjectPtr find_statistics(Command& command, const ast::QualifiedName& name, bool if_exists) {
  CatalogSession& catalog = command.catalog();
  const std::string_view written = command.resolve(name).schema;
  for (const SchemaPtr& schema :
       written.empty() ? catalog.search_path(true) : std::vector{catalog.find_schema(written)}) {
    if (schema == nullptr) continue;
    if (!catalog.may_use(*schema)) throw permission_denied(*schema);
    ObjectPtr found =
        command.latest()->find_named(NameSpace::kExtendedStatistics, schema->oid, name.name);
    if (found != nullptr) return found;
  }
  const std::string message = fmt::format("statistics object \"{}\" does not exist", name.name);
  if (!if_exists) throw SqlError(SqlState::kUndefinedObject, message);
  command.notice(message + ", skipping");
  return nullptr;
}

void move_statistics(Command& command, const ast::QualifiedName& name,
                     const std::string& new_schema, const std::string& new_name) {
  const ObjectPtr object = open_object(command, ast::ObjectKind::kStatistics, name, kAttributeLock);
  const Oid schema = new_schema.empty()
                         ? object->parent
                         : command.catalog().creation_schema(new_schema, Lifespan::kPermanent)->oid;
  if (!new_schema.empty() && schema == object->parent) return;
  if (command.catalog().is_temporary(*object) ||
      command.catalog().is_temporary(*command.latest()->find(schema))) {
    throw unsupported("moving or renaming temporary statistics");
  }
  command.require_create_in(schema);
  if (!claim_statistics_name(command, schema, new_name)) throw duplicate_statistics(new_name);
  command.update_object(object->oid, [&](CatalogObject& entry) {
    entry.parent = schema;
    entry.name = new_name;
  });
}

std::string execute(const ast::CreateStatistics& statement, Command& command) {
  const TablePtr table =
      require_table_or_materialized_view(command.open_relation(statement.table, kAttributeLock));
  auto entry = std::make_shared<ExtendedStatisticsEntry>();
  // One on a temporary table must be forgotten with it, and so goes in the temporary schema.
  const std::string schema = statement.name && table->lifespan != Lifespan::kTemporary
                                 ? std::string(command.resolve(*statement.name).schema)
                                 : command.latest()->schema_name_of(*table);
  entry->parent = table->lifespan == Lifespan::kTemporary
                      ? table->parent
                      : command.catalog().creation_schema(schema, Lifespan::kPermanent)->oid;
  entry->name =
      statement.name ? statement.name->name : choose_statistics_name(command, *table, statement);
  if (!claim_statistics_name(command, entry->parent, entry->name)) {
    const SqlError error = duplicate_statistics(entry->name);
    if (!statement.if_not_exists) throw SqlError(error);
    command.notice(fmt::format("{}, skipping", error.what()), error.state());
    return "CREATE STATISTICS";
  }
  define_statistics(command, *table, statement, *entry);
  entry->oid = command.allocate_oid();
  entry->database = table->database;
  entry->owner = command.catalog().current_role();
  command.catalog().put(entry);
  return "CREATE STATISTICS";
}

std::string execute(const ast::AlterStatistics& statement, Command& command) {
  const std::int32_t target = checked_statistics_target(command, statement.target);
  if (find_statistics(command, statement.name, statement.if_exists) != nullptr) {
    const ObjectPtr object =
        open_object(command, ast::ObjectKind::kStatistics, statement.name, kAttributeLock);
    command.update<ExtendedStatisticsEntry>(
        object->oid, [&](ExtendedStatisticsEntry& entry) { entry.target = target; });
  }
  return "ALTER STATISTICS";
}

}  // namespace sw
