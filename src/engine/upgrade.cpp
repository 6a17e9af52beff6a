#include "engine/upgrade.h"

#include <algorithm>
#include <map>

#include "base/scope_exit.h"
#include "catalog/stored_expression.h"
#include "catalog/stored_records.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "engine/database.h"
#include "expr/function.h"
#include "rewrite/view_capture.h"
#include "storage/storage.h"
#include "system_views/catalog_names.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Keys have kept their encoding, so a comparison that agrees with them has kept its meaning.
bool is_unchanged_function(const Function& function) {
  if (function.comparison != Comparison::kNone) return true;
  constexpr std::string_view kOnIntegers[] = {"+", "-", "*", "/", "%", "int2", "int4", "int8"};
  const auto is_integer = [](const Type* type) {
    return type->category() == TypeCategory::kNumeric && type->orders_as_integer();
  };
  return std::ranges::count(kOnIntegers, function.name) > 0 &&
         std::ranges::all_of(function.parameters, is_integer);
}

// This lists what is known to be the same, so that whatever was overlooked costs only a rebuild.
bool is_unchanged_node(const Expr& node) {
  if (holds_records(*node.type.type)) return false;
  if (const Function* function = function_of(node)) return is_unchanged_function(*function);
  if (const auto* cast = node.as<CastNode>()) return cast->method == CastNode::Method::kRelabel;
  return node.as<ColumnNode>() || node.as<ConstantNode>() || node.as<LogicNode>() ||
         node.as<NullTestNode>() || node.as<BooleanTestNode>() || node.as<CoalesceNode>() ||
         node.as<ArrayNode>();
}

template <typename Entry>
std::vector<std::shared_ptr<const Entry>> entries_of_every_database(const Database& database) {
  std::vector<std::shared_ptr<const Entry>> entries;
  for (const ObjectPtr& object : database.catalog().current()->all_objects()) {
    if (auto entry = entry_cast<Entry>(object)) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, [](const auto& entry) { return entry->oid; });
  return entries;
}

// index "public.i" of database "shop"
std::string describe_for_log(const Database& database, const Relation& relation) {
  const CatalogSnapshotPtr catalog = database.catalog().current();
  return fmt::format("{} \"{}.{}\" of database \"{}\"", to_string(relation.kind),
                     catalog->schema_name_of(relation), relation.name,
                     catalog->find(relation.database)->name);
}

// Such a failure says nothing about the object, so the upgrade stops and the next start tries
// again.
bool is_passing_failure(const SqlError& error) {
  const std::string code = to_string(error.state());
  return code.starts_with("53") || code.starts_with("58");
}

class Upgrade final : private NoticeSink {
 public:
  explicit Upgrade(Database& database)
      : database_(database),
        settings_(database.settings()),
        txn_(database.transactions(), interrupt_, settings_, /*pid=*/0) {}

  void run() {
    log("upgrading the data folder from format 1 to format 2");
    drop_orphaned_defaults();
    report_stored_records();
    give_row_types();
    convert_views();
    rebuild_indexes();
    database_.storage().mark_upgraded();
    log("upgraded the data folder to format 2");
  }

 private:
  // Format 1 stored defaults and checks that name a temporary sequence, and a crash left them
  // behind.
  void drop_orphaned_defaults() {
    const CatalogSnapshotPtr catalog = database_.catalog().current();
    const auto is_gone = [&](Oid oid) { return oid >= kFirstUserOid && !catalog->find(oid); };
    for (const TablePtr& table : entries_of_every_database<TableEntry>(database_)) {
      const std::shared_ptr<CatalogObject> mended = without_parts_naming(*table, is_gone);
      if (mended == nullptr) continue;
      commit(*table, [&](Command& command) { command.catalog().put(mended); });
      log(fmt::format("dropped the defaults and checks of {} that named a relation that is gone",
                      describe_for_log(database_, *table)));
    }
  }

  void report_stored_records() const {
    for (const TablePtr& table : entries_of_every_database<TableEntry>(database_)) {
      for (const Column& column : table->columns) {
        if (column.is_dropped || !holds_records(*column.type.type)) continue;
        database_.warn({.message = fmt::format("column \"{}\" of {} has type record[], and cannot "
                                               "be read",
                                               column.name, describe_for_log(database_, *table)),
                        .hint = "Drop the column."});
      }
    }
  }

  // A transaction for each database, since there may be many thousands of tables.
  void give_row_types() {
    std::map<Oid, std::vector<RelationPtr>> by_database;
    for (const RelationPtr& relation : entries_of_every_database<Relation>(database_)) {
      if (!has_row_type(*relation) || relation->row_type != kNoOid) continue;
      by_database[relation->database].push_back(relation);
    }
    for (const auto& each : by_database) {
      commit(*each.second.front(), [&](Command& command) {
        for (const RelationPtr& relation : each.second) {
          command.update_relation(relation->oid,
                                  [&](Relation& entry) { give_row_type(command, entry); });
        }
      });
    }
  }

