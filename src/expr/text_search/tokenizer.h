// The default parser of text search, which cuts a document into words, numbers, addresses, markup
// and what lies between them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/function_ref.h"
#include "base/ids.h"
#include "base/interrupt_pacer.h"

namespace sw::fts {

inline constexpr Oid kDefaultParserOid = 3722;

// Stored, and PostgreSQL's: never renumber.
enum class TokenType : std::uint8_t {
  kAsciiWord = 1,
  kWord,
  kNumericWord,
  kEmail,
  kUrl,
  kHost,
  kScientific,
  kVersion,
  kNumericPart,
  kWordPart,
  kAsciiPart,
  kBlank,
  kTag,
  kProtocol,
  kNumericCompound,
  kAsciiCompound,
  kCompound,
  kUrlPath,
  kFile,
  kDecimal,
  kSignedInteger,
  kUnsignedInteger,
  kEntity,
};

inline constexpr std::size_t kTokenTypeCount = 23;
constexpr std::size_t index_of(TokenType type) { return static_cast<std::size_t>(type) - 1; }

struct TokenTypeName {
  std::string_view alias;
  std::string_view description;
};
// At index_of() each type.
std::span<const TokenTypeName, kTokenTypeCount> token_type_names();

// Throws 42704 unless this is the name of the default parser, which is the only one.
void check_parser_name(std::string_view schema, std::string_view name);

// The tokens borrow from `text` and cover it in order, but for URLs and hyphenated words: such a
// one comes whole, and then again as its parts.
using TokenSink = FunctionRef<void(TokenType type, std::string_view token)>;
void tokenize(std::string_view text, InterruptPacer& pacer, TokenSink sink);

}  // namespace sw::fts
