// Builds a tree from the bottom up, outside the WAL and the pool: sorts the entries by their load
// positions, has each worker pack one part of that order into leaves, and then puts the inner
// levels on top.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "index/access_method.h"
#include "index/gist/columns.h"
#include "sort/parallel_sorter.h"

namespace sw::gist {

class LevelLoader;

class GistLoader final : public IndexLoader {
 public:
  GistLoader(Storage& storage, std::string name, const IndexShape& shape,
             const LoadOptions& options);

  void add(std::size_t worker, Row values, Tid root) override;
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) override {
    sorter_.make_room(worker, before_sorting);
  }
  std::shared_ptr<DataFile> finish(DuplicateCheck check_duplicates) override;

 private:
  // A cache line apart, since each worker writes its own all the time.
  struct alignas(64) Scratch {
    std::string key;
    std::string sort_key;
  };

  Bytes key_in(Bytes sort_key) const;
  void load_leaves(sorting::Merger merger, LevelLoader& leaves) const;

  Storage& storage_;
  std::string name_;
  Columns columns_;
  // Otherwise a sort key is the load position, the key, and the key's length in two bytes.
  bool sorts_by_key_;
  // The commonest scalar index, whose keys need no string.
  bool is_one_integer_;
  std::size_t leaf_bytes_;
  Persistence persistence_;
  std::vector<Scratch> scratch_;
  ParallelSorter sorter_;
};

}  // namespace sw::gist
