#include "commands/ddl/indexes.h"

#include <algorithm>

#include "catalog/build_registry.h"
#include "catalog/catalog.h"
#include "catalog/stored_expression.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/extensions.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/schemas.h"
#include "commands/ddl/storage_options.h"
#include "commands/statements.h"
#include "expr/cast.h"
#include "table/table_store.h"
#include "types/builtin_types.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

constexpr std::size_t kMaxIndexColumns = 32;

const AccessMethod& require_access_method(const std::string& name) {
  if (const AccessMethod* method = find_access_method(name)) return *method;
  for (const std::string_view known : {"hash", "gist", "gin", "brin", "spgist"}) {
    if (name == known) throw unsupported(fmt::format("access method \"{}\"", name));
  }
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("access method \"{}\" does not exist", name));
}

SqlError method_lacks(const AccessMethod& method, std::string_view feature) {
  return {SqlState::kFeatureNotSupported,
          fmt::format("access method \"{}\" does not support {}", method.traits().name, feature)};
}

ExprPtr indexed_column(const TableEntry& table, const std::string& name) {
  refuse_system_column(name, "index");
  const std::optional<ColumnNo> number = table.find_column(name);
  if (!number) {
    throw SqlError(SqlState::kUndefinedColumn, fmt::format("column \"{}\" does not exist", name));
  }
  return make_column(table.columns[*number].type, *number);
}

void add_index_value(IndexEntry& index, ExprPtr value, const std::string& name) {
  std::string unique_name = name;
  for (int number = 1; index.find_column(unique_name); ++number) {
    unique_name = fmt::format("{}{}", name, number);
  }
  index.columns.push_back({.name = unique_name, .type = value->type});
  index.definition.values.push_back(std::move(value));
}

void add_index_key(Command& command, const TableEntry& table, const ast::IndexElement& key,
                   IndexEntry& index) {
  std::string name = key.expr == nullptr ? key.column : column_name_of(*key.expr);
  if (key.expr != nullptr && name == "?column?") name = "expr";
  ExprPtr value = key.expr == nullptr ? indexed_column(table, key.column)
                                      : bind_expression(*key.expr, ExprUse::kIndexKey,
                                                        scope_of(table), command.binding());
  check_collation(command, key.collation, *value->type.type);

  const AccessMethod& method = *index.definition.method;
  if (!method.traits().returns_order) {
    if (key.direction != ast::SortDirection::kDefault)
      throw method_lacks(method, "ASC/DESC options");
    if (key.nulls != ast::NullsOrder::kDefault)
      throw method_lacks(method, "NULLS FIRST/LAST options");
  }
  IndexColumn column;
  column.key.type = value->type.type;
  column.key.descending = key.direction == ast::SortDirection::kDescending;
  column.key.nulls_first = key.nulls == ast::NullsOrder::kDefault
                               ? column.key.descending
                               : key.nulls == ast::NullsOrder::kFirst;
  if (key.operator_class) {
    column.operator_class = key.operator_class->name;
    check_extension_class(command, method.traits().name, column, *key.operator_class);
  }
  // Under a class of text, a citext is indexed as one.
  if (column.key.type->oid() == type_oid::kCitext &&
      (column.operator_class.starts_with("text_") ||
       column.operator_class.starts_with("varchar_"))) {
    column.key.type = text_type();
    value = make_cast(std::move(value), {text_type()}, /*is_explicit=*/true);
  }
  index.definition.shape.keys.push_back(std::move(column));
  add_index_value(index, std::move(value), name);
}

std::string choose_index_name(Command& command, const TableEntry& table, const IndexEntry& index) {
  if (index.constraint == IndexEntry::Constraint::kPrimaryKey) {
    return choose_relation_name(command, table, {}, "pkey");
  }
  ast::NameList columns;
  for (const Column& column : index.columns) columns.push_back(column.name);
  std::string_view label = index.definition.exclusion ? "excl" : "key";
  if (index.constraint == IndexEntry::Constraint::kNone) label = "idx";
  return choose_relation_name(command, table, columns, label);
}

void configure_from(const CatalogSnapshot& catalog, Oid table_oid) {
  const TablePtr table = catalog.find<TableEntry>(table_oid);
  table->table->set_name(table->name);
  table->table->set_fillfactor(table->fillfactor.value_or(100));
  for (const IndexPtr& index : catalog.indexes_of(table_oid)) {
    index->index->configure(names_of_index(*index, *table, catalog.schema_name_of(*table)),
                            index->definition.shape.options);
  }
}

