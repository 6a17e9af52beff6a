// Turns text into lexemes, under one configuration. Not thread-safe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "expr/eval_context.h"
#include "expr/text_search/configuration.h"
#include "types/text_search/syntax.h"

namespace sw::fts {

struct AnalyzedToken {
  TokenType type;
  std::string_view text;
  // Empty if it gives none. It lasts only for the call.
  Bytes lexeme;
  // How many tokens a dictionary has recognized so far, this one and stop words included.
  std::int64_t place = 0;
};

class Analyzer {
 public:
  Analyzer(Oid configuration, const EvalContext& context);

  // Leaves out the tokens that are too long to be lexemes.
  void analyze(std::string_view text, FunctionRef<void(const AnalyzedToken&)> visit);
  // The lexemes of `words`, joined by AND or as a phrase, with the weights and prefix of `words`.
  QueryPart make_query_part(const QueryNode& words, QueryNode::Kind kind, Arena& arena);

  InterruptPacer& pacer() { return pacer_; }

 private:
  Dictionary::Verdict lexize(TokenType type, std::string_view token);
  const Dictionary& dictionary(Oid oid);

  FormatContext format_;
  InterruptPacer pacer_;
  ConfigurationPtr configuration_;
  // Those that have been needed so far.
  std::vector<std::pair<Oid, DictionaryPtr>> dictionaries_;
  std::string lexeme_;
  std::string filtered_;
};

// Makes one vector of any number of texts.
class DocumentBuilder {
 public:
  DocumentBuilder(Oid configuration, const EvalContext& context)
      : analyzer_(configuration, context) {}

  // Its places go on from those of the texts before it. Returns whether it had a lexeme.
  bool add(std::string_view text);
  // Keeps a phrase from reaching into the next text.
  void skip_place() { ++places_; }
  Value finish(Arena& arena);

 private:
  void shed_surplus();

  Analyzer analyzer_;
  Arena lexemes_;
  std::vector<Occurrence> occurrences_;
  std::size_t next_shedding_ = std::size_t{1} << 16;
  std::int64_t places_ = 0;
};

}  // namespace sw::fts
