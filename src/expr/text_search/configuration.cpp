#include "expr/text_search/configuration.h"

#include <algorithm>

#include "expr/builtin_oids.h"
#include "expr/text_search/stop_words.h"
#include "types/builtin_types.h"

namespace sw::fts {
namespace {

// The oids are PostgreSQL 15's, and are stored. A language's follow from its place in this list, so
// a new one goes at the end.
constexpr std::string_view kStemmedLanguages[] = {
    "arabic",  "armenian", "basque",     "catalan", "danish",    "dutch",      "english",
    "finnish", "french",   "german",     "greek",   "hindi",     "hungarian",  "indonesian",
    "irish",   "italian",  "lithuanian", "nepali",  "norwegian", "portuguese", "romanian",
    "russian", "serbian",  "spanish",    "swedish", "tamil",     "turkish",    "yiddish"};
constexpr Oid kFirstStemmerOid = 13151;
constexpr Oid kSimpleConfigurationOid = 3748;
constexpr Oid kSimpleDictionaryOid = 3765;

constexpr Oid stemmer_oid(std::string_view language) {
  const auto place = std::ranges::find(kStemmedLanguages, language) - kStemmedLanguages;
  return kFirstStemmerOid + 2 * static_cast<Oid>(place);
}

ConfigurationPtr make_builtin_configuration(Oid for_words, Oid for_ascii_words) {
  using enum TokenType;
  Configuration made;
  made.dictionaries.fill({kSimpleDictionaryOid});
  const auto map = [&](std::initializer_list<TokenType> types, const std::vector<Oid>& list) {
    for (const TokenType type : types) made.dictionaries[index_of(type)] = list;
  };
  map({kBlank, kTag, kProtocol, kEntity}, {});
  map({kWord, kCompound, kWordPart}, {for_words});
  map({kAsciiWord, kAsciiCompound, kAsciiPart}, {for_ascii_words});
  return std::make_shared<const Configuration>(std::move(made));
}

BuiltinLanguage make_stemmed_language(std::string_view language) {
  const Oid oid = stemmer_oid(language);
  const bool takes_ascii_for_english = language == "hindi" || language == "russian";
  const std::string name(language);
  std::vector<DictionaryOption> options{{"language", name}};
  if (has_stop_words(language)) options.push_back({"stopwords", name});
  return {.name = name,
          .configuration_oid = oid + 1,
          .configuration = make_builtin_configuration(
              oid, takes_ascii_for_english ? stemmer_oid("english") : oid),
          .dictionary_name = name + "_stem",
          .dictionary_oid = oid,
          .template_oid = kSnowballTemplateOid,
          .options = options,
          .dictionary = template_of(kSnowballTemplateOid).make(options)};
}

template <typename Key, typename Field>
const BuiltinLanguage* find_language(Key key, Field BuiltinLanguage::* field) {
  const auto found = std::ranges::find(builtin_languages(), key, field);
  return found == builtin_languages().end() ? nullptr : &*found;
}

const ObjectNames& catalog_behind(const FormatContext& format) {
  if (format.names == nullptr) throw unsupported("a user's object of text search here");
  return *format.names;
}

SqlError no_search_object(std::string_view kind, Oid oid) {
  return {SqlState::kUndefinedObject, fmt::format("text search {} {} does not exist", kind, oid)};
}

// What lasts for ever needs no count of references, which all sessions would contend for.
template <typename T>
std::shared_ptr<const T> without_ownership(const std::shared_ptr<const T>& permanent) {
  return {std::shared_ptr<const T>(), permanent.get()};
}

}  // namespace

const std::vector<BuiltinLanguage>& builtin_languages() {
  static const auto languages = [] {
    std::vector<BuiltinLanguage> all{{
        .name = "simple",
        .configuration_oid = kSimpleConfigurationOid,
        .configuration = make_builtin_configuration(kSimpleDictionaryOid, kSimpleDictionaryOid),
        .dictionary_name = "simple",
        .dictionary_oid = kSimpleDictionaryOid,
        .template_oid = kSimpleTemplateOid,
        .dictionary = template_of(kSimpleTemplateOid).make({}),
    }};
    for (const std::string_view name : kStemmedLanguages)
      all.push_back(make_stemmed_language(name));
    return all;
  }();
  return languages;
}

ConfigurationPtr require_configuration(Oid oid, const FormatContext& format) {
  if (const auto* language = find_language(oid, &BuiltinLanguage::configuration_oid)) {
    return without_ownership(language->configuration);
  }
  if (oid >= kFirstUserOid) {
    if (ConfigurationPtr found = catalog_behind(format).search_configuration(oid)) return found;
  }
  throw no_search_object("configuration", oid);
}

DictionaryPtr require_dictionary(Oid oid, const FormatContext& format) {
  if (const auto* language = find_language(oid, &BuiltinLanguage::dictionary_oid)) {
    return without_ownership(language->dictionary);
  }
  if (oid >= kFirstUserOid) {
    if (DictionaryPtr found = catalog_behind(format).search_dictionary(oid)) return found;
  }
  throw no_search_object("dictionary", oid);
}

Oid default_configuration(const FormatContext& format) {
  static const FormatSettings kDefaults;
  constexpr std::string_view kBuiltinPrefix = "pg_catalog.";
  const std::string_view name =
      (format.settings == nullptr ? kDefaults : *format.settings).default_text_search_config;
  if (name.starts_with(kBuiltinPrefix)) {
    const auto* language =
        find_language(name.substr(kBuiltinPrefix.size()), &BuiltinLanguage::name);
    if (language != nullptr) return language->configuration_oid;
  }
  return catalog_behind(format).find_object(type_oid::kRegconfig, name);
}

}  // namespace sw::fts
