#include "expr/regex/char_set.h"

#include <algorithm>
#include <bit>
#include <clocale>
#include <cwctype>
#include <iterator>

#include "base/sql_error.h"

namespace sw::regex {
namespace {

// In the order of CharClass.
constexpr std::string_view kClassNames[] = {"alnum", "alpha", "ascii", "blank", "cntrl",
                                            "digit", "graph", "lower", "print", "punct",
                                            "space", "upper", "word",  "xdigit"};

// No letter beyond Unicode's first two planes has a case.
constexpr char32_t kLastCasedCode = 0x1FFFF;

locale_t unicode_locale() {
  static const locale_t locale = [] {
    const locale_t loaded = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (loaded == nullptr) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "regular expressions need the locale C.UTF-8, which could not be loaded");
    }
    return loaded;
  }();
  return locale;
}

}  // namespace

std::optional<CharClass> find_char_class(std::string_view name) {
  const auto* found = std::ranges::find(kClassNames, name);
  if (found == std::end(kClassNames)) return std::nullopt;
  return static_cast<CharClass>(found - kClassNames);
}

bool is_in_class(char32_t code, CharClass char_class) {
  const locale_t locale = unicode_locale();
  switch (char_class) {
    case CharClass::kAlnum:
      return iswalnum_l(code, locale) != 0;
    case CharClass::kAlpha:
      return iswalpha_l(code, locale) != 0;
    case CharClass::kAscii:
      return code < 0x80;
    case CharClass::kBlank:
      return code == ' ' || code == '\t';
    case CharClass::kCntrl:
      return code < 0x20 || (code >= 0x7F && code < 0xA0);
    case CharClass::kDigit:
      return iswdigit_l(code, locale) != 0;
    case CharClass::kGraph:
      return iswgraph_l(code, locale) != 0;
    case CharClass::kLower:
      return iswlower_l(code, locale) != 0;
    case CharClass::kPrint:
      return iswprint_l(code, locale) != 0;
    case CharClass::kPunct:
      return iswpunct_l(code, locale) != 0;
    case CharClass::kSpace:
      return iswspace_l(code, locale) != 0;
    case CharClass::kUpper:
      return iswupper_l(code, locale) != 0;
    case CharClass::kWord:
      return code == '_' || iswalnum_l(code, locale) != 0;
    case CharClass::kXdigit:
      break;
  }
  return iswxdigit_l(code, locale) != 0;
}

char32_t lower_case_of(char32_t code) { return towlower_l(code, unicode_locale()); }

void CharSet::add_range(char32_t first, char32_t last) {
  const auto begin = std::ranges::partition_point(
      ranges_, [&](const Range& range) { return range.last + 1 < first; });
  auto end = begin;
  for (; end != ranges_.end() && end->first <= last + 1; ++end) {
    first = std::min(first, end->first);
    last = std::max(last, end->last);
  }
  ranges_.insert(ranges_.erase(begin, end), {first, last});
}

void CharSet::add_cases_of(char32_t first, char32_t last) {
  const locale_t locale = unicode_locale();
  for (char32_t code = first; code <= std::min(last, kLastCasedCode); ++code) {
    for (const char32_t variant : {towlower_l(code, locale), towupper_l(code, locale)}) {
      if (!lists(variant)) add_range(variant, variant);
    }
  }
  if (last > kLastCasedCode) add_range(std::max<char32_t>(first, kLastCasedCode + 1), last);
}

bool CharSet::lists(char32_t code) const {
  const auto range = std::ranges::lower_bound(ranges_, code, {}, &Range::last);
  return range != ranges_.end() && range->first <= code;
}

bool CharSet::contains(char32_t code) const {
  bool is_named = lists(code);
  for (unsigned left = classes_ | complements_; left != 0 && !is_named; left &= left - 1) {
    const auto char_class = static_cast<CharClass>(std::countr_zero(left));
    const unsigned wanted = is_in_class(code, char_class) ? classes_ : complements_;
    is_named = (wanted & bit_of(char_class)) != 0;
  }
  return is_named != is_negated_;
}

std::optional<char32_t> CharSet::only_member() const {
  if (is_negated_ || (classes_ | complements_) != 0 || ranges_.size() != 1) return std::nullopt;
  if (ranges_[0].first != ranges_[0].last) return std::nullopt;
  return ranges_[0].first;
}

}  // namespace sw::regex
