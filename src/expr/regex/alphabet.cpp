#include "expr/regex/alphabet.h"

namespace sw::regex {

Symbol Alphabet::classify(char32_t code) {
  Symbol& slot = slot_of(code);
  if (slot != kUnclassified) return slot;

  Signature signature{neighbor(code), {}};
  for (std::uint32_t set = 0; set < program_.sets.size() && code != kNoCharacter; ++set) {
    if (program_.sets[set].contains(code)) signature.second.push_back(set);
  }
  const auto [entry, is_new] =
      symbols_.try_emplace(std::move(signature), static_cast<Symbol>(symbol_limit()));
  if (is_new) size_bytes_ += sizeof(*entry) + entry->first.second.size() * sizeof(std::uint32_t);
  slot = entry->second;
  return slot;
}

Neighbor Alphabet::neighbor(char32_t code) const {
  if (!program_.has_anchors) return Neighbor::kOther;
  if (code == kNoCharacter) return Neighbor::kEdge;
  if (code == '\n') return Neighbor::kNewline;
  return is_in_class(code, CharClass::kWord) ? Neighbor::kWord : Neighbor::kOther;
}

Symbol& Alphabet::slot_of(char32_t code) {
  if (code < kPageSize) return first_page_[code];
  const std::size_t page = code / kPageSize;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (!pages_[page]) {
    pages_[page] = std::make_unique<Page>();
    size_bytes_ += sizeof(Page);
  }
  return (*pages_[page])[code % kPageSize];
}

}  // namespace sw::regex
