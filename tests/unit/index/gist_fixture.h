// A logged GiST index, beside a model that holds the same rows.
#pragma once

#include <algorithm>
#include <map>

#include "index/gist/gist_method.h"
#include "index/method_fixture.h"

namespace sw::test {

class GistFixture : public MethodFixture {
 protected:
  using Op = ScanKey::Op;

  GistFixture() : MethodFixture(gist_method()) {}

  // Bulk-loads the first rows, which may be none.
  void start(const IndexShape& shape, std::uint32_t rows, FunctionRef<Values()> draw) {
    shape_ = shape;
    model_.clear();
    const auto loader =
        method_.start_load(*storage_, "i", shape, {.workers = 2, .memory_bytes = 4 * kMiB});
    for (next_row_ = 0; next_row_ < rows; ++next_row_) {
      const Tid tid = row_tid(next_row_);
      loader->add(next_row_ / 1000 % 2, model_[tid] = draw(), tid);
    }
    const std::shared_ptr<DataFile> file = loader->finish([](Row, std::span<const Tid>) {});
    file_id_ = file->id();
    index_ = method_.open(*storage_, file, "i", shape);
  }
  void start(const IndexShape& shape) {
    start(shape, 0, [] { return Values(); });
  }

  Tid insert(const Values& values) {
    const Tid tid = row_tid(next_row_++);
    index_->insert(model_[tid] = values, tid, heap_);
    return tid;
  }

  void remove_if(FunctionRef<bool(Tid, const Values&)> is_dead) {
    for (const auto& [tid, values] : model_) {
      if (is_dead(tid, values)) heap_.dead.insert(tid);
    }
    index_->remove(heap_, interrupt_);
    for (const Tid tid : heap_.dead) model_.erase(tid);
    heap_.dead.clear();
  }

  // Cuts the power once the log is on disk.
  void recover() {
    flush_changes_to(*storage_->open_file(file_id_));
    index_.reset();
    storage_.reset();
    files_.crash(next_row_);
    open_storage();
    index_ = method_.open(*storage_, storage_->open_file(file_id_), "i", shape_);
  }

  static Tids sorted(Tids tids) {
    std::ranges::sort(tids);
    return tids;
  }
  Tids rows_where(FunctionRef<bool(const Values&)> test) const {
    Tids tids;
    for (const auto& [tid, values] : model_) {
      if (test(values)) tids.push_back(tid);
    }
    return tids;
  }
  Tids all_rows() const {
    return rows_where([](const Values&) { return true; });
  }
  static void drain(IndexCursor& cursor, Tids& into) {
    for (IndexMatch match; cursor.next(match);) into.push_back(match.root);
  }

  void expect_every_row() {
    EXPECT_EQ(check().entries, model_.size());
    EXPECT_TRUE(sorted(find({})) == all_rows());
  }

  IndexShape shape_;
  FileId file_id_ = FileId::kNone;
  std::map<Tid, Values> model_;
  std::uint32_t next_row_ = 0;
};

}  // namespace sw::test
