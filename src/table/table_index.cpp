#include "table/table_index.h"

#include <algorithm>
#include <mutex>

#include "base/sql_error.h"
#include "txn/transaction.h"

namespace sw {

TableIndex::TableIndex(IndexDefinition definition, IndexNames names)
    : definition_(std::move(definition)), names_(std::move(names)) {
  const auto note_columns = [this](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) columns_.set(column->id);
  };
  for (const ExprPtr& value : definition_.values) {
    compiled_values_.emplace_back(value);
    walk(*value, note_columns);
    if (const auto* column = value->as<ColumnNode>()) plain_columns_.push_back(column->id);
  }
  if (definition_.predicate || plain_columns_.size() < definition_.values.size()) {
    plain_columns_.clear();
  }
  if (definition_.predicate) {
    compiled_predicate_.emplace(definition_.predicate);
    walk(*definition_.predicate, note_columns);
  }
  if (definition_.exclusion) compiled_conflict_.emplace(definition_.exclusion->conflict);
}

bool TableIndex::is_readable_by(const Snapshot& snapshot) const {
  if (state_ != State::kComplete || !is_valid_) return false;
  if (const Stamp retired = retired_by(); retired.is_set() && snapshot.sees(retired)) return false;
  if (!created_by_.is_set()) return true;
  // The builder's own REPEATABLE READ view is older than the rows that it indexed.
  const Transaction& txn = snapshot.transaction();
  if (created_by_.txn == txn.id() && txn.isolation() != Isolation::kReadCommitted) return false;
  return snapshot.sees(created_by_);
}

void TableIndex::require_valid() const {
  if (is_valid_) return;
  const IndexNames named = names();
  throw SqlError(
      SqlState::kObjectNotInPrerequisiteState,
      fmt::format("index \"{}\" is invalid, because an upgrade could not rebuild it", named.index))
      .hint(fmt::format("Fix the rows of \"{}\" that REINDEX reports and run it again, or use DROP "
                        "INDEX.",
                        named.table));
}

void TableIndex::configure(IndexNames names, const IndexOptions& options) {
  if (const Use use = use_for_cleanup(); use.index()) {
    use.index()->configure(names.index, options);
    file_->set_label(names.index);
  }
  const std::scoped_lock lock(latch_);
  names_ = std::move(names);
}

IndexNames TableIndex::names() const {
  const std::shared_lock lock(latch_);
  return names_;
}

bool TableIndex::evaluate(Row row, EvalContext& context, std::span<Value> values) const {
  if (compiled_predicate_ && !compiled_predicate_->evaluate(row, context).is_true()) return false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = compiled_values_[i].evaluate(row, context);
  }
  return true;
}

bool TableIndex::excludes(Row values, Row other_values, EvalContext& context) const {
  const std::size_t key_count = definition_.shape.keys.size();
  const std::span<Value> both = context.arena->allocate_array<Value>(2 * key_count);
  std::ranges::copy(values.first(key_count), both.begin());
  std::ranges::copy(other_values.first(key_count), both.subspan(key_count).begin());
  return compiled_conflict_->evaluate(both, context).is_true();
}

bool TableIndex::is_maintained_by(const Snapshot& snapshot) const {
  // Nobody would look at the entries, and its expression might fail every write.
  if (!is_valid_ && !definition_.has_constraint()) return false;
  if (!is_retiring_) return true;
  // A rollback clears the stamp before it can be forgotten, so it is judged under the latch.
  const std::shared_lock lock(latch_);
  return !retired_by_.is_set() || !snapshot.sees(retired_by_);
}

bool TableIndex::is_enforced_for(const Transaction& txn) const {
  if (!definition_.has_constraint()) return false;
  if (!is_retiring_) return true;
  const std::shared_lock lock(latch_);
  return !retired_by_.is_set() || txn.fate_of(retired_by_) == Fate::kRunning;
}

void TableIndex::open(std::shared_ptr<DataFile> file, std::unique_ptr<Index> index) {
  file->set_label(names().index);
  const std::scoped_lock lock(gate_);
  file_ = std::move(file);
  index_ = std::move(index);
  auxiliary_ = nullptr;
  state_ = State::kCatchingUp;
}

void TableIndex::complete(Stamp created_by) {
  created_by_ = created_by;
  state_ = State::kComplete;
}

void TableIndex::set_retired_by(Stamp stamp) {
  const std::scoped_lock lock(latch_);
  retired_by_ = stamp;
  is_retiring_ = stamp.is_set();
}

Stamp TableIndex::retired_by() const {
  if (!is_retiring_) return {};
  const std::shared_lock lock(latch_);
  return retired_by_;
}

std::optional<FileId> TableIndex::close() {
  const bool was_closed = state_.exchange(State::kClosed) == State::kClosed;
  const std::scoped_lock lock(gate_);
  if (was_closed || !file_) return std::nullopt;
  return file_->id();
}

}  // namespace sw
