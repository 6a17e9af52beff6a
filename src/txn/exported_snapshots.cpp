#include "txn/exported_snapshots.h"

#include <fmt/core.h>

#include "base/check.h"
#include "base/sql_error.h"
#include "txn/transaction.h"

namespace sw {

std::string ExportedSnapshots::add(Transaction& txn, Oid database) {
  std::string name = fmt::format("{:08X}-{:08X}-1", txn.pid(), ++export_count_);
  const auto withdraw = [this, name] {
    const std::scoped_lock lock(mutex_);
    offers_.erase(name);
  };
  txn.on_rollback(withdraw);
  txn.on_commit(withdraw);
  Offer offer{std::make_unique<Snapshot>(txn), database};
  const std::scoped_lock lock(mutex_);
  offers_.emplace(name, std::move(offer));
  return name;
}

void ExportedSnapshots::import(Transaction& txn, Oid database, const std::string& name) {
  SW_CHECK(txn.isolation() == Isolation::kRepeatableRead && !txn.has_taken_snapshot());
  const std::scoped_lock lock(mutex_);
  const auto found = offers_.find(name);
  if (found == offers_.end()) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid snapshot identifier: \"{}\"", name));
  }
  if (found->second.database != database) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot import a snapshot from a different database");
  }
  txn.first_snapshot_.emplace(txn, found->second.snapshot->view());
  txn.has_taken_snapshot_ = true;
  ++import_count_;
}

}  // namespace sw
