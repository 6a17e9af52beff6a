// The pages of one tree, and the ways down to a leaf. Thread-safe.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "index/index_file.h"
#include "index/tree/inner.h"

namespace sw::tree {

struct Search {
  Position position;
  Side side = Side::kAt;
  // The leaf's true range may be wider than they say, never narrower.
  WantedFences fences;
  Access access = Access::kRandom;
  // If not null, may receive a guess at where in the leaf the position is.
  std::optional<std::size_t>* likely_slot = nullptr;
};

// Reading ahead pays only while consecutive leaves are neighbours in the file, as after a bulk
// load.
class ReadAheadGauge {
 public:
  Access access() const { return neighbours_running_ >= 4 ? Access::kScan : Access::kRandom; }
  void saw(PageNo leaf) {
    if (leaf != last_) neighbours_running_ = leaf == last_ + 1 ? neighbours_running_ + 1 : 0;
    last_ = leaf;
  }

 private:
  PageNo last_ = kNoPage;
  std::size_t neighbours_running_ = 0;
};

struct PathStep {
  PageNo page;
  // Which of its parent's children it is.
  std::size_t index;
};

// From the root down to a leaf.
using Path = std::vector<PathStep>;

class Pages : public IndexFile {
 public:
  // Makes an empty tree of a file that has no pages.
  Pages(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name);

  // Requires: this thread holds no page of the tree.
  ReadGuard read_leaf(const Search& search) const;
  WriteGuard write_leaf(const Search& search) const;
  // Empty unless the page is now a leaf of the tree.
  WriteGuard write_if_leaf(PageNo page) const;

  // The rightmost leaf if it has been noted, and otherwise empty. Growing keys all go there.
  WriteGuard write_last_leaf() const;
  // Only the holder of the structure latch may note it, and must forget it before any change.
  // Anyone may forget it.
  void note_last_leaf(PageNo page) const { last_leaf_ = page; }
  void forget_last_leaf() const { last_leaf_ = kNoPage; }

  // The path holds for as long as the caller keeps others from changing the structure.
  Path path_to(Position position, WantedFences fences = {}) const;

 private:
  template <typename Guard>
  Guard latch(PageNo page, Access access) const;
  template <typename Guard>
  Guard descend_optimistically(const Search& search) const;
  template <typename Guard>
  Guard descend_with_latches(const Search& search) const;
  // A negative level stands for any.
  void expect_node(const char* data, PageNo page, int level) const;

  mutable std::atomic<PageNo> last_leaf_{kNoPage};
};

}  // namespace sw::tree
