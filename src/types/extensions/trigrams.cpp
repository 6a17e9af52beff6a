#include "types/extensions/trigrams.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "types/utf8.h"

namespace sw {
namespace {

// PostgreSQL's show_trgm() reveals this hash: the table of CRC-32, fed from the high end.
Trigram hashed_trigram(Bytes characters) {
  std::uint32_t hash = UINT32_MAX;
  for (const char byte : characters) {
    std::uint32_t entry = (hash >> 24) ^ static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) entry = (entry >> 1) ^ ((entry & 1) != 0 ? 0xEDB88320 : 0);
    hash = entry ^ (hash << 8);
  }
  return {static_cast<signed char>(~hash), static_cast<signed char>(~hash >> 8),
          static_cast<signed char>(~hash >> 16)};
}

Trigram trigram_of(Bytes characters) {
  if (characters.size() > 3) return hashed_trigram(characters);
  Trigram trigram;
  std::ranges::copy(characters, trigram.begin());
  return trigram;
}

void append_trigrams_of_word(Bytes word, std::vector<PlacedTrigram>& out) {
  std::string padded = "  ";
  append_lower_case(word, padded);
  padded.push_back(' ');
  for (Bytes rest = padded;; rest.remove_prefix(utf8_char_size(rest.front()))) {
    const Bytes characters = utf8_prefix(rest, 3);
    const bool is_last = characters.size() == rest.size();
    out.push_back({trigram_of(characters), rest.size() == padded.size(), is_last});
    if (is_last) return;
  }
}

}  // namespace

std::vector<PlacedTrigram> trigram_sequence(Bytes text) {
  std::vector<PlacedTrigram> trigrams;
  while (!text.empty()) {
    Bytes rest = text;
    std::size_t word_bytes = 0;
    while (!rest.empty() && is_alphanumeric(take_code_point(rest))) {
      word_bytes = text.size() - rest.size();
    }
    if (word_bytes > 0) append_trigrams_of_word(text.substr(0, word_bytes), trigrams);
    text = rest;
  }
  return trigrams;
}

std::vector<Trigram> trigram_set(Bytes text) {
  std::vector<Trigram> set;
  for (const PlacedTrigram& placed : trigram_sequence(text)) set.push_back(placed.trigram);
  std::ranges::sort(set);
  set.erase(std::unique(set.begin(), set.end()), set.end());
  return set;
}

std::size_t least_shared_trigrams(std::size_t size, double threshold) {
  // A similarity is rounded to a float4, which may lift it over the threshold.
  constexpr double kRoundingMargin = 1 - 1e-6;
  const auto count = static_cast<double>(std::max<std::size_t>(size, 1));
  return static_cast<std::size_t>(std::ceil(count * threshold * kRoundingMargin));
}

}  // namespace sw
