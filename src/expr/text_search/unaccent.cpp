// A character has one replacement, whatever stands beside it. The replacements are worked out
// with ICU, a block of characters at a time, when a text first needs one of them.
#include "expr/text_search/unaccent.h"

#include <array>
#include <memory>
#include <mutex>
#include <optional>

#include <unicode/normalizer2.h>
#include <unicode/translit.h>

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

constexpr char32_t kBlockSize = 256;
// Nothing beyond the Basic Multilingual Plane changes.
constexpr char32_t kFirstUnchanged = 0x10000;

using ReplacementBlock = std::array<std::string, kBlockSize>;

bool is_loose_accent(char32_t code) {
  return (code >= 0x300 && code <= 0x362) || (code >= 0x20DD && code <= 0x20E4 && code != 0x20E1);
}

bool is_plain_letter(char32_t code) {
  if (code < 0x80) return is_letter(static_cast<char>(code));
  return (code >= U'α' && code <= U'ω') || (code >= U'Α' && code <= U'Ω');
}

class ReplacementDeriver {
 public:
  ReplacementDeriver() {
    UErrorCode status = U_ZERO_ERROR;
    to_ascii_.reset(icu::Transliterator::createInstance("Latin-ASCII", UTRANS_FORWARD, status));
    decomposer_ = icu::Normalizer2::getNFDInstance(status);
    if (U_SUCCESS(status)) return;
    throw SqlError(SqlState::kSystemError,
                   fmt::format("could not load ICU's transliteration: {}", u_errorName(status)));
  }

  // Nullopt if it stays as it is.
  std::optional<std::string> replacement(char32_t code) const {
    // Where PostgreSQL departs from Unicode's data.
    constexpr std::pair<char32_t, const char*> kSpecial[] = {
        {U'Ё', "Е"}, {U'ё', "е"}, {U'℃', "°C"}, {U'℉', "°F"},
        {U'←', "←"}, {U'→', "→"}, {U'↔', "↔"}};
    for (const auto& [from, to] : kSpecial) {
      if (code == from) return to;
    }
    if (is_loose_accent(code)) return "";

    const auto character = static_cast<UChar32>(code);
    icu::UnicodeString plain;
    std::string text;
    if (decomposer_->getRawDecomposition(character, plain)) {
      // One that is only another name for a character has no accent of its own.
      if (plain.length() == 1) return std::nullopt;
      decomposer_->getDecomposition(character, plain);
      if (!is_plain_letter(plain[0])) return std::nullopt;
      return plain.tempSubString(0, 1).toUTF8String(text);
    }
    to_ascii_->transliterate(plain.setTo(character));
    const std::string_view trimmed = trim_spaces(plain.toUTF8String(text));
    return trimmed.empty() ? std::nullopt : std::optional<std::string>(trimmed);
  }

 private:
  std::unique_ptr<icu::Transliterator> to_ascii_;
  const icu::Normalizer2* decomposer_;
};

std::unique_ptr<ReplacementBlock> derive_block(char32_t first) {
  const ReplacementDeriver deriver;
  auto block = std::make_unique<ReplacementBlock>();
  for (char32_t i = 0; i < kBlockSize; ++i) {
    std::string unchanged;
    append_code_point(first + i, unchanged);
    (*block)[i] = deriver.replacement(first + i).value_or(unchanged);
  }
  return block;
}

const std::string& replacement_of(char32_t code) {
  struct LazyBlock {
    std::once_flag once;
    std::unique_ptr<ReplacementBlock> replacements;
  };
  static std::array<LazyBlock, kFirstUnchanged / kBlockSize> blocks;
  LazyBlock& block = blocks[code / kBlockSize];
  std::call_once(block.once, [&] { block.replacements = derive_block(code - code % kBlockSize); });
  return (*block.replacements)[code % kBlockSize];
}

}  // namespace

void append_unaccented(std::string_view text, std::string& out) {
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    if (code < 0x80 || code >= kFirstUnchanged) {
      append_code_point(code, out);
    } else {
      out += replacement_of(code);
    }
  }
}

}  // namespace sw::fts