std::vector<Oid> tables_to_reindex(const ast::Reindex& statement, Command& command) {
  if (statement.kind == ast::Reindex::Kind::kTable) {
    return {
        require_table_or_materialized_view(command.open_relation(statement.name, kIndexChangeLock))
            ->oid};
  }
  CatalogSession& catalog = command.catalog();
  const std::string& name = statement.name.name;
  const bool is_schema = statement.kind == ast::Reindex::Kind::kSchema;
  const SchemaPtr schema = is_schema ? require_schema(command, name) : nullptr;
  if (!is_schema && name != catalog.database_name()) {
    throw SqlError(SqlState::kFeatureNotSupported, "can only reindex the currently open database");
  }
  command.require_ownership(*command.latest()->find(is_schema ? schema->oid : catalog.database()));
  // The system catalogs have no indexes.
  if (statement.kind == ast::Reindex::Kind::kSystem) return {};
  std::vector<Oid> tables;
  for (const ObjectPtr& object : command.latest()->objects_in(catalog.database())) {
    const auto* table = object->as<TableEntry>();
    if (table == nullptr || (is_schema && table->parent != schema->oid)) continue;
    if (catalog.may_access(*table)) tables.push_back(table->oid);
  }
  return tables;
}

// Other sessions compute an index's values with the routines and the search configurations that are
// committed. A routine may use anything, so any change counts but those to the table and to
// indexes.
bool may_differ_for_others(Command& command, const TableEntry& table, const IndexEntry& index) {
  if (!command.catalog().has_uncommitted_changes()) return false;
  const CatalogSnapshotPtr own = command.latest();
  const auto is_for_search = [&](const Dependency& edge) {
    const ObjectPtr used = own->find(edge.referenced.object);
    return used != nullptr && (used->kind == ObjectKind::kSearchConfiguration ||
                               used->kind == ObjectKind::kSearchDictionary);
  };
  if (!index.definition.calls_user_function() &&
      std::ranges::none_of(index.dependencies(), is_for_search)) {
    return false;
  }
  const CatalogSnapshotPtr committed = command.catalog().catalog().current();
  const auto is_changed = [&](const CatalogSnapshot& in, const CatalogSnapshot& against) {
    return std::ranges::any_of(in.objects_in(table.database), [&](const ObjectPtr& object) {
      return object->oid != table.oid && object->kind != ObjectKind::kIndex &&
             against.find(object->oid) != object;
    });
  };
  return is_changed(*own, *committed) || is_changed(*committed, *own);
}

}  // namespace

Oid check_collation(Command& command, const std::optional<ast::QualifiedName>& collation,
                    const Type& type) {
  if (!collation) return kNoOid;
  const Type& element = type.is_array() ? *type.element_type() : type;
  if (element.category() != TypeCategory::kString) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("collations are not supported by type {}", type.display_name()));
  }
  return bind_collation(*collation, command.binding());
}

IndexEntry define_index(Command& command, const TableEntry& table,
                        const ast::CreateIndex& statement) {
  if (statement.keys.size() + statement.include.size() > kMaxIndexColumns) {
    throw SqlError(SqlState::kTooManyColumns,
                   fmt::format("cannot use more than {} columns in an index", kMaxIndexColumns));
  }
  const AccessMethod& method = require_access_method(statement.method);
  if (statement.unique && !method.traits().can_be_unique) {
    throw method_lacks(method, "unique indexes");
  }

  IndexEntry index;
  index.table = table.oid;
  IndexDefinition& definition = index.definition;
  definition.method = &method;
  definition.shape.unique = statement.unique;
  definition.shape.nulls_not_distinct = statement.nulls_not_distinct;
  for (const ast::IndexElement& key : statement.keys) add_index_key(command, table, key, index);
  for (const std::string& name : statement.include) {
    add_index_value(index, indexed_column(table, name), name);
    definition.shape.included.push_back(definition.values.back()->type.type);
  }
  if (statement.where != nullptr) {
    definition.predicate = bind_expression(*statement.where, ExprUse::kIndexPredicate,
                                           scope_of(table), command.binding());
  }
  apply_options(index, statement.options);
  method.validate(definition.shape);
  return index;
}

void create_index(Command& command, const TableEntry& table, IndexEntry index, std::string name) {
  for (const Column& column : index.columns) check_column_type(column.name, column.type);
  if (name.empty()) name = choose_index_name(command, table, index);
  place_beside(command, index, table, std::move(name));
  if (index.constraint != IndexEntry::Constraint::kNone) {
    require_free_constraint_name(command, table, index.name);
    index.constraint_oid = command.allocate_oid();
    if (index.definition.deferral) index.definition.deferral->constraint = index.constraint_oid;
  }
  build_index_file(command, table, std::move(index), "CREATE INDEX");
}

