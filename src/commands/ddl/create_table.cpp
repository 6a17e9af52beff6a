// CREATE TABLE, with LIKE, and CREATE TABLE AS.
#include "commands/ddl/columns.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/storage_options.h"
#include "commands/ddl/table_storage.h"
#include "commands/inner_query.h"
#include "commands/statements.h"
#include "executor/row_loader.h"

namespace sw {
namespace {

TableEntry::OnCommit on_commit_of(ast::OnCommit action, Lifespan lifespan) {
  if (action != ast::OnCommit::kDefault && lifespan != Lifespan::kTemporary) {
    throw SqlError(SqlState::kInvalidTableDefinition,
                   "ON COMMIT can only be used on temporary tables");
  }
  if (action == ast::OnCommit::kDeleteRows) return TableEntry::OnCommit::kDeleteRows;
  if (action == ast::OnCommit::kDrop) return TableEntry::OnCommit::kDrop;
  return TableEntry::OnCommit::kPreserveRows;
}

// Returns false if IF NOT EXISTS applies.
bool start_table(Command& command, TableEntry& table, const auto& statement) {
  if (!place_relation(command, table, statement.name, lifespan_of(statement.persistence),
                      statement.if_not_exists)) {
    return false;
  }
  table.on_commit = on_commit_of(statement.on_commit, table.lifespan);
  apply_options(table, statement.options);
  return true;
}

TablePtr finish_table(Command& command, TableEntry table) {
  create_table_files(command, table);
  auto entry = std::make_shared<TableEntry>(std::move(table));
  command.catalog().put(entry);
  return entry;
}

ast::OptionList options_like(const SequenceOptions& options) {
  return {
      {"start", std::to_string(options.start)},  {"increment", std::to_string(options.increment)},
      {"minvalue", std::to_string(options.min)}, {"maxvalue", std::to_string(options.max)},
      {"cache", std::to_string(options.cache)},  {"cycle", options.cycle ? "true" : "false"}};
}

// One LIKE clause.
class TableTemplate {
 public:
  // Adds the columns and checks.
  TableTemplate(Command& command, const ast::LikeTable& like, TableEntry& table)
      : command_(command),
        like_(like),
        source_(command.open_relation_for(privilege::kSelect, like.table, LockMode::kAccessShare)) {
    if (source_->kind == ObjectKind::kIndex || source_->kind == ObjectKind::kSequence) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("relation \"{}\" is invalid in LIKE clause", source_->name));
    }
    const std::vector<ColumnNo> columns = source_->live_columns();
    new_numbers_.resize(source_->columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      new_numbers_[columns[i]] = static_cast<ColumnNo>(table.columns.size() + i);
    }
    for (const ColumnNo number : columns) copy_column(source_->columns[number], table);
    if (like.constraints && source_->kind == ObjectKind::kTable) copy_checks(table);
  }

  void copy_indexes(Oid table) const {
    if (!like_.indexes) return;
    for (const IndexPtr& original : command_.latest()->indexes_of(source_->oid)) {
      if (original->constraint == IndexEntry::Constraint::kPrimaryKey) {
        require_no_primary_key(command_, table);
      }
      IndexEntry index = *original;
      index.table = table;
      if (!like_.comments) {
        index.comment.clear();
        index.constraint_comment.clear();
      }
      for (ExprPtr& value : index.definition.values) value = renumber(value);
      index.definition.predicate = renumber(index.definition.predicate);
      create_index(command_, *command_.get<TableEntry>(table), std::move(index), "");
    }
  }

 private:
  ExprPtr renumber(const ExprPtr& expr) const {
    if (expr == nullptr) return nullptr;
    return rewrite(expr, [&](const Expr& node) {
      const auto* column = node.as<ColumnNode>();
      return column == nullptr ? nullptr : make_column(node.type, new_numbers_[column->id]);
    });
  }

  void copy_column(const Column& original, TableEntry& table) const {
    check_new_column(table, original.name, original.type);
    Column column{.name = original.name,
                  .type = original.type,
                  .not_null = original.not_null,
                  .collation = original.collation};
    if (like_.comments) column.comment = original.comment;
    if (like_.generated) column.generated = renumber(original.generated);
    if (original.identity == Column::Identity::kNone) {
      if (like_.defaults) column.default_value = original.default_value;
    } else if (like_.identity) {
      const SequencePtr sequence = identity_sequence_of(command_, original);
      column.identity = original.identity;
      column.default_value = create_column_sequence(command_, table, column,
                                                    static_cast<ColumnNo>(table.columns.size()),
                                                    options_like(sequence->options));
    }
    table.add_column(std::move(column));
  }

