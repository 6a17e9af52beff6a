// What the indexes that keep their entries in a Tree have in common.
#pragma once

#include "index/index.h"
#include "index/tree/tree.h"

namespace sw::tree {

inline TreeOptions tree_options(const IndexOptions& options) {
  return {.fillfactor = options.fillfactor.value_or(TreeOptions{}.fillfactor),
          .deduplicate = options.deduplicate_items};
}

class TreeIndex : public Index {
 public:
  TreeIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
            const IndexOptions& options)
      : tree_(pool, std::move(file), std::move(name), tree_options(options)) {}

  void remove(const DeadTids& dead, const Interrupt& interrupt) override {
    tree_.remove(dead, interrupt);
  }
  IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) override {
    return tree_.check(is_dead, interrupt);
  }
  void configure(std::string name, const IndexOptions& options) final {
    tree_.configure(std::move(name), tree_options(options));
  }

 protected:
  Tree& tree() { return tree_; }

 private:
  Tree tree_;
};

}  // namespace sw::tree
