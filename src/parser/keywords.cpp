#include "parser/keywords.h"

#include <algorithm>
#include <array>

#include "parser/lexer.h"

namespace sw {
namespace {

constexpr std::size_t kKeywordSlots = 2048;
constexpr std::uint16_t kEmptySlot = UINT16_MAX;

constexpr std::size_t first_slot_of(std::string_view word) {
  std::size_t hash = 0;
  for (const char c : word) hash = hash * 31 + static_cast<unsigned char>(fold_case(c));
  return hash % kKeywordSlots;
}

// A hash table with linear probing.
constexpr std::array<std::uint16_t, kKeywordSlots> kKeywordBySlot = [] {
  std::array<std::uint16_t, kKeywordSlots> slots{};
  slots.fill(kEmptySlot);
  std::uint16_t index = 0;
  for (const Keyword& keyword : grammar_keywords()) {
    std::size_t slot = first_slot_of(keyword.word);
    while (slots[slot] != kEmptySlot) slot = (slot + 1) % kKeywordSlots;
    slots[slot] = index++;
  }
  return slots;
}();

static_assert(std::ranges::is_sorted(grammar_keywords(), {}, &Keyword::word));

}  // namespace

std::optional<std::size_t> find_keyword(std::string_view word) {
  const Token token{Token::Kind::kWord, word};
  for (std::size_t slot = first_slot_of(word);; slot = (slot + 1) % kKeywordSlots) {
    const std::uint16_t index = kKeywordBySlot[slot];
    if (index == kEmptySlot) return std::nullopt;
    if (token.is_word(grammar_keywords()[index].word)) return index;
  }
}

}  // namespace sw
