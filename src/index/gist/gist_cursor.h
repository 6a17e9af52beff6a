// A best-first search: it reads the nearest node that it knows of, until no node could hold a match
// nearer than one that it has already copied out. Without an order all distances are zero, and
// that is a depth-first search that holds the matches of one leaf at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "index/gist/pages.h"
#include "index/gist/query.h"

namespace sw::gist {

class GistCursor final : public IndexCursor {
 public:
  GistCursor(const Pages& pages, const Columns& columns, const CursorOptions& options)
      : pages_(pages), columns_(columns), visibility_(options.visibility) {}

  void seek(std::span<const ScanKey> keys) override { start(keys, nullptr); }
  void seek_nearest(std::span<const ScanKey> keys, const DistanceOrder& order) override {
    start(keys, &order);
  }
  bool next(IndexMatch& match) override;
  void read_values(std::span<Value> values, Arena& arena) override;

 private:
  struct UnreadNode {
    Distance distance;
    int level;
    PageNo page;
    // Its parent's last_child_split.
    SplitNumber known;

    bool operator>(const UnreadNode& other) const;
  };

  struct Match {
    Distance distance = 0;
    Tid root;
    bool all_visible = false;
    // For an index-only scan.
    std::string key;

    bool operator>(const Match& other) const { return distance > other.distance; }
  };

  void start(std::span<const ScanKey> keys, const DistanceOrder* order);
  void push(const UnreadNode& node);
  void read_nearest_node();
  void copy_matches(const Node& leaf);

  const Pages& pages_;
  const Columns& columns_;
  const VisibilityMap* visibility_;
  std::optional<Query> query_;
  std::optional<Visitors::Visit> visit_;
  // A heap, with the nearest on top.
  std::vector<UnreadNode> unread_;
  // Likewise if there is an order; otherwise the next is the last.
  std::vector<Match> matches_;
  Match current_;
};

}  // namespace sw::gist
