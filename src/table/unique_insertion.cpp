#include "table/unique_insertion.h"

#include <utility>

#include "base/sql_error.h"

namespace sw {
namespace {

class LivenessJudge : public UniqueJudge {
 public:
  LivenessJudge(const Heap& heap, const Transaction& txn, FunctionRef<Tid()> admit)
      : heap_(heap), txn_(txn), admit_(admit) {}

  Verdict inspect(Tid root) override {
    last_ = heap_.find_live(root, txn_);
    if (last_.state == Liveness::State::kDeadToAll) return Verdict::kDead;
    return last_.state == Liveness::State::kGone ? Verdict::kNoConflict : Verdict::kConflict;
  }
  Tid admit() override { return admit_(); }

  const Liveness& last() const { return last_; }

 private:
  const Heap& heap_;
  const Transaction& txn_;
  FunctionRef<Tid()> admit_;
  Liveness last_;
};

SqlError unique_violation(const TableIndex& entry, Row values, const FormatContext& format,
                          std::string_view before_name, std::string_view after_key) {
  const IndexNames names = entry.names();
  const std::vector<IndexColumn>& keys = entry.definition().shape.keys;
  std::string labels;
  std::string spelled;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0) {
      labels += ", ";
      spelled += ", ";
    }
    labels += names.keys[i];
    if (values[i].is_null()) {
      spelled += "null";
    } else {
      keys[i].key.type->append_text(values[i], format, spelled);
    }
  }
  return SqlError(SqlState::kUniqueViolation, fmt::format("{} \"{}\"", before_name, names.index))
      .detail(fmt::format("Key ({})=({}) {}.", labels, spelled, after_key))
      .table(names.schema, names.table)
      .constraint(names.index);
}

}  // namespace

bool HeapHints::is_dead(Tid root) {
  if (!std::exchange(horizon_is_fresh_, true)) txn_.refresh_horizon();
  return heap_.is_dead_to_all(root, txn_);
}

std::optional<Liveness> insert_unique(Index& index, Row values, const Heap& heap, Transaction& txn,
                                      FunctionRef<Tid()> admit, bool key_is_unchanged) {
  LivenessJudge judge(heap, txn, admit);
  HeapHints hints(heap, txn);
  hints.key_is_unchanged = key_is_unchanged;
  if (index.insert_unique(values, judge, hints)) return std::nullopt;
  return judge.last();
}

SqlError duplicate_key_error(const TableIndex& entry, Row values, const FormatContext& format) {
  return unique_violation(entry, values, format, "duplicate key value violates unique constraint",
                          "already exists");
}

SqlError duplicate_in_build_error(const TableIndex& entry, Row values,
                                  const FormatContext& format) {
  return unique_violation(entry, values, format, "could not create unique index", "is duplicated");
}

}  // namespace sw
