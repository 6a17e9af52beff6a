#include "expr/text_search/dictionary.h"

#include <algorithm>
#include <map>
#include <new>

#include <libstemmer.h>

#include "expr/text_search/stop_words.h"
#include "expr/text_search/unaccent.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

// Throws unless each option is one of `known`, and is given once.
void check_dictionary_options(std::span<const DictionaryOption> options,
                              std::initializer_list<std::string_view> known) {
  for (const DictionaryOption& option : options) {
    if (std::ranges::count(known, option.name) == 0) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("unrecognized dictionary parameter: \"{}\"", option.name));
    }
    if (std::ranges::count(options, option.name, &DictionaryOption::name) > 1) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("multiple \"{}\" parameters", option.name));
    }
  }
}

const std::string* option_named(std::span<const DictionaryOption> options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &DictionaryOption::name);
  return found == options.end() ? nullptr : &found->value;
}

// Folds case, and drops stop words.
class SimpleDictionary : public Dictionary {
 public:
  explicit SimpleDictionary(std::span<const DictionaryOption> options) {
    if (const std::string* list = option_named(options, "stopwords")) {
      stop_words_ = &stop_words_of(*list);
    }
    if (const std::string* accept = option_named(options, "accept")) accepts_ = truth_of(*accept);
  }

  Verdict lexize(std::string_view token, std::string& result) const override {
    result.clear();
    append_lower_case(token, result);
    if (result.empty() || (stop_words_ != nullptr && stop_words_->contains(result))) {
      return Verdict::kStopWord;
    }
    return accepts_ ? Verdict::kLexeme : Verdict::kUnknown;
  }

 private:
  static bool truth_of(std::string_view text) {
    const std::string word = to_lower(text);
    if (word == "true" || word == "on" || word == "1") return true;
    if (word == "false" || word == "off" || word == "0") return false;
    throw SqlError(SqlState::kSyntaxError, "accept requires a Boolean value");
  }

  const StopWords* stop_words_ = nullptr;
  bool accepts_ = true;
};

class SnowballDictionary final : public SimpleDictionary {
 public:
  explicit SnowballDictionary(std::span<const DictionaryOption> options)
      : SimpleDictionary(options), algorithm_(algorithm_for(option_named(options, "language"))) {}

  Verdict lexize(std::string_view token, std::string& result) const override {
    const Verdict verdict = SimpleDictionary::lexize(token, result);
    if (verdict != Verdict::kLexeme || token.size() > kMaxStemmedBytes) return verdict;
    sb_stemmer* const stemmer = stemmer_of_thread();
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(result.data()),
                        static_cast<int>(result.size()));
    if (stem == nullptr) throw std::bad_alloc();
    // Some algorithms leave nothing of a word that is all suffix, and a lexeme cannot be empty.
    if (const int size = sb_stemmer_length(stemmer); size > 0) {
      result.assign(reinterpret_cast<const char*>(stem), static_cast<std::size_t>(size));
    }
    return verdict;
  }

 private:
  // Anything longer is no word, and some algorithms would recurse over it.
  static constexpr std::size_t kMaxStemmedBytes = 1000;

  static const char* algorithm_for(const std::string* language) {
    if (language == nullptr) {
      throw SqlError(SqlState::kInvalidParameterValue, "missing Language parameter");
    }
    for (const char** name = sb_stemmer_list(); *name != nullptr; ++name) {
      if (equals_ignoring_case(*name, *language)) return *name;
    }
    throw SqlError(SqlState::kUndefinedObject,
                   fmt::format("no Snowball stemmer available for language \"{}\"", *language));
  }

  // A stemmer keeps its word in itself, so threads cannot share one.
  sb_stemmer* stemmer_of_thread() const {
    thread_local std::map<const char*, std::shared_ptr<sb_stemmer>> stemmers;
    std::shared_ptr<sb_stemmer>& stemmer = stemmers[algorithm_];
    if (stemmer == nullptr) stemmer.reset(sb_stemmer_new(algorithm_, "UTF_8"), sb_stemmer_delete);
    if (stemmer == nullptr) throw std::bad_alloc();
    return stemmer.get();
  }

  const char* algorithm_;
};

class UnaccentDictionary final : public Dictionary {
 public:
  Verdict lexize(std::string_view token, std::string& result) const override {
    result.clear();
    append_unaccented(token, result);
    return result == token ? Verdict::kUnknown : Verdict::kFiltered;
  }
};

DictionaryPtr make_unaccent_dictionary(std::span<const DictionaryOption> options) {
  check_dictionary_options(options, {"rules"});
  const std::string* rules = option_named(options, "rules");
  if (rules == nullptr) throw SqlError(SqlState::kInvalidParameterValue, "missing Rules parameter");
  if (*rules != "unaccent") throw unsupported("reading rules for unaccent from a file");
  return std::make_shared<UnaccentDictionary>();
}

DictionaryPtr make_simple_dictionary(std::span<const DictionaryOption> options) {
  check_dictionary_options(options, {"stopwords", "accept"});
  return std::make_shared<SimpleDictionary>(options);
}

DictionaryPtr make_snowball_dictionary(std::span<const DictionaryOption> options) {
  check_dictionary_options(options, {"stopwords", "language"});
  return std::make_shared<SnowballDictionary>(options);
}

DictionaryPtr refuse_file_dictionary(std::span<const DictionaryOption> /*options*/) {
  throw unsupported("a text search dictionary that is read from files")
      .hint("Use the template simple or snowball.");
}

}  // namespace

std::span<const DictionaryTemplate> dictionary_templates() {
  static constexpr DictionaryTemplate kTemplates[] = {
      {kSimpleTemplateOid, "simple", make_simple_dictionary},
      {3730, "synonym", refuse_file_dictionary},
      {3733, "ispell", refuse_file_dictionary},
      {3742, "thesaurus", refuse_file_dictionary},
      {kSnowballTemplateOid, "snowball", make_snowball_dictionary},
      {kUnaccentTemplateOid, "unaccent", make_unaccent_dictionary},
  };
  return kTemplates;
}

const DictionaryTemplate& template_of(Oid oid) {
  const std::span<const DictionaryTemplate> templates = dictionary_templates();
  const auto found = std::ranges::find(templates, oid, &DictionaryTemplate::oid);
  if (found == templates.end()) throw corrupted(fmt::format("no text search template {}", oid));
  return *found;
}

}  // namespace sw::fts