void build_index_file(Command& command, const TableEntry& table, IndexEntry index,
                      std::string_view activity, OldRows old_rows) {
  if (may_differ_for_others(command, table, index)) command.lock(table.oid, LockMode::kShare);
  BuildProgress progress;
  const BuildRegistry::Listing listing(
      command.catalog().catalog().builds(),
      {command.txn().pid(), table.database, table.oid, index.oid, activity, &progress});
  BuildRequest request{
      .table = table.table,
      .layout = table.layout,
      .definition = index.definition,
      .names = names_of_index(index, table, command.latest()->schema_name_of(table)),
      .context = command.eval(),
      .progress = &progress,
      .notices = &command.context().notices,
      .checks_rows = old_rows == OldRows::kChecked};
  const auto build = [&] { index.index = build_index(command.txn(), std::move(request)); };
  if (index.definition.calls_user_function()) {
    // Or a table's owner could run code with the privileges of whoever rebuilds its indexes.
    command.context().session->run_as(table.owner, build);
  } else {
    build();
  }
  if (const IndexPtr replaced = command.latest()->find<IndexEntry>(index.oid);
      replaced != nullptr && replaced->index != nullptr) {
    index.index->scans().add(replaced->index->scans().read());
  }
  index.lifespan = table.lifespan;
  command.catalog().put(std::make_shared<IndexEntry>(std::move(index)));
}

void rebuild_index(Command& command, const IndexEntry& index, OldRows old_rows) {
  const TablePtr table = command.get<TableEntry>(index.table);
  build_index_file(command, *table, index, "REINDEX", old_rows);
  command.tables().drop_index(command.txn(), table->table, index.index);
}

void reconfigure_table(Command& command, Oid table, const CatalogSnapshotPtr& before) {
  command.txn().on_rollback([before, table] { configure_from(*before, table); });
  configure_from(*command.latest(), table);
}

// Every build is online, so CONCURRENTLY asks for nothing more.
std::string execute(const ast::CreateIndex& statement, Command& command) {
  const RelationPtr relation = command.open_relation(statement.table, kIndexChangeLock);
  if (relation->kind == ObjectKind::kView || relation->kind == ObjectKind::kSequence) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("cannot create index on relation \"{}\"", relation->name));
  }
  const TablePtr table = require_table_or_materialized_view(relation);
  command.refuse_while_written(*table, "CREATE INDEX");
  IndexEntry index = define_index(command, *table, statement);
  if (statement.if_not_exists &&
      !command.catalog().claim_name(NameSpace::kRelations, table->parent, statement.name)) {
    command.notice(fmt::format("relation \"{}\" already exists, skipping", statement.name),
                   SqlState::kDuplicateTable);
  } else {
    create_index(command, *table, std::move(index), statement.name);
  }
  return "CREATE INDEX";
}

std::string execute(const ast::Reindex& statement, Command& command) {
  bool verbose = false;
  for (const ast::Option& option : statement.options) {
    if (option.name == "tablespace") throw unsupported("REINDEX (TABLESPACE)");
    if (option.name != "verbose" && option.name != "concurrently") {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("unrecognized REINDEX option \"{}\"", option.name));
    }
    if (option.as_bool() && option.name == "verbose") verbose = true;
  }
  const auto rebuild = [&](const IndexEntry& index) {
    command.refuse_while_written(*command.get<Relation>(index.table), "REINDEX");
    rebuild_index(command, index);
    if (!verbose) return;
    command.report(Severity::kInfo,
                   {.message = fmt::format("index \"{}\" was reindexed", index.name)});
  };

  if (statement.kind == ast::Reindex::Kind::kIndex) {
    const RelationPtr relation = command.open_relation(statement.name, LockMode::kAccessShare);
    if (relation->kind != ObjectKind::kIndex) throw wrong_kind(*relation, ObjectKind::kIndex);
    rebuild(*relation->as<IndexEntry>());
    return "REINDEX";
  }
  for (const Oid table : tables_to_reindex(statement, command)) {
    if (command.catalog().lock_relation(table, kIndexChangeLock) == nullptr) continue;
    for (const IndexPtr& index : command.latest()->indexes_of(table)) rebuild(*index);
  }
  return "REINDEX";
}

}  // namespace sw
