// ts_headline: an excerpt of a document, with the words that a query asks for marked.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "expr/text_search/analyzer.h"

namespace sw::fts {

struct HeadlineOptions {
  // From a list such as `MaxWords=10, StartSel="<i>"`. Throws 42601 and 22023.
  static HeadlineOptions parse(std::string_view list);

  std::int64_t max_words = 35;
  std::int64_t min_words = 15;
  // An excerpt avoids starting or ending with a word of at most this many bytes.
  std::int64_t short_word = 3;
  std::int64_t max_fragments = 0;
  bool highlights_all = false;
  std::string start_mark = "<b>";
  std::string stop_mark = "</b>";
  std::string delimiter = " ... ";
};

std::string make_headline(std::string_view document, QueryTree query,
                          const HeadlineOptions& options, Analyzer& analyzer);

}  // namespace sw::fts
