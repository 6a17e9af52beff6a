#include "txn/aborted_set.h"

#include <mutex>
#include <shared_mutex>

namespace sw {

void write_ranges(const std::vector<CommandRange>& ranges, ByteWriter& out) {
  out.varint(ranges.size());
  for (const CommandRange& range : ranges) {
    out.varint(range.first);
    out.varint(range.end);
  }
}

std::vector<CommandRange> read_ranges(ByteReader& in) {
  std::vector<CommandRange> ranges;
  for (std::uint64_t count = in.varint(); count > 0; --count) {
    const auto first = static_cast<CommandId>(in.varint());
    ranges.push_back({first, static_cast<CommandId>(in.varint())});
  }
  return ranges;
}

bool AbortedSet::look_up(Stamp stamp) const {
  const std::shared_lock lock(latch_);
  const auto entry = entries_.find(stamp.txn);
  if (entry == entries_.end()) return false;
  const std::vector<CommandRange>& ranges = entry->second.ranges;
  const auto range = std::ranges::upper_bound(ranges, stamp.command, {}, &CommandRange::end);
  return range != ranges.end() && range->first <= stamp.command;
}

void AbortedSet::add(TxnId txn, CommandRange commands) {
  const std::scoped_lock lock(latch_);
  const auto [entry, is_new] = entries_.try_emplace(txn);
  if (is_new) ++filter_[filter_slot(txn)];
  std::vector<CommandRange>& ranges = entry->second.ranges;
  while (!ranges.empty() && ranges.back().end >= commands.first) {
    commands.first = std::min(commands.first, ranges.back().first);
    ranges.pop_back();
  }
  ranges.push_back(commands);
}

std::vector<CommandRange> AbortedSet::ranges_of(TxnId txn) const {
  const std::shared_lock lock(latch_);
  return entries_.at(txn).ranges;
}

void AbortedSet::close(TxnId txn, std::optional<std::vector<FileId>> files) {
  const std::scoped_lock lock(latch_);
  std::optional<Debt>& debt = entries_.at(txn).debt;
  if (!debt) ++debt_count_;
  debt = Debt{txn, ++sequence_, std::move(files)};
}

std::vector<AbortedSet::Debt> AbortedSet::debts() const {
  const std::shared_lock lock(latch_);
  std::vector<Debt> debts;
  for (const auto& [txn, entry] : entries_) {
    if (entry.debt) debts.push_back(*entry.debt);
  }
  return debts;
}

void AbortedSet::forget(TxnId txn) {
  const std::scoped_lock lock(latch_);
  const auto entry = entries_.extract(txn);
  if (!entry) return;
  if (entry.mapped().debt) --debt_count_;
  --filter_[filter_slot(txn)];
}

void AbortedSet::save(ByteWriter& out) const {
  const std::shared_lock lock(latch_);
  out.varint(entries_.size());
  for (const auto& [txn, entry] : entries_) {
    out.varint(raw(txn));
    write_ranges(entry.ranges, out);
  }
}

void AbortedSet::restore(ByteReader& in) {
  for (std::uint64_t count = in.varint(); count > 0; --count) {
    const TxnId txn{in.varint()};
    for (const CommandRange& range : read_ranges(in)) add(txn, range);
  }
}

std::vector<TxnId> AbortedSet::ids() const {
  const std::shared_lock lock(latch_);
  std::vector<TxnId> ids;
  for (const auto& [txn, entry] : entries_) ids.push_back(txn);
  return ids;
}

}  // namespace sw
