#include "expr/text_search/stop_words.h"

#include <map>

#include "expr/text_search/stop_word_lists.h"
#include "types/conversion.h"

namespace sw::fts {
namespace {

const std::map<std::string_view, StopWords>& stop_words_by_language() {
  static const auto by_language = [] {
    std::map<std::string_view, StopWords> lists;
    for (auto [language, words] : kStopWordLists) {
      for (; !words.empty(); skip_spaces(words)) {
        lists[language].insert(take_while(words, [](char byte) { return byte != ' '; }));
      }
    }
    return lists;
  }();
  return by_language;
}

}  // namespace

bool has_stop_words(std::string_view language) {
  return stop_words_by_language().contains(language);
}

const StopWords& stop_words_of(std::string_view language) {
  if (has_stop_words(language)) return stop_words_by_language().at(language);
  throw SqlError(SqlState::kConfigFileError,
                 fmt::format("there is no list of stop words named \"{}\"", language))
      .hint("Only the built-in lists can be used. Each is named after its language.");
}

}  // namespace sw::fts
