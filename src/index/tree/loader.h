// Builds a tree from the bottom up, outside the WAL and the pool: sorts the entries, has each
// worker pack one part of their order into leaves, and then puts the inner levels on top.
#pragma once

#include <memory>
#include <span>

#include "index/access_method.h"
#include "index/tree/tree.h"
#include "sort/parallel_sorter.h"

namespace sw::tree {

// How the loader of a unique index finds and reports rivals. Called from several threads.
class RivalCheck {
 public:
  virtual ~RivalCheck() = default;

  // The start of the key that must be unique.
  virtual Bytes unique_part(Bytes key) const = 0;
  // Whether that is always all of it.
  virtual bool covers_whole_keys() const = 0;
  // Is shown each group of two or more entries that share it.
  virtual void inspect(Bytes unique_part, std::span<const Tid> rivals) const = 0;
};

class Loader {
 public:
  Loader(Storage& storage, TreeOptions tree_options, const LoadOptions& options);

  // These two are as in IndexLoader.
  void add(std::size_t worker, Bytes key, Tid tid) { sorter_.add(worker, key, tid.pack()); }
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) {
    sorter_.make_room(worker, before_sorting);
  }
  // `rivals` may be null.
  std::shared_ptr<DataFile> finish(const RivalCheck* rivals);

 private:
  Storage& storage_;
  TreeOptions tree_options_;
  Persistence persistence_;
  ParallelSorter sorter_;
};

}  // namespace sw::tree
