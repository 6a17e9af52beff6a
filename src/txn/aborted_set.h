// The work that was rolled back and may still mark some page. Thread-safe.
//
// There is no commit log: an ended transaction that is not here has committed. So forgetting an
// entry commits it, and is allowed only after logged cleanup of every file that it wrote. For the
// same reason, a stamp read from a page must be judged while that page is latched.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/latch.h"
#include "txn/commit_view.h"

namespace sw {

// The commands from `first` up to, but not including, `end`.
struct CommandRange {
  CommandId first = 0;
  CommandId end = UINT32_MAX;
};

void write_ranges(const std::vector<CommandRange>& ranges, ByteWriter& out);
std::vector<CommandRange> read_ranges(ByteReader& in);

class AbortedSet {
 public:
  // An ended transaction whose marks cleanup has yet to remove.
  struct Debt {
    TxnId txn;
    // The value of sequence() once it had ended.
    std::uint64_t sequence;
    // Nullopt after a restart, when any file may bear its marks.
    std::optional<std::vector<FileId>> files;
  };

  bool contains(Stamp stamp) const {
    return filter_[filter_slot(stamp.txn)].load(std::memory_order_acquire) != 0 && look_up(stamp);
  }

  // Ranges of one transaction come in the order of their ends. If it throws, it can be repeated.
  void add(TxnId txn, CommandRange commands);
  std::vector<CommandRange> ranges_of(TxnId txn) const;
  // Records that `txn`, which has been added, has ended, and so becomes a debt.
  void close(TxnId txn, std::optional<std::vector<FileId>> files);

  // A cleanup of a file that begins at some sequence settles that file's debts up to it.
  std::uint64_t sequence() const { return sequence_.load(); }
  std::vector<Debt> debts() const;
  std::size_t debt_count() const { return debt_count_.load(); }
  void forget(TxnId txn);

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);
  std::vector<TxnId> ids() const;

 private:
  struct Entry {
    std::vector<CommandRange> ranges;
    std::optional<Debt> debt;
  };

  static constexpr std::size_t kFilterSlots = 1 << 16;
  static std::size_t filter_slot(TxnId txn) { return raw(txn) % kFilterSlots; }
  bool look_up(Stamp stamp) const;

  // Counts the entries by the low bits of their ids, so that most readers never take the latch.
  std::array<std::atomic<std::uint32_t>, kFilterSlots> filter_{};
  std::atomic<std::uint64_t> sequence_{0};
  std::atomic<std::size_t> debt_count_{0};
  mutable Latch latch_;
  std::map<TxnId, Entry> entries_;
};

}  // namespace sw