  void copy_checks(TableEntry& table) const {
    for (const CheckConstraint& check : source_->as<TableEntry>()->checks) {
      require_free_constraint_name(command_, table, check.name);
      table.checks.push_back({.oid = command_.allocate_oid(),
                              .name = check.name,
                              .condition = renumber(check.condition),
                              .comment = like_.comments ? check.comment : ""});
    }
    sort_checks(table);
  }

  Command& command_;
  const ast::LikeTable& like_;
  RelationPtr source_;
  std::vector<ColumnNo> new_numbers_;
};

void bind_generated_columns(Command& command, const ast::CreateTable& statement,
                            TableEntry& table) {
  for (const auto& element : statement.elements) {
    const auto* definition = std::get_if<ast::ColumnDefinition>(&element);
    if (definition == nullptr || definition->generated == nullptr) continue;
    Column& column = table.columns[require_column(table, definition->name)];
    column.generated = bind_generated(command, table, column, *definition->generated);
  }
  check_generated_columns(table);
}

// A default may name the table itself, or the sequence of a later column, so both must exist by
// now.
void add_defaults(Command& command, const ast::CreateTable& statement, const TableEntry& table) {
  std::vector<std::pair<ColumnNo, ExprPtr>> defaults;
  for (const auto& element : statement.elements) {
    const auto* definition = std::get_if<ast::ColumnDefinition>(&element);
    if (definition == nullptr || definition->default_value == nullptr) continue;
    const ColumnNo number = require_column(table, definition->name);
    defaults.emplace_back(number,
                          bind_default(command, table.columns[number], *definition->default_value));
  }
  if (defaults.empty()) return;
  command.update<TableEntry>(table.oid, [&](TableEntry& changed) {
    for (const auto& [number, value] : defaults) changed.columns[number].default_value = value;
  });
}

void check_constraints_of_new_table(std::vector<ast::Constraint>& constraints) {
  for (ast::Constraint& constraint : constraints) {
    const auto* key = std::get_if<ast::KeyConstraint>(&constraint.node);
    if (key != nullptr && !key->existing_index.empty()) {
      throw SqlError(SqlState::kFeatureNotSupported, "cannot use an existing index in CREATE TABLE")
          .at(constraint.offset);
    }
    // With no rows, there is nothing left to validate.
    constraint.not_valid = false;
  }
}

}  // namespace

std::string execute(const ast::CreateTable& statement, Command& command) {
  TableEntry table;
  if (!start_table(command, table, statement)) return "CREATE TABLE";

  std::vector<ast::Constraint> constraints;
  std::vector<TableTemplate> templates;
  for (const auto& element : statement.elements) {
    if (const auto* column = std::get_if<ast::ColumnDefinition>(&element)) {
      table.add_column(define_column(command, table, *column));
      constraints.insert(constraints.end(), column->constraints.begin(), column->constraints.end());
    } else if (const auto* constraint = std::get_if<ast::Constraint>(&element)) {
      constraints.push_back(*constraint);
    } else {
      templates.emplace_back(command, std::get<ast::LikeTable>(element), table);
    }
  }
  bind_generated_columns(command, statement, table);
  check_constraints_of_new_table(constraints);

  const Oid oid = table.oid;
  add_defaults(command, statement, *finish_table(command, std::move(table)));
  for (const TableTemplate& like : templates) like.copy_indexes(oid);
  for (const ast::Constraint& constraint : in_creation_order(std::move(constraints))) {
    add_constraint(command, oid, constraint);
  }
  return "CREATE TABLE";
}

std::string execute(const ast::CreateTableAs& statement, Command& command) {
  const auto query = bind_inner_query(command, *statement.query);
  TableEntry table;
  if (!start_table(command, table, statement)) return "CREATE TABLE AS";

  add_result_columns(table, query->bound().result_columns, statement.columns);
  const TablePtr entry = finish_table(command, std::move(table));
  if (!statement.with_data) return "CREATE TABLE AS";

  const CommandFrame frame(command, entry->oid);
  const std::vector<ColumnNo> columns = entry->live_columns();
  RowLoader loader(*entry, columns, RowLoader::Source::kQuery, frame.context());
  query->run(Snapshot::Age::kByIsolation, [&](Row row) { loader.add(row); });
  return fmt::format("SELECT {}", loader.finish());
}

}  // namespace sw
