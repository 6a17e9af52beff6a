// The trigrams by which pg_trgm measures how alike two texts are. A word is a run of letters and
// digits. Its trigrams are those of its lower case, with two blanks before it and one after.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "base/bytes.h"

namespace sw {

// Three ASCII characters, or else a hash of the three characters. Indexes store them.
using Trigram = std::array<signed char, 3>;

struct PlacedTrigram {
  Trigram trigram;
  bool starts_word;
  bool ends_word;
};

// In the order of the text.
std::vector<PlacedTrigram> trigram_sequence(Bytes text);
// Sorted, and without repeats.
std::vector<Trigram> trigram_set(Bytes text);

inline Bytes bytes_of(const Trigram& trigram) {
  return {reinterpret_cast<const char*>(trigram.data()), trigram.size()};
}

// Every measure divides the number of shared trigrams by at least the size of a set. So to reach
// `threshold`, a text must share at least this many of a set of `size`.
std::size_t least_shared_trigrams(std::size_t size, double threshold);

}  // namespace sw