  // A view can be converted once those that it reads have been.
  void convert_views() {
    std::map<Oid, ViewPtr> pending;
    for (const ViewPtr& view : entries_of_every_database<ViewEntry>(database_)) {
      if (view->former) pending[view->oid] = view;
    }
    const auto is_pending = [&](const FormerViewText::Name& name) {
      return pending.contains(name.object);
    };
    const auto convert_if_ready = [&](const auto& entry) {
      if (std::ranges::any_of(entry.second->former->relations, is_pending)) return false;
      convert_view(*entry.second);
      return true;
    };
    while (std::erase_if(pending, convert_if_ready) > 0) {
    }
  }

  void convert_view(const ViewEntry& view) {
    // Format 1 looked up a name within a literal, as in nextval('s'), on the reader's path.
    const std::string schema = database_.catalog().current()->schema_name_of(view);
    settings_.search_path = database_.settings().search_path + ", " + quote_identifier(schema);
    try {
      commit(view, [&](Command& command) {
        CapturedQuery captured = capture_view_query(view.former.value(), command.binding());
        // Whole rows were records then.
        const auto is_kept = [](const ResultColumn& now, const Column& then) {
          return now.type == then.type || holds_records(*then.type.type);
        };
        if (!std::ranges::equal(captured.columns, view.columns, is_kept)) {
          throw SqlError(SqlState::kDatatypeMismatch, "its columns no longer match its query");
        }
        command.update<ViewEntry>(view.oid, [&](ViewEntry& entry) {
          for (std::size_t i = 0; i < entry.columns.size(); ++i) {
            entry.columns[i].type = captured.columns[i].type;
          }
          entry.query = std::move(captured.query);
          entry.former.reset();
        });
      });
    } catch (const SqlError& error) {
      if (is_passing_failure(error)) throw;
      database_.warn({.state = error.state(),
                      .message = fmt::format("could not convert {}: {}",
                                             describe_for_log(database_, view), error.what()),
                      .hint = "Define it again, with CREATE OR REPLACE VIEW."});
    }
  }

  void rebuild_indexes() {
    for (const IndexPtr& index : entries_of_every_database<IndexEntry>(database_)) {
      if (!is_rebuilt_by_upgrade(*index)) continue;
      const std::string name = describe_for_log(database_, *index);
      try {
        commit(*index, [&](Command& command) { rebuild_index(command, *index); });
        log(fmt::format("rebuilt {}", name));
      } catch (const SqlError& error) {
        if (is_passing_failure(error)) throw;
        database_.warn({.state = error.state(),
                        .message = fmt::format("could not rebuild {}: {}", name, error.what()),
                        .detail = error.diagnostic().detail});
        invalidate(*index);
      }
    }
  }

  // Where rows merely clash, the index still gets the right keys, so that its constraint keeps
  // further clashes out. Where some key cannot be computed, the old keys are the best there are.
  void invalidate(const IndexEntry& index) {
    const auto mark = [&](Command& command) {
      command.update<IndexEntry>(index.oid, [](IndexEntry& entry) { entry.index->invalidate(); });
    };
    try {
      commit(index, [&](Command& command) {
        rebuild_index(command, index, OldRows::kUnchecked);
        mark(command);
      });
    } catch (const SqlError& error) {
      if (is_passing_failure(error)) throw;
      commit(index, mark);
    }
  }

  // Runs `change` in a transaction of its own.
  void commit(const Relation& subject, FunctionRef<void(Command&)> change) {
    CatalogSession catalog(database_.catalog(), txn_, settings_, subject.database);
    txn_.begin(Isolation::kReadCommitted);
    ScopeExit undo([&] { txn_.rollback(); });
    const CatalogNames names(catalog);
    EvalContext eval{.format = {.settings = &settings_, .names = &names}};
    eval.interrupt = &interrupt_;
    CommandContext context{.catalog = catalog, .eval = eval, .notices = *this};
    Command command(context);
    command.lock(subject.oid, LockMode::kAccessExclusive);
    change(command);
    txn_.commit();
    undo.dismiss();
  }

  void log(std::string message) const {
    database_.log(Severity::kLog, {.message = std::move(message)});
  }
  // Commands address these to a client, and there is none.
  void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}

  Database& database_;
  QuerySettings settings_;
  Interrupt interrupt_;
  Transaction txn_;
};

}  // namespace

void upgrade_folder(Database& database) {
  if (database.storage().has_old_format()) Upgrade(database).run();
}

bool is_rebuilt_by_upgrade(const IndexEntry& index) {
  // Those of format 1 lack the trigrams of words.
  bool may_differ = std::ranges::count(index.definition.shape.keys, "gin_trgm_ops",
                                       &IndexColumn::operator_class) > 0;
  const auto inspect = [&](const Expr& node) { may_differ |= !is_unchanged_node(node); };
  for (const ExprPtr& value : index.definition.values) walk(*value, inspect);
  if (index.definition.predicate != nullptr) walk(*index.definition.predicate, inspect);
  return may_differ;
}

void warn_of_invalid_indexes(const Database& database) {
  for (const IndexPtr& index : entries_of_every_database<IndexEntry>(database)) {
    try {
      index->index->require_valid();
    } catch (const SqlError& error) {
      database.warn({.state = error.state(),
                     .message = fmt::format("{} is invalid, and no query will use it",
                                            describe_for_log(database, *index)),
                     .hint = error.diagnostic().hint});
    }
  }
}

}  // namespace sw
