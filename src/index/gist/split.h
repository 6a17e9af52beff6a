// Decides which entries of a full node go to which half.
#pragma once

#include <array>
#include <string>

#include "index/gist/columns.h"

namespace sw::gist {

struct Half {
  std::string entries;
  Cover cover;
};

// Requires: there are at least two entries. `incoming` is what the room is wanted for; if it comes
// after them all, so will the next, and the first half is left `fillfactor` percent full.
std::array<Half, 2> split_entries(const Columns& columns, Entries entries, int level,
                                  const Cover& incoming, int fillfactor);

}  // namespace sw::gist
