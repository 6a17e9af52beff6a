#include "parser/keywords.h"

#include <cstddef>

// Exported by the library, but missing from its header.
extern "C" {
struct ScanKeywordList {
  // Each ends with a zero byte.
  const char* words;
  const std::uint16_t* offsets;
  int (*hash)(const void* key, std::size_t length);
  int count;
  int max_length;
};
extern const ScanKeywordList ScanKeywords;
extern const std::uint8_t ScanKeywordCategories[];
}

namespace sw {

std::vector<Keyword> grammar_keywords() {
  std::vector<Keyword> keywords(static_cast<std::size_t>(ScanKeywords.count));
  for (std::size_t i = 0; i < keywords.size(); ++i) {
    keywords[i] = {ScanKeywords.words + ScanKeywords.offsets[i],
                   static_cast<Keyword::Category>(ScanKeywordCategories[i])};
  }
  return keywords;
}

}  // namespace sw
