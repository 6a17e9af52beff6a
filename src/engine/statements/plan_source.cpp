#include "engine/statements/plan_source.h"

#include <utility>

#include "base/injection.h"
#include "engine/session_state.h"
#include "planner/planner.h"

namespace sw {

PlanSource::PlanSource(SessionState& session, const ast::Statement& statement,
                       const BindOptions& options)
    : catalog_version_(session.catalog.latest()->version()),
      temporary_schema_(session.catalog.temporary_schema()),
      role_(session.settings.values().current_role),
      search_path_(session.settings.values().search_path),
      settings_key_(session.settings.plan_key()) {
  injection_point("session.bind");
  reads_ = session.catalog.record_reads([&] {
    // The caller looked these up before the recording began.
    for (const Type* type : options.parameter_types) {
      if (type != nullptr) session.catalog.find_type(type->oid());
    }
    bound_ = std::make_shared<const BoundStatement>(
        bind_statement(statement, session.bind_context(), options));
  });
}

PlanSource::PlanSource(const SessionState& session, const PlanSource& bound)
    : catalog_version_(bound.catalog_version_),
      temporary_schema_(bound.temporary_schema_),
      role_(bound.role_),
      search_path_(bound.search_path_),
      settings_key_(session.settings.plan_key()),
      bound_(bound.bound_),
      reads_(bound.reads_) {}

PlanSource::~PlanSource() {
  if (account_ != nullptr) *account_ -= charged_bytes_;
}

bool PlanSource::has_scope_of(const SessionState& session) const {
  return session.catalog.temporary_schema() == temporary_schema_ &&
         session.settings.plan_key() == settings_key_;
}

bool PlanSource::resolves_names_as(const SessionState& session) const {
  const SettingValues& settings = session.settings.values();
  return session.catalog.temporary_schema() == temporary_schema_ &&
         settings.current_role == role_ && settings.search_path == search_path_;
}

RecordedPlanPtr PlanSource::latest_plan() const {
  injection_point("plan_cache.lock");
  const std::scoped_lock lock(mutex_);
  return latest_plan_;
}

RecordedPlanPtr PlanSource::make_plan(SessionState& session, const Snapshot& snapshot,
                                      Row parameters) {
  injection_point("session.plan");
  const CatalogSnapshotPtr catalog = session.catalog.latest();
  std::shared_ptr<const Plan> plan;
  CatalogReads reads = session.catalog.record_reads([&] {
    plan = plan_statement(bound_, *catalog, session.settings.values(), snapshot, parameters);
  });
  RecordedPlanPtr made =
      std::make_shared<const RecordedPlan>(std::move(plan), std::move(reads), catalog->version());

  if (made->compiled.may_be_cached() && !session.catalog.has_uncommitted_changes()) {
    // Declared first, so that the old plan is destroyed outside the mutex.
    RecordedPlanPtr replaced = made;
    const std::scoped_lock lock(mutex_);
    latest_plan_.swap(replaced);
  }
  return made;
}

std::size_t PlanSource::estimate_bytes(std::size_t text_bytes) const {
  constexpr std::size_t kBaseBytes = 8192;
  constexpr std::size_t kBytesPerTextByte = 48;
  // A star or a view brings columns that the text does not show.
  constexpr std::size_t kBytesPerColumn = 512;
  return kBaseBytes + kBytesPerTextByte * text_bytes +
         kBytesPerColumn * bound_->column_names.size();
}

void PlanSource::charge(MemoryAccount account, std::size_t bytes) noexcept {
  account_ = std::move(account);
  charged_bytes_ = bytes;
  *account_ += bytes;
}

}  // namespace sw
