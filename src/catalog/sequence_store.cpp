#include "catalog/sequence_store.h"

#include "storage/storage.h"
#include "txn/transaction.h"

namespace sw {
namespace {

constexpr SqlState kSequenceGeneratorLimitExceeded = sql_state("2200H");

constexpr std::uint8_t kSequenceFormatVersion = 1;

// Nullopt at the end of a sequence that does not cycle.
std::optional<std::int64_t> value_after(SequencePosition position, const SequenceOptions& options) {
  if (!position.is_called) return position.value;
  std::int64_t next = 0;
  const bool overflows = __builtin_add_overflow(position.value, options.increment, &next);
  if (!overflows && next >= options.min && next <= options.max) return next;
  if (!options.cycle) return std::nullopt;
  return options.increment > 0 ? options.min : options.max;
}

SqlError sequence_exhausted(const SequenceEntry& sequence) {
  const bool ascends = sequence.options.increment > 0;
  return {kSequenceGeneratorLimitExceeded,
          fmt::format("nextval: reached {} value of sequence \"{}\" ({})",
                      ascends ? "maximum" : "minimum", sequence.name,
                      ascends ? sequence.options.max : sequence.options.min)};
}

void write_position(ByteWriter& out, Oid counter, SequencePosition position) {
  out.fixed(kSequenceFormatVersion);
  out.fixed(counter);
  out.fixed(position.value);
  out.fixed(position.is_called);
}

}  // namespace

SequenceStore::SequenceStore(Storage& storage) : storage_(storage) {
  storage.add_participant(ParticipantId::kSequences, *this);
}

void SequenceStore::create(Transaction& txn, Oid counter, SequencePosition position) {
  txn.on_rollback([this, counter] { forget(counter); });
  set(txn, counter, position);
}

void SequenceStore::drop(Transaction& txn, Oid counter) {
  txn.on_commit([this, counter] { forget(counter); });
}

void SequenceStore::keep_only(const std::set<Oid>& counters) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(counters_, [&](const auto& entry) { return !counters.contains(entry.first); });
}

std::int64_t SequenceStore::next(Transaction& txn, const SequenceEntry& sequence) {
  const std::scoped_lock lock(mutex_);
  const auto found = counters_.find(sequence.counter);
  if (found == counters_.end()) {
    throw corrupted(fmt::format("the position of sequence \"{}\" is lost", sequence.name));
  }
  Counter& counter = found->second;
  const std::optional<std::int64_t> value = value_after(counter.position, sequence.options);
  if (!value) throw sequence_exhausted(sequence);

  if (counter.logged_ahead > 0) {
    --counter.logged_ahead;
  } else {
    SequencePosition ahead{*value, true};
    int steps = 0;
    for (; steps < kValuesPerRecord; ++steps) {
      const std::optional<std::int64_t> further = value_after(ahead, sequence.options);
      if (!further) break;
      ahead.value = *further;
    }
    log(sequence.counter, ahead);
    // If an unlogged sequence's value reaches a logged row, that row's commit flushes this record.
    if (sequence.lifespan == Lifespan::kPermanent) txn.require_durable_commit();
    counter.logged_ahead = steps;
  }
  counter.position = {*value, true};
  return *value;
}

void SequenceStore::set(Transaction& txn, Oid counter, SequencePosition position) {
  const std::scoped_lock lock(mutex_);
  log(counter, position);
  txn.require_durable_commit();
  counters_[counter] = {position};
}

std::optional<SequencePosition> SequenceStore::position(Oid counter) const {
  const std::scoped_lock lock(mutex_);
  const auto found = counters_.find(counter);
  if (found == counters_.end()) return std::nullopt;
  return found->second.position;
}

void SequenceStore::log(Oid counter, SequencePosition position) {
  std::string record;
  ByteWriter out(record);
  write_position(out, counter, position);
  storage_.log(ParticipantId::kSequences, TxnId::kNone, record);
}

void SequenceStore::forget(Oid counter) {
  const std::scoped_lock lock(mutex_);
  counters_.erase(counter);
}

void SequenceStore::save(ByteWriter& out) {
  const std::scoped_lock lock(mutex_);
  out.varint(counters_.size());
  for (auto& [id, counter] : counters_) {
    write_position(out, id, counter.position);
    // The record that covered the next values may never be replayed now.
    counter.logged_ahead = 0;
  }
}

void SequenceStore::restore(ByteReader& in) {
  for (std::uint64_t count = in.varint(); count > 0; --count) redo(TxnId::kNone, in);
}

void SequenceStore::redo(TxnId /*txn*/, ByteReader& in) {
  const auto version = in.fixed<std::uint8_t>();
  if (version != kSequenceFormatVersion) {
    throw unsupported(fmt::format("sequence format version {}", version));
  }
  SequencePosition& position = counters_[in.fixed<Oid>()].position;
  position.value = in.fixed<std::int64_t>();
  position.is_called = in.fixed<std::uint8_t>() != 0;
}

}  // namespace sw
