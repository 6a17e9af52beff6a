#include "engine/statements/reusable_query.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/session_state.h"

namespace sw {
namespace {

// In the order of StatementBody's alternatives.
constexpr std::array<std::string_view, 5> kQueryVerbs{"SELECT", "INSERT", "UPDATE", "DELETE",
                                                      "MERGE"};
static_assert(kQueryVerbs.size() >= std::variant_size_v<StatementBody>);

}  // namespace

ReusableQuery::ReusableQuery(std::shared_ptr<PlanSource> source)
    : source_(std::move(source)),
      bound_(source_->bound()),
      bound_checked_version_(source_->catalog_version()) {}

std::string_view ReusableQuery::verb() const { return kQueryVerbs[bound_.body.index()]; }

std::string ReusableQuery::tag(std::uint64_t row_count) const {
  std::array<char, 20> digits;
  char* end = std::to_chars(digits.begin(), digits.end(), row_count).ptr;
  std::string tag(verb());
  // The zero is where PostgreSQL once put the OID of the new row.
  tag += std::holds_alternative<BoundInsert>(bound_.body) ? " 0 " : " ";
  tag.append(digits.begin(), end);
  return tag;
}

bool ReusableQuery::revalidate(SessionState& session) {
  if (!source_->has_scope_of(session) || !suits(*session.catalog.latest())) {
    return false;
  }
  for (const RelationLock& lock : bound_.locks) {
    session.txn.lock({LockTag::Kind::kRelation, session.catalog.database(), lock.relation},
                     lock.mode);
  }
  // Whoever we waited for may have changed it.
  return suits(*session.catalog.latest());
}

const RecordedPlanPtr& ReusableQuery::plan_for(SessionState& session, const Snapshot& snapshot,
                                               Row parameters) {
  // The snapshot may include DDL that was committed after the query was bound or revalidated.
  session.catalog.latest();
  if (checks_privileges_) check_privileges(session.catalog, bound_.privileges);
  if (has_plan_for(session, snapshot, parameters)) return plan_;

  if (RecordedPlanPtr shared = source_->latest_plan(); shared != nullptr && shared != plan_) {
    adopt(std::move(shared));
    if (has_plan_for(session, snapshot, parameters)) return plan_;
  }
  adopt(source_->make_plan(session, snapshot, parameters));
  return plan_;
}

bool ReusableQuery::has_plan_for(SessionState& session, const Snapshot& snapshot, Row parameters) {
  return plan_ != nullptr && plan_->compiled.may_be_cached() &&
         plan_->reads.hold_in(*session.catalog.snapshot(), plan_checked_version_) &&
         plan_->compiled.is_usable_by(snapshot, session.settings.values(), parameters);
}

void ReusableQuery::adopt(RecordedPlanPtr plan) {
  // Each run copies `plan_`, so that gets a reference count which is the session's own.
  const auto holder = std::make_shared<const RecordedPlanPtr>(std::move(plan));
  plan_ = {holder, holder->get()};
  plan_checked_version_ = plan_->catalog_version;
}

SharedQuery bind_query(SessionState& session, const ast::Statement& statement,
                       const BindOptions& options) {
  return std::make_shared<ReusableQuery>(std::make_shared<PlanSource>(session, statement, options));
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

}  // namespace sw
