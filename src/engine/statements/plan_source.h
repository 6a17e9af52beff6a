// What sessions can share of a query: its bound form, which is immutable, and the plan that was
// last made of it. Thread-safe.
//
// Running a query must write nothing here, not even a reference count, or the cores that run it
// would take turns at one cache line. So each session reaches it through a ReusableQuery of its
// own.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "binder/binder.h"
#include "catalog/catalog_reads.h"
#include "executor/compiled_plan.h"

namespace sw {

class Snapshot;
struct SessionState;

// A plan has reads apart from its query's, so new statistics cost a new plan but no new binding.
struct RecordedPlan {
  RecordedPlan(std::shared_ptr<const Plan> plan, CatalogReads plan_reads, std::uint64_t version)
      : compiled(std::move(plan)), reads(std::move(plan_reads)), catalog_version(version) {}

  CompiledPlan compiled;
  CatalogReads reads;
  // Of the catalog when planning began.
  std::uint64_t catalog_version;
};

using RecordedPlanPtr = std::shared_ptr<const RecordedPlan>;

// Bytes that count against a limit for as long as their owners exist.
using MemoryAccount = std::shared_ptr<std::atomic<std::size_t>>;

class PlanSource {
 public:
  // Binds the statement, which takes its locks.
  PlanSource(SessionState& session, const ast::Statement& statement, const BindOptions& options);
  // The same bound statement, to be planned under the session's present settings.
  // Requires: bound.resolves_names_as(session).
  PlanSource(const SessionState& session, const PlanSource& bound);
  PlanSource(const PlanSource&) = delete;
  PlanSource& operator=(const PlanSource&) = delete;
  ~PlanSource();

  const BoundStatement& bound() const { return *bound_; }
  const CatalogReads& reads() const { return reads_; }
  // Of the catalog when binding began.
  std::uint64_t catalog_version() const { return catalog_version_; }
  // Whether the session has the role, the settings and the temporary schema that it was bound with.
  // Requires: the session is of the same database.
  bool has_scope_of(const SessionState& session) const;
  // Whether it has those of them that decide what a name means.
  bool resolves_names_as(const SessionState& session) const;

  // Null if there is none yet.
  RecordedPlanPtr latest_plan() const;
  // The new plan becomes the latest, if other sessions could use it.
  RecordedPlanPtr make_plan(SessionState& session, const Snapshot& snapshot, Row parameters);

  // Of its syntax, its bound form and one plan.
  std::size_t estimate_bytes(std::size_t text_bytes) const;
  // Adds `bytes` to the account until this is destroyed. Requires: it is not yet shared.
  void charge(MemoryAccount account, std::size_t bytes) noexcept;
  std::size_t charged_bytes() const { return charged_bytes_; }

 private:
  const std::uint64_t catalog_version_;
  const Oid temporary_schema_;
  const Oid role_;
  const std::string search_path_;
  const std::string settings_key_;
  std::shared_ptr<const BoundStatement> bound_;
  CatalogReads reads_;

  MemoryAccount account_;
  std::size_t charged_bytes_ = 0;

  mutable std::mutex mutex_;
  RecordedPlanPtr latest_plan_;
};

}  // namespace sw
