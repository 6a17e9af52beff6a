// A data folder on a simulated disk, and a stand-in for the heap.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <set>

#include <gtest/gtest.h>

#include "index/access_method.h"
#include "storage/storage.h"
#include "support/simulated_file_system.h"

namespace sw::test {

// The nth row of a heap with this many to a page.
inline Tid row_tid(std::uint64_t row, std::uint64_t rows_per_page = 200) {
  return {static_cast<PageNo>(row / rows_per_page), static_cast<SlotNo>(row % rows_per_page)};
}

// Knows which rows are dead to every snapshot.
class FakeHeap : public InsertHints, public DeadTids {
 public:
  bool is_dead(Tid root) override {
    ++looks;
    return dead.contains(root);
  }
  bool contains(Tid root) const override { return dead.contains(root); }

  std::set<Tid> dead;
  std::atomic<std::size_t> looks{0};
};

// Finds every rival live unless told otherwise.
class FakeJudge : public UniqueJudge {
 public:
  explicit FakeJudge(Tid admitted) : admitted_(admitted) {}

  Verdict inspect(Tid root) override { return verdict(root); }
  Tid admit() override {
    on_admit();
    return admitted_;
  }

  std::function<Verdict(Tid)> verdict = [](Tid) { return Verdict::kConflict; };
  std::function<void()> on_admit = [] {};

 private:
  Tid admitted_;
};

class StorageFixture : public ::testing::Test {
 protected:
  StorageFixture() {
    settings_.shared_buffers_bytes = 2 * kMiB;
    open_storage();
  }

  void open_storage() {
    storage_ = std::make_unique<Storage>(files_, "/data", settings_, nullptr);
    RedoRegistry redo;
    register_index_redo(redo);
    storage_->recover(redo);
  }

  void flush_changes_to(DataFile& file) {
    Lsn newest = Lsn::kNone;
    for (PageNo page = 0; page < file.page_count(); ++page) {
      newest = std::max(newest, storage_->pool().read(file, page).lsn());
    }
    storage_->flush(newest);
  }

  SimulatedFileSystem files_;
  StorageSettings settings_;
  std::unique_ptr<Storage> storage_;
  FakeHeap heap_;
  Interrupt interrupt_;
};

}  // namespace sw::test
