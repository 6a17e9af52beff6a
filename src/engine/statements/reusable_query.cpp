#include "engine/statements/reusable_query.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/injection.h"
#include "engine/session_state.h"
#include "planner/planner.h"
#include "storage/storage.h"

namespace sw {
namespace {

// In the order of StatementBody's alternatives.
constexpr std::array<std::string_view, 5> kQueryVerbs{"SELECT", "INSERT", "UPDATE", "DELETE",
                                                      "MERGE"};
static_assert(kQueryVerbs.size() >= std::variant_size_v<StatementBody>);

}  // namespace

ReusableQuery::ReusableQuery(SessionState& session, const ast::Statement& statement,
                             const BindOptions& options)
    : catalog_version_(session.catalog.latest()->version()),
      temporary_schema_(session.catalog.temporary_schema()),
      settings_key_(session.settings.plan_key()),
      bound_(std::make_shared<const BoundStatement>(
          bind_statement(statement, session.bind_context(), options))) {}

std::string_view ReusableQuery::verb() const { return kQueryVerbs[bound_->body.index()]; }

std::string ReusableQuery::tag(std::uint64_t row_count) const {
  std::array<char, 20> digits;
  char* end = std::to_chars(digits.begin(), digits.end(), row_count).ptr;
  std::string tag(verb());
  // The zero is where PostgreSQL once put the OID of the new row.
  tag += std::holds_alternative<BoundInsert>(bound_->body) ? " 0 " : " ";
  tag.append(digits.begin(), end);
  return tag;
}

bool ReusableQuery::revalidate(SessionState& session) const {
  const auto has_same_catalog = [&] {
    return session.catalog.latest()->version() == catalog_version_;
  };
  if (!bound_->is_cacheable || !has_same_catalog() ||
      session.catalog.temporary_schema() != temporary_schema_ ||
      session.settings.plan_key() != settings_key_) {
    return false;
  }
  for (const RelationLock& lock : bound_->locks) {
    session.txn.lock({LockTag::Kind::kRelation, session.catalog.database(), lock.relation},
                     lock.mode);
  }
  // Whoever we waited for may have changed it.
  return has_same_catalog();
}

const std::shared_ptr<const CompiledPlan>& ReusableQuery::plan_for(SessionState& session,
                                                                   const Snapshot& snapshot,
                                                                   Row parameters) {
  // The snapshot may include DDL that was committed after the query was bound or revalidated.
  session.catalog.latest();
  check_privileges(session.catalog, bound_->privileges);
  if (plan_ != nullptr && plan_->may_be_cached() && plan_->is_usable_by(snapshot, parameters)) {
    return plan_;
  }
  injection_point("session.plan");
  plan_ = std::make_shared<const CompiledPlan>(plan_statement(
      bound_, *session.catalog.latest(), session.settings.values(), snapshot, parameters));
  return plan_;
}

void check_may_run(const SessionState& session, const ReusableQuery& query) {
  if (!query.bound().writes || !session.settings.values().transaction_read_only) return;
  const auto is_harmless = [&](const RelationLock& lock) {
    if (lock.mode == LockMode::kAccessShare) return true;
    const RelationPtr relation = session.catalog.snapshot()->find<Relation>(lock.relation);
    return relation != nullptr && relation->lifespan == Lifespan::kTemporary;
  };
  if (std::ranges::all_of(query.bound().locks, is_harmless)) return;
  throw SqlError(SqlState::kReadOnlySqlTransaction,
                 fmt::format("cannot execute {} in a read-only transaction", query.verb()));
}

ExecutionContext make_execution_context(SessionState& session, const Snapshot& snapshot,
                                        Row parameters) {
  return {.snapshot = snapshot,
          .catalog = session.catalog,
          .temp_space = session.database.storage().temp_space(),
          .eval = session.eval_context(parameters),
          .deferred_checks = &session.deferred_checks};
}

}  // namespace sw
