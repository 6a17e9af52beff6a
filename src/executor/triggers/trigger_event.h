// The firing of an AFTER trigger, while it waits in a store.
//
// It holds copies of its rows, so that firing it reads no page, and nothing that becomes of the row
// meanwhile concerns it.
#pragma once

#include <string>
#include <vector>

#include "catalog/entries/trigger_entry.h"
#include "sort/record_store.h"

namespace sw {

struct TriggerEvent {
  // Which write and which trigger. What the two numbers mean is up to the store's owner.
  std::uint32_t write = 0;
  std::uint32_t trigger = 0;
  // Both are empty for a statement's trigger.
  Row old_row;
  Row new_row;
};

// In the order in which they came. They spill past `memory_bytes`. Not thread-safe.
class TriggerEventStore {
 public:
  // The store may grow while it is read.
  class Reader {
   public:
    // The rows last until the next call.
    TriggerEvent at(const TriggerEventStore& events, std::size_t position);

   private:
    RecordStore::Reader records_;
    std::vector<Value> values_;
  };

  TriggerEventStore(const TempSpace& temp, std::size_t memory_bytes)
      : records_(temp, memory_bytes) {}

  void add(const TriggerEvent& event);
  std::size_t size() const { return records_.size(); }
  void truncate(std::size_t count) noexcept { records_.truncate(count); }
  void clear() { records_.clear(); }

 private:
  RecordStore records_;
  std::string packed_;
};

}  // namespace sw
