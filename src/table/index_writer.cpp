#include "table/index_writer.h"

#include "base/injection.h"
#include "table/build/auxiliary_index.h"

namespace sw {

IndexWriter::IndexWriter(Table& table, const RowLayout& layout, const Snapshot& snapshot,
                         const EvalContext& context, Arena& arena)
    : table_(table),
      snapshot_(snapshot),
      txn_(snapshot.transaction()),
      context_(context),
      inserter_(table, layout, snapshot, context_) {
  context_.arena = &arena;
}

void IndexWriter::begin_statement() {
  txn_.lock(table_.writer_tag(), LockMode::kRowExclusive);
  if (!table_.has_index_list(list_.get())) list_ = table_.indexes();
  injection_point("table.writer.read_index_list");
}

void IndexWriter::insert(Row row, Tid root, const ChangedColumns* changed,
                         std::span<const TableIndex* const> except) {
  for (const std::shared_ptr<TableIndex>& entry : list_->entries) {
    if (std::ranges::find(except, entry.get()) != except.end()) continue;
    if (!entry->is_maintained_by(snapshot_)) continue;
    const bool key_is_unchanged = changed != nullptr && !changed->has_any_of(entry->columns());
    while (const auto blocker = insert_once(entry, row, root, key_is_unchanged)) {
      txn_.wait_for({*blocker});
    }
  }
}

bool IndexWriter::allows_hot_update(ChangedColumns changed) const {
  return std::ranges::all_of(list_->entries, [&](const std::shared_ptr<TableIndex>& entry) {
    if (!changed.has_any_of(entry->columns())) return true;
    // A build learns only of new roots, so until it opens, even a summary needs one.
    return entry->definition().method->traits().summarizes &&
           entry->state() != TableIndex::State::kCollecting;
  });
}

void IndexWriter::summarize(Row row, Tid tid, ChangedColumns changed) {
  for (const std::shared_ptr<TableIndex>& entry : list_->entries) {
    if (changed.has_any_of(entry->columns()) && entry->is_maintained_by(snapshot_)) {
      insert_once(entry, row, tid, false);
    }
  }
}

std::optional<Blocker> IndexWriter::insert_once(const std::shared_ptr<TableIndex>& index, Row row,
                                                Tid root, bool key_is_unchanged) {
  const TableIndex& entry = *index;
  const TableIndex::Use use = entry.use_for_writing();
  if (use.auxiliary()) use.auxiliary()->append(root);
  if (!use.index() || !entry.compute_values(row, context_, values_)) return std::nullopt;

  if (!entry.is_enforced_for(txn_)) {
    inserter_.insert(entry, values_, root, key_is_unchanged);
    return std::nullopt;
  }
  // Under a deferrable constraint, having had a key does not prove that no other row has it.
  const bool is_deferrable = entry.definition().deferral.has_value();
  const std::optional<Liveness> conflict = inserter_.insert_checked(
      entry, values_, [&] { return root; }, key_is_unchanged && !is_deferrable);
  if (!conflict) return std::nullopt;
  if (is_deferrable) {
    inserter_.insert(entry, values_, root, key_is_unchanged);
    unsettled_.push_back({index, root});
    return std::nullopt;
  }
  if (conflict->state == Liveness::State::kUndecided) return conflict->blocker;
  throw inserter_.violation(entry, values_, conflict->tid, ViolationBy::kWrite);
}

bool IndexWriter::constrains(const TableIndex& entry, Row row) {
  if (!entry.is_maintained_by(snapshot_) || !entry.is_enforced_for(txn_)) return false;
  const TableIndex::Use use = entry.use_for_writing();
  return use.index() &&
         (!entry.definition().predicate || entry.compute_values(row, context_, values_));
}

std::optional<Liveness> IndexWriter::try_insert(const TableIndex& entry, Row row,
                                                FunctionRef<Tid()> admit) {
  entry.require_valid();
  const TableIndex::Use use = entry.use_for_writing();
  if (!use.index() || !entry.compute_values(row, context_, values_)) return std::nullopt;
  return inserter_.insert_checked(entry, values_, admit);
}

}  // namespace sw
