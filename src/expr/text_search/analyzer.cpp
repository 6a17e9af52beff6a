#include "expr/text_search/analyzer.h"

#include <algorithm>

namespace sw::fts {

Analyzer::Analyzer(Oid configuration, const EvalContext& context)
    : format_(context.format),
      pacer_(context.interrupt),
      configuration_(require_configuration(configuration, format_)) {}

void Analyzer::analyze(std::string_view text, FunctionRef<void(const AnalyzedToken&)> visit) {
  std::int64_t place = 0;
  tokenize(text, pacer_, [&](TokenType type, std::string_view token) {
    if (token.size() > kMaxLexemeBytes) return;
    const Dictionary::Verdict verdict = lexize(type, token);
    if (verdict != Dictionary::Verdict::kUnknown) ++place;
    // Folding its case can make a word longer.
    const bool has_lexeme =
        verdict == Dictionary::Verdict::kLexeme && lexeme_.size() <= kMaxLexemeBytes;
    visit({type, token, has_lexeme ? Bytes(lexeme_) : Bytes(), place});
  });
}

QueryPart Analyzer::make_query_part(const QueryNode& words, QueryNode::Kind kind, Arena& arena) {
  QueryTree tree = nullptr;
  std::int64_t last_place = 0;
  analyze(words.lexeme, [&](const AnalyzedToken& token) {
    if (token.lexeme.empty()) return;
    QueryNode operand = words;
    operand.lexeme = arena.copy(token.lexeme);
    const auto distance = std::min<std::int64_t>(token.place - last_place, kMaxPhraseDistance);
    tree = join_queries(kind, tree, make_node(operand, arena), arena, static_cast<int>(distance));
    last_place = token.place;
  });
  return {tree};
}

Dictionary::Verdict Analyzer::lexize(TokenType type, std::string_view token) {
  for (const Oid oid : configuration_->dictionaries[index_of(type)]) {
    const Dictionary::Verdict verdict = dictionary(oid).lexize(token, lexeme_);
    if (verdict == Dictionary::Verdict::kFiltered) {
      filtered_.swap(lexeme_);
      token = filtered_;
    } else if (verdict != Dictionary::Verdict::kUnknown) {
      return verdict;
    }
  }
  return Dictionary::Verdict::kUnknown;
}

const Dictionary& Analyzer::dictionary(Oid oid) {
  for (const auto& [known, found] : dictionaries_) {
    if (known == oid) return *found;
  }
  return *dictionaries_.emplace_back(oid, require_dictionary(oid, format_)).second;
}

bool DocumentBuilder::add(std::string_view text) {
  const std::int64_t places_before = places_;
  bool has_lexeme = false;
  analyzer_.analyze(text, [&](const AnalyzedToken& token) {
    places_ = places_before + token.place;
    if (token.lexeme.empty()) return;
    has_lexeme = true;
    occurrences_.push_back({lexemes_.copy(token.lexeme), Position::at(places_)});
    if (occurrences_.size() >= next_shedding_) shed_surplus();
  });
  return has_lexeme;
}

// A vector is small however long its document is. Making it now and then keeps the memory in
// proportion to that, and refuses early a document that has too many words.
void DocumentBuilder::shed_surplus() {
  Arena kept;
  const VectorView vector(finish(kept));
  occurrences_.clear();
  for (const VectorEntry entry : vector.entries()) {
    for (const Position position : entry.positions()) {
      occurrences_.push_back({entry.lexeme, position});
    }
  }
  lexemes_ = std::move(kept);
  next_shedding_ = std::max(next_shedding_, 2 * occurrences_.size());
}

// PostgreSQL keeps one position fewer here than a vector can hold.
Value DocumentBuilder::finish(Arena& arena) {
  return make_vector(std::move(occurrences_), arena, kMaxPositionCount - 1);
}

}  // namespace sw::fts
