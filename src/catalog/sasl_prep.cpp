#include "catalog/sasl_prep.h"

#include <algorithm>
#include <cstdint>
#include <new>

#include <unicode/normalizer2.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

namespace sw {
namespace {

void check_icu_memory(bool has_succeeded) {
  if (!has_succeeded) throw std::bad_alloc();
}

icu::UnicodeSet characters_in(const char16_t* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet characters(pattern, status);
  check_icu_memory(U_SUCCESS(status) != 0);
  return characters;
}

// The tables of RFC 3454, which describe Unicode 3.2. ICU has them too, but applies them only in
// the RFC's order.
struct StringPrepTables {
  // C.1.2 and B.1.
  icu::UnicodeSet spaces = characters_in(uR"([\u00A0\u1680\u2000-\u200B\u202F\u205F\u3000])");
  icu::UnicodeSet ignored =
      characters_in(uR"([\u00AD\u034F\u1806\u180B-\u180D\u200C\u200D\u2060\uFE00-\uFE0F\uFEFF])");
  // A.1, and C.2 to C.9.
  icu::UnicodeSet forbidden =
      characters_in(uR"([[:^Age=3.2:][:C:]\u0340\u0341\u2028\u2029\u2FF0-\u2FFB\uFFFC\uFFFD])");
  // D.1 and D.2. The characters that are named have changed their class since.
  icu::UnicodeSet right_to_left = characters_in(uR"([[:bc=R:][:bc=AL:]])");
  icu::UnicodeSet left_to_right = characters_in(
      uR"([[[:bc=L:]-[\u0CBF\u0CC6\u1734\u2132\u2800-\u28FF\u302E\u302F]])"
      uR"(\u17B4\u17B5\u1885\u1886\U0001D6DB\U0001D715\U0001D74F\U0001D789\U0001D7C3])");

  icu::UnicodeString mapped(const icu::UnicodeString& text) const {
    icu::UnicodeString result;
    for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
      const UChar32 code = text.char32At(at);
      if (ignored.contains(code) == 0) result.append(spaces.contains(code) != 0 ? ' ' : code);
    }
    return result;
  }

  bool allow(const icu::UnicodeString& text) const {
    if (text.length() == 0 || forbidden.containsSome(text) != 0) return false;
    if (right_to_left.containsNone(text) != 0) return true;
    return left_to_right.containsNone(text) != 0 && right_to_left.contains(text.char32At(0)) != 0 &&
           right_to_left.contains(text.char32At(text.length() - 1)) != 0;
  }
};

}  // namespace

std::string sasl_prepared(std::string_view password) {
  if (std::ranges::all_of(password, [](char c) { return (c & 0x80) == 0; })) {
    return std::string(password);
  }
  static const StringPrepTables kTables;
  // What is not UTF-8 becomes U+FFFD, which is forbidden.
  const icu::UnicodeString given = icu::UnicodeString::fromUTF8(password);
  const icu::UnicodeString mapped = kTables.mapped(given);
  check_icu_memory(given.isBogus() == 0 && mapped.isBogus() == 0);
  if (!kTables.allow(mapped)) return std::string(password);

  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfkc = icu::Normalizer2::getNFKCInstance(status);
  check_icu_memory(U_SUCCESS(status) != 0);
  std::string prepared;
  nfkc->normalize(mapped, status).toUTF8String(prepared);
  check_icu_memory(U_SUCCESS(status) != 0 && !prepared.empty());
  return prepared;
}

}  // namespace sw
