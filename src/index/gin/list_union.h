// The TIDs in any of several inverted lists, or in at least so many of them, in ascending order.
// Not thread-safe.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "index/tree/cursor.h"

namespace sw::gin {

class ListUnion {
 public:
  ListUnion(const tree::Pages& pages, std::span<const std::string> keys, std::size_t at_least = 1);

  // The first TID that is not below `target`, or an invalid one. Targets must not decrease.
  Tid advance_to(Tid target);

 private:
  struct Head {
    Tid tid;
    std::size_t list;

    auto operator<=>(const Head&) const = default;
  };

  Tid first_in_any_list(Tid target);

  std::size_t at_least_;
  std::vector<tree::Cursor> lists_;
  // A heap, with the lowest TID on top.
  std::vector<Head> heads_;
};

}  // namespace sw::gin
