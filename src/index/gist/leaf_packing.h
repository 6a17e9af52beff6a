// Packs the TIDs of equal keys into posting lists.
#pragma once

#include <string>

#include "index/gist/node.h"

namespace sw::gist {

// The same pairs of key and TID as in a leaf's `entries`, in no more bytes.
std::string merge_duplicates(Entries entries);

}  // namespace sw::gist
