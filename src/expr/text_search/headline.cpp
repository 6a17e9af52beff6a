// Both kinds of headline start from the query's covers: for each hit, the shortest stretch that
// starts there and satisfies the query. One picks the best cover and pads or cuts it to size; the
// other cuts the covers into fragments, and pads the best few.
#include "expr/text_search/headline.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "expr/text_search/stretch.h"
#include "types/conversion.h"

namespace sw::fts {
namespace {

struct HeadlineToken {
  // A URL or a hyphenated word, which is shown through its parts.
  bool is_composite() const {
    using enum TokenType;
    return type == kUrl || type == kCompound || type == kAsciiCompound || type == kNumericCompound;
  }
  bool is_word() const {
    return type != TokenType::kBlank && type != TokenType::kTag && !is_composite();
  }
  bool is_hit() const { return operand != nullptr && !is_repeat; }

  TokenType type;
  std::string_view text;
  int place = 0;
  QueryTree operand = nullptr;
  // A token that matches several operands is listed, and counted as a word, once for each.
  bool is_repeat = false;
  bool is_shown = false;
};

// The tokens from `first` to `last`, and how many of them are words and hits.
struct Excerpt {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t last = -1;
  std::int64_t words = 0;
  std::int64_t hits = 0;
};

class HeadlineMaker {
 public:
  HeadlineMaker(QueryTree query, const HeadlineOptions& options, InterruptPacer& pacer)
      : query_(query), operands_(lexemes_of(query)), options_(options), pacer_(pacer) {}

  void add(const AnalyzedToken& analyzed) {
    HeadlineToken token{analyzed.type, analyzed.text, Position::at(analyzed.place).place()};
    const Bytes lexeme = analyzed.lexeme;
    for (std::size_t i = 0; i < operands_.size() && !lexeme.empty(); ++i) {
      const QueryNode& operand = *operands_[i];
      pacer_.step();
      if (operand.is_prefix ? !lexeme.starts_with(operand.lexeme) : lexeme != operand.lexeme) {
        continue;
      }
      token.operand = &operand;
      matching_.push_back(size());
      tokens_.push_back(token);
      token.is_repeat = true;
    }
    if (token.operand == nullptr) tokens_.push_back(token);
  }

  std::string finish() {
    if (options_.max_fragments != 0) {
      show_best_fragments();
    } else {
      show(options_.highlights_all ? Excerpt{0, size() - 1} : best_excerpt());
    }
    return render();
  }

 private:
  std::ptrdiff_t size() const { return std::ssize(tokens_); }

  void count(Excerpt& excerpt, std::ptrdiff_t index, int sign = 1) const {
    pacer_.step();
    if (tokens_[index].is_word()) excerpt.words += sign;
    if (tokens_[index].is_hit()) excerpt.hits += sign;
  }
  void grow_forward(Excerpt& excerpt) const { count(excerpt, ++excerpt.last); }
  void grow_backward(Excerpt& excerpt) const { count(excerpt, --excerpt.first); }
  bool is_full(const Excerpt& excerpt) const { return excerpt.words >= options_.max_words; }

  bool is_good_end(std::ptrdiff_t index) const {
    using enum TokenType;
    constexpr TokenType kDullTypes[] = {kScientific,      kVersion,  kDecimal, kSignedInteger,
                                        kUnsignedInteger, kProtocol, kEntity};
    const HeadlineToken& token = tokens_[index];
    return token.is_hit() || (token.is_word() && std::ssize(token.text) > options_.short_word &&
                              std::ranges::count(kDullTypes, token.type) == 0);
  }

  // A cover far longer than the headline would be of no use, and to look for one is quadratic.
  std::vector<Excerpt> covers() const {
    const std::int64_t reach = std::clamp<std::int64_t>(options_.max_words * 10, 100, INT32_MAX) *
                               std::max<std::int64_t>(options_.max_fragments, 1);
    std::vector<Excerpt> found;
    for (auto first = matching_.begin(); first != matching_.end(); ++first) {
      Stretch stretch(query_, pacer_);
      for (auto last = first; last != matching_.end() && *last - *first < reach; ++last) {
        stretch.add(tokens_[*last].operand, tokens_[*last].place);
        if (!stretch.is_cover()) continue;
        found.push_back({*first, *last});
        break;
      }
    }
    return found;
  }

  // As much of the tokens from `first` to `last` as fits.
  Excerpt take_words(std::ptrdiff_t first, std::ptrdiff_t last) const {
    Excerpt excerpt{first, first - 1};
    while (excerpt.last < last && !is_full(excerpt)) grow_forward(excerpt);
    return excerpt;
  }

  // What is shown if nothing covers the query.
  Excerpt opening() const {
    Excerpt excerpt;
    while (excerpt.last + 1 < size() && excerpt.words < options_.min_words) grow_forward(excerpt);
    return excerpt;
  }

