// A configuration says which dictionaries see each type of token. The built-in ones are the same in
// every database and never change, so using them takes no catalog. Thread-safe.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "expr/text_search/dictionary.h"
#include "expr/text_search/tokenizer.h"
#include "types/type.h"

namespace sw::fts {

struct Configuration {
  // At index_of() each token type, in the order in which they are asked.
  std::array<std::vector<Oid>, kTokenTypeCount> dictionaries;
};

using ConfigurationPtr = std::shared_ptr<const Configuration>;

// A language, or "simple": one configuration, and one dictionary.
struct BuiltinLanguage {
  std::string name;
  Oid configuration_oid;
  ConfigurationPtr configuration;

  std::string dictionary_name;
  Oid dictionary_oid;
  Oid template_oid;
  std::vector<DictionaryOption> options;
  DictionaryPtr dictionary;
};

const std::vector<BuiltinLanguage>& builtin_languages();

// These throw 42704 if there is none, and 0A000 if `format` has no catalog and it takes one.
ConfigurationPtr require_configuration(Oid oid, const FormatContext& format);
DictionaryPtr require_dictionary(Oid oid, const FormatContext& format);
// The one that default_text_search_config names.
Oid default_configuration(const FormatContext& format);

}  // namespace sw::fts
