// The pages of one tree, and a walk through them. Thread-safe.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "index/gist/cover.h"
#include "index/gist/visitors.h"
#include "index/index_file.h"

namespace sw::gist {

// A level that any node may have.
inline constexpr int kAnyLevel = -1;

// The pages from the root down to a node, as they were when each was read.
using Trail = std::span<const PageNo>;

class Pages : public IndexFile {
 public:
  // Makes an empty tree of a file that has no pages.
  Pages(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name);

  // These throw XX002 unless the page is a node at that level, or was one until it was freed.
  ReadGuard read_node(PageNo page, int level = kAnyLevel) const;
  WriteGuard write_node(PageNo page, int level = kAnyLevel) const;

  const std::shared_ptr<Visitors>& visitors() const { return visitors_; }

  using Filter = FunctionRef<bool(const Downlink& link)>;
  using Inspector = FunctionRef<void(Trail trail, const Node& copy)>;
  // Shows copies of the root and of the nodes whose downlinks are wanted, parents first, with no
  // latch held. An entry that is there all the while is in exactly one, whatever splits.
  // Requires: a Visit, unless only the caller frees pages meanwhile.
  void walk(Filter is_wanted, Inspector inspect) const;

 private:
  void expect_node(const char* data, PageNo page, int level) const;
  void walk_from(PageNo page, int level, SplitNumber known, std::vector<PageNo>& trail,
                 Filter is_wanted, Inspector inspect) const;

  std::shared_ptr<Visitors> visitors_ = std::make_shared<Visitors>();
};

}  // namespace sw::gist
