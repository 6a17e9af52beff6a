#include "binder/query/row_locks.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/view/resolutions.h"

namespace sw {
namespace {

// Where clauses overlap, NOWAIT beats SKIP LOCKED, which beats waiting.
RowLock::Wait stricter_wait(RowLock::Wait wait, ast::LockingClause::Wait other) {
  if (wait == RowLock::Wait::kNoWait || other == ast::LockingClause::Wait::kNoWait) {
    return RowLock::Wait::kNoWait;
  }
  return other == ast::LockingClause::Wait::kSkipLocked ? RowLock::Wait::kSkipLocked : wait;
}

std::string_view obstacle_to_locking(const Scope& scope, const Query& query) {
  if (query.from != nullptr && query.from->as<SetOperationSource>() != nullptr) {
    return "UNION/INTERSECT/EXCEPT";
  }
  if (!query.distinct_on.empty()) return "DISTINCT clause";
  if (!query.group_by.empty()) return "GROUP BY clause";
  if (query.having != nullptr) return "HAVING clause";
  if (!scope.aggregates.empty()) return "aggregate functions";
  if (!scope.windows.empty()) return "window functions";
  if (!scope.expansions.empty()) return "set-returning functions in the target list";
  return {};
}

void check_locked_name(const Scope& scope, const ast::QualifiedName& name, RowLockMode mode) {
  if (!name.schema.empty()) {
    throw SqlError(SqlState::kSyntaxError, fmt::format("{} must specify unqualified relation names",
                                                       row_lock_keywords(mode)))
        .at(name.offset);
  }
  const auto range = std::ranges::find(scope.ranges, name.name, &FromRange::name);
  if (range != scope.ranges.end() && range->is_join) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("{} cannot be applied to a join", row_lock_keywords(mode)))
        .at(name.offset);
  }
  if (range != scope.ranges.end() && range->syntax != nullptr) {
    Resolutions* resolutions = scope.statement.resolutions;
    if (resolutions != nullptr) resolutions->locked_ranges[&name] = range->syntax;
    return;
  }
  throw SqlError(SqlState::kUndefinedTable,
                 fmt::format("relation \"{}\" in {} clause not found in FROM clause", name.name,
                             row_lock_keywords(mode)))
      .at(name.offset);
}

}  // namespace

std::string_view row_lock_keywords(RowLockMode mode) {
  static constexpr std::array kKeywords{"FOR KEY SHARE", "FOR SHARE", "FOR NO KEY UPDATE",
                                        "FOR UPDATE"};
  return kKeywords.at(static_cast<std::size_t>(mode));
}

std::optional<RowLock> row_lock_for(const Scope& scope, std::string_view range_name) {
  std::optional<RowLock> lock = scope.inherited_lock;
  for (const ast::LockingClause& clause : scope.locking) {
    const bool is_covered = clause.tables.empty() || std::ranges::count(clause.tables, range_name,
                                                                        &ast::QualifiedName::name);
    if (!is_covered) continue;
    if (!lock) lock = RowLock{.mode = clause.mode};
    lock->mode = std::max(lock->mode, clause.mode);
    lock->wait = stricter_wait(lock->wait, clause.wait);
  }
  return lock;
}

void check_lockable_side(const Scope& scope, RowLock lock) {
  if (!scope.in_nullable_side) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 fmt::format("{} cannot be applied to the nullable side of an outer join",
                             row_lock_keywords(lock.mode)));
}

void check_row_locks(const Scope& scope, const Query& query) {
  if (scope.locking.empty() && !scope.inherited_lock) return;
  const RowLockMode mode =
      scope.locking.empty() ? scope.inherited_lock->mode : scope.locking.front().mode;
  if (const std::string_view obstacle = obstacle_to_locking(scope, query); !obstacle.empty()) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("{} is not allowed with {}", row_lock_keywords(mode), obstacle));
  }
  for (const ast::LockingClause& clause : scope.locking) {
    for (const ast::QualifiedName& name : clause.tables)
      check_locked_name(scope, name, clause.mode);
  }
}

}  // namespace sw
