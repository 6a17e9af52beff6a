// VACUUM and ANALYZE. Cleanup is automatic, so VACUUM only does sooner what would be done anyway.
#include <set>

#include "commands/maintenance/analyze.h"
#include "commands/statements.h"
#include "table/table_store.h"

namespace sw {
namespace {

struct VacuumOptions {
  bool vacuum = false;
  bool analyze = false;
  bool verbose = false;
  bool skip_locked = false;
};

VacuumOptions read_vacuum_options(const ast::Vacuum& statement) {
  static const std::set<std::string_view> lacking = {"disable_page_skipping",
                                                     "index_cleanup",
                                                     "process_toast",
                                                     "truncate",
                                                     "parallel",
                                                     "process_main",
                                                     "buffer_usage_limit",
                                                     "skip_database_stats",
                                                     "only_database_stats"};
  VacuumOptions options{.vacuum = !statement.analyze_only, .analyze = statement.analyze_only};
  for (const ast::Option& option : statement.options) {
    if (option.name == "verbose") {
      options.verbose = option.as_bool();
    } else if (option.name == "skip_locked") {
      options.skip_locked = option.as_bool();
    } else if (options.vacuum && option.name == "analyze") {
      options.analyze = option.as_bool();
    } else if (options.vacuum && option.name == "full") {
      // A rewrite would hide the rows from snapshots that are older than it.
      if (option.as_bool()) {
        throw unsupported("VACUUM FULL")
            .hint(
                "Plain VACUUM frees space for reuse and gives a table's empty tail back. REINDEX "
                "compacts an index.");
      }
    } else if (options.vacuum && option.name == "freeze") {
      // Transaction ids never wrap, so every row is already as good as frozen.
      option.as_bool();
    } else if (options.vacuum && lacking.contains(option.name)) {
      throw unsupported(fmt::format("the VACUUM option \"{}\"", option.name));
    } else {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("unrecognized {} option \"{}\"",
                                 options.vacuum ? "VACUUM" : "ANALYZE", option.name))
          .at(option.offset);
    }
  }
  return options;
}

struct VacuumTarget {
  RelationPtr table;
  ast::NameList columns;
};

bool may_maintain(Command& command, const Relation& table, const VacuumOptions& options) {
  const ObjectPtr database = command.latest()->find(table.database);
  const Authority& authority = command.catalog().authority();
  if (authority.owns(table) || authority.owns(*database)) return true;
  command.warn(fmt::format("skipping \"{}\" --- only table or database owner can {} it", table.name,
                           options.vacuum ? "vacuum" : "analyze"));
  return false;
}

// Takes no locks, so that each table is locked only when its turn comes.
std::vector<VacuumTarget> find_vacuum_targets(const ast::Vacuum& statement, Command& command) {
  CatalogSession& catalog = command.catalog();
  std::vector<VacuumTarget> targets;
  for (const ast::Vacuum::Table& named : statement.tables) {
    const RelationPtr relation = catalog.peek_relation(command.resolve(named.name));
    if (relation == nullptr) throw command.missing_relation(named.name);
    if (relation->kind == ObjectKind::kTable && catalog.may_access(*relation)) {
      targets.push_back({relation, named.columns});
    } else if (relation->kind != ObjectKind::kVirtualTable) {
      command.warn(fmt::format("skipping \"{}\" --- cannot {} non-tables or special system tables",
                               relation->name, statement.analyze_only ? "analyze" : "vacuum"));
    }
  }
  if (!statement.tables.empty()) return targets;
  for (const ObjectPtr& object : command.latest()->objects_in(catalog.database())) {
    const TablePtr table = entry_cast<TableEntry>(object);
    if (table != nullptr && catalog.may_access(*table)) targets.push_back({table});
  }
  return targets;
}

// Null if it is gone or is to be skipped.
TablePtr lock_vacuum_target(Command& command, const Relation& target,
                            const VacuumOptions& options) {
  const LockMode mode = LockMode::kShareUpdateExclusive;
  if (options.skip_locked && !command.txn().lock(target.lock_tag(), mode, LockWait::kNoWait)) {
    command.warn(fmt::format("skipping {} of \"{}\" --- lock not available",
                             options.vacuum ? "vacuum" : "analyze", target.name),
                 SqlState::kLockNotAvailable);
    return nullptr;
  }
  return entry_cast<TableEntry>(command.catalog().lock_relation(target.oid, mode));
}

void vacuum_target(Command& command, const Relation& target, const VacuumOptions& options) {
  const Savepoint unlocked = command.txn().savepoint();
  const TablePtr table = lock_vacuum_target(command, target, options);
  if (table == nullptr) return;
  if (options.verbose) {
    command.report(Severity::kInfo, {.message = fmt::format("vacuuming \"{}\"", table->name)});
  }
  command.tables().clean(command.txn(), *table->table);
  // Cleanup is not transactional, so this undoes nothing but the lock.
  command.txn().rollback_to(unlocked);
}

void analyze_target(Command& command, const VacuumTarget& target, const VacuumOptions& options) {
  const TablePtr table = lock_vacuum_target(command, *target.table, options);
  if (table == nullptr) return;
  TableAnalysis analysis(table, require_columns(*table, target.columns));
  {
    const Snapshot snapshot(command.txn(), Snapshot::Age::kLatest);
    while (analysis.sample_more(snapshot)) command.txn().interrupt().check();
  }
  analysis.compute(command.txn().interrupt());
  analysis.store(command.catalog(), Initiator::kCommand);
  if (!options.verbose) return;
  command.report(Severity::kInfo, {.message = fmt::format("\"{}\": {:.0f} estimated total rows",
                                                          table->name, analysis.row_count())});
}

}  // namespace

std::string execute(const ast::Vacuum& statement, Command& command) {
  const VacuumOptions options = read_vacuum_options(statement);
  if (options.vacuum) command.refuse_in_block("VACUUM");
  std::vector<VacuumTarget> targets = find_vacuum_targets(statement, command);
  std::erase_if(targets, [&](const VacuumTarget& target) {
    return !may_maintain(command, *target.table, options);
  });
  for (const VacuumTarget& target : targets) {
    if (!options.analyze && !target.columns.empty()) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "ANALYZE option must be specified when a column list is provided");
    }
    if (options.vacuum) vacuum_target(command, *target.table, options);
  }
  // Last, because statistics are written under locks that stay until the commit.
  if (options.analyze) {
    for (const VacuumTarget& target : targets) analyze_target(command, target, options);
  }
  return options.vacuum ? "VACUUM" : "ANALYZE";
}

}  // namespace sw
