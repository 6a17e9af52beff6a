// Sorts records by byte key, within a memory limit; what does not fit spills to temporary files.
//
// Records are added, then sort() is called once, then they are read. Those with equal keys come
// out in the order in which they were added. Not thread-safe. Errors of the disk and of
// Interrupt::check() come out of any call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/bytes.h"

namespace sw {

class Interrupt;
class TempSpace;

struct SortRecord {
  Bytes key;
  Bytes payload;
};

class Sorter {
 public:
  // Allocates next to nothing until records arrive. `interrupt` may be null.
  Sorter(const TempSpace& temp, std::size_t memory_bytes, const Interrupt* interrupt);
  Sorter(Sorter&&) noexcept;
  Sorter& operator=(Sorter&&) noexcept;
  ~Sorter();

  // Promises that only the first `count` records will be read, so the rest may be dropped early.
  // Call it before add().
  void keep_only_first(std::uint64_t count);
  // False if keep_only_first() would drop a record with this key, whose payload then need not be
  // computed.
  bool wants(Bytes key) const;

  // Copies both. They may be of any length.
  void add(Bytes key, Bytes payload);
  void sort();
  // Returns false at the end. The record's bytes last until the next call.
  bool next(SortRecord& record);

  // Forgets everything, the limit included, and is ready for add() again.
  void reset();
  std::uint64_t spilled_bytes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sw
