// A set of byte keys, which is filled and then searched. Past work_mem it becomes a sorted file, of
// which only every so many keys stay in memory.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "executor/runtime/key_table.h"
#include "executor/runtime/runtime.h"
#include "sort/record_store.h"
#include "sort/sorter.h"

namespace sw {

class KeySet {
 public:
  explicit KeySet(const Runtime& runtime) : runtime_(runtime) {}

  void add(Bytes key);
  // Comes between the last add() and the first contains().
  void finish();
  bool contains(Bytes key);
  bool empty() const { return table_.size() == 0 && landmarks_.empty(); }

 private:
  const Runtime& runtime_;
  KeyTable table_;
  std::optional<Sorter> sorter_;
  std::optional<RecordStore> sorted_;
  RecordStore::Reader reader_;
  // The first key of each stretch of the sorted ones.
  std::vector<std::string> landmarks_;
};

}  // namespace sw