  Excerpt fit_to_size(const Excerpt& cover) const {
    Excerpt excerpt = take_words(cover.first, cover.last);
    if (is_full(excerpt)) {
      for (std::ptrdiff_t i = std::min(excerpt.last + 1, cover.last);
           excerpt.words > options_.min_words && !is_good_end(i); --i) {
        count(excerpt, i, -1);
        excerpt.last = i - 1;
      }
      return excerpt;
    }
    const auto may_end_at = [&](std::ptrdiff_t index) {
      return is_full(excerpt) || (is_good_end(index) && excerpt.words >= options_.min_words);
    };
    while (!may_end_at(excerpt.last) && excerpt.last + 1 < size()) grow_forward(excerpt);
    if (excerpt.words >= options_.min_words) return excerpt;
    while (!may_end_at(excerpt.first) && excerpt.first > 0) grow_backward(excerpt);
    return excerpt;
  }

  Excerpt best_excerpt() const {
    Excerpt best = opening();
    std::optional<std::tuple<bool, std::int64_t, bool>> best_merits;
    for (const Excerpt& cover : covers()) {
      const Excerpt excerpt = fit_to_size(cover);
      const std::tuple merits(excerpt.last >= cover.last, excerpt.hits, is_good_end(excerpt.last));
      if (best_merits && merits <= *best_merits) continue;
      best = excerpt;
      best_merits = merits;
    }
    return best;
  }

  // The first piece of what is left of a cover. It starts and, if it is cut short, ends at a hit.
  Excerpt first_fragment(Excerpt rest) const {
    while (rest.first < rest.last && !tokens_[rest.first].is_hit()) ++rest.first;
    Excerpt fragment = take_words(rest.first, rest.last);
    if (fragment.last + 1 >= rest.last)
      return {rest.first, rest.last, fragment.words, fragment.hits};
    for (++fragment.last; !tokens_[fragment.last].is_hit(); --fragment.last) {
      count(fragment, fragment.last, -1);
    }
    return fragment;
  }

  // Spends up to half of the spare words before it, and the rest after it.
  Excerpt padded(const Excerpt& fragment) const {
    Excerpt excerpt = fragment;
    const std::int64_t half_full = fragment.words + (options_.max_words - fragment.words) / 2;
    const auto is_free = [&](std::ptrdiff_t index) {
      return index >= 0 && index < size() && !tokens_[index].is_shown;
    };
    while (excerpt.words < half_full && is_free(excerpt.first - 1)) grow_backward(excerpt);
    while (excerpt.first < fragment.first && !is_good_end(excerpt.first)) {
      count(excerpt, excerpt.first++, -1);
    }
    while (!is_full(excerpt) && is_free(excerpt.last + 1)) grow_forward(excerpt);
    while (excerpt.last > fragment.last && !is_good_end(excerpt.last)) --excerpt.last;
    return excerpt;
  }

  void show_best_fragments() {
    std::vector<Excerpt> fragments;
    for (Excerpt rest : covers()) {
      for (; rest.first <= rest.last; rest.first = fragments.back().last + 1) {
        fragments.push_back(first_fragment(rest));
      }
    }
    if (fragments.empty() || options_.max_fragments < 0) return show(opening());
    for (std::int64_t shown = 0; shown < options_.max_fragments && !fragments.empty(); ++shown) {
      pacer_.step(fragments.size());
      const Excerpt best = padded(std::ranges::max(fragments, {}, [](const Excerpt& fragment) {
        return std::pair(fragment.hits, -fragment.words);
      }));
      show(best);
      std::erase_if(fragments, [&](const Excerpt& other) {
        return other.first <= best.last && other.last >= best.first;
      });
    }
  }

  void show(const Excerpt& excerpt) {
    for (std::ptrdiff_t i = excerpt.first; i <= excerpt.last; ++i) {
      tokens_[i].is_shown = !tokens_[i].is_repeat;
    }
  }

  std::string render() const {
    std::string out;
    bool is_in_fragment = false;
    bool has_fragment = false;
    for (const HeadlineToken& token : tokens_) {
      if (token.is_repeat) continue;
      if (token.is_shown && !is_in_fragment && has_fragment) out += options_.delimiter;
      is_in_fragment = token.is_shown;
      has_fragment |= token.is_shown;
      if (!token.is_shown || token.is_composite()) continue;
      if (token.type == TokenType::kTag && !options_.highlights_all) {
        out.push_back(' ');
      } else if (token.is_hit()) {
        out.append(options_.start_mark).append(token.text).append(options_.stop_mark);
      } else {
        out += token.text;
      }
      check_value_size(out.size());
    }
    return out;
  }

  QueryTree query_;
  std::vector<QueryTree> operands_;
  const HeadlineOptions& options_;
  InterruptPacer& pacer_;
  std::vector<HeadlineToken> tokens_;
  // The indexes of the tokens that have an operand.
  std::vector<std::ptrdiff_t> matching_;
};

}  // namespace

std::string make_headline(std::string_view document, QueryTree query,
                          const HeadlineOptions& options, Analyzer& analyzer) {
  HeadlineMaker maker(query, options, analyzer.pacer());
  analyzer.analyze(document, [&](const AnalyzedToken& token) { maker.add(token); });
  return maker.finish();
}

}  // namespace sw::fts
