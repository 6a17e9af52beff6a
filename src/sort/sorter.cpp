#include "sort/sorter.h"

#include <algorithm>
#include <optional>

#include "sort/merger.h"
#include "sort/sort_buffer.h"

namespace sw {

using sorting::Payloads;

class Sorter::State {
 public:
  State(const TempSpace& temp, std::size_t memory_bytes, const Interrupt* interrupt)
      : temp_(temp),
        memory_bytes_(memory_bytes),
        interrupt_(interrupt),
        buffer_(Payloads::kPresent, interrupt) {}

  void keep_only_first(std::uint64_t count) {
    limit_ = count;
    if (count == 0) cutoff_.emplace();
  }
  bool wants(Bytes key) const { return !cutoff_ || compare_keys(key, *cutoff_) < 0; }

  void add(Bytes key, Bytes payload) {
    if (!wants(key)) return;
    // The number of the run is ordinal enough to keep the merge stable.
    buffer_.add(key, runs_.size(), payload);
    if (buffer_.size() >= kMinRecordsToTrim && buffer_.size() / 2 >= limit_) trim();
    if (buffer_.memory_bytes() > memory_bytes_) spill();
  }

  void sort() {
    if (runs_.empty()) {
      buffer_.sort();
      return;
    }
    spill();
    buffer_ = sorting::SortBuffer(Payloads::kPresent, interrupt_);
    reduce_runs(runs_, Payloads::kPresent, *writer_, memory_bytes_, interrupt_);
    merger_.emplace(runs_, Payloads::kPresent, sorting::Part{}, interrupt_);
  }

  bool next(SortRecord& out) {
    if (records_read_ == limit_) return false;
    if (merger_) {
      const sorting::Record* record = merger_->next();
      if (record == nullptr) return false;
      out = {record->key, record->payload};
    } else {
      if (records_read_ == buffer_.size()) return false;
      const sorting::Record record = buffer_.at(records_read_);
      out = {record.key, record.payload};
    }
    ++records_read_;
    return true;
  }

  void reset() {
    merger_.reset();
    runs_.clear();
    writer_.reset();
    buffer_.clear();
    limit_ = UINT64_MAX;
    cutoff_.reset();
    records_read_ = 0;
  }

  std::uint64_t spilled_bytes() const { return writer_ ? writer_->spilled_bytes() : 0; }

 private:
  static constexpr std::size_t kMinRecordsToTrim = 128;

  // Drops the buffer's records beyond the limit.
  void trim() {
    buffer_.sort();
    sorting::SortBuffer kept(Payloads::kPresent, interrupt_);
    for (std::size_t i = 0; i < limit_; ++i) {
      const sorting::Record record = buffer_.at(i);
      kept.add(record.key, record.ordinal, record.payload);
    }
    cutoff_ = buffer_.at(limit_ - 1).key;
    buffer_ = std::move(kept);
  }

  void spill() {
    if (!writer_) writer_.emplace(temp_, Payloads::kPresent, 0);
    runs_.push_back(writer_->drain(buffer_));
  }

  const TempSpace& temp_;
  std::size_t memory_bytes_;
  const Interrupt* interrupt_;
  sorting::SortBuffer buffer_;
  std::optional<sorting::RunWriter> writer_;
  std::vector<sorting::Run> runs_;
  std::optional<sorting::Merger> merger_;
  std::uint64_t limit_ = UINT64_MAX;
  // `limit_` records that are not above this key have been added.
  std::optional<std::string> cutoff_;
  std::uint64_t records_read_ = 0;
};

Sorter::Sorter(const TempSpace& temp, std::size_t memory_bytes, const Interrupt* interrupt)
    : state_(std::make_unique<State>(temp, memory_bytes, interrupt)) {}
Sorter::Sorter(Sorter&&) noexcept = default;
Sorter& Sorter::operator=(Sorter&&) noexcept = default;
Sorter::~Sorter() = default;

void Sorter::keep_only_first(std::uint64_t count) { state_->keep_only_first(count); }
bool Sorter::wants(Bytes key) const { return state_->wants(key); }
void Sorter::add(Bytes key, Bytes payload) { state_->add(key, payload); }
void Sorter::sort() { state_->sort(); }
bool Sorter::next(SortRecord& record) { return state_->next(record); }
void Sorter::reset() { state_->reset(); }
std::uint64_t Sorter::spilled_bytes() const { return state_->spilled_bytes(); }

}  // namespace sw
