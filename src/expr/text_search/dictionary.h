// A dictionary turns a token into a lexeme. Immutable and thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"

namespace sw::fts {

class Dictionary {
 public:
  enum class Verdict : std::uint8_t {
    // The next dictionary gets the token.
    kUnknown,
    kStopWord,
    kLexeme,
    // The next dictionary gets the result in place of the token.
    kFiltered,
  };

  virtual ~Dictionary() = default;

  // Replaces `result`, which means something only for the last two verdicts.
  virtual Verdict lexize(std::string_view token, std::string& result) const = 0;
};

using DictionaryPtr = std::shared_ptr<const Dictionary>;

struct DictionaryOption {
  std::string name;
  std::string value;
  // It was written without quotes, and is shown so.
  bool is_number = false;
};

// A kind of dictionary. The oids are stored.
struct DictionaryTemplate {
  Oid oid;
  std::string_view name;
  // Throws 22023 for an option that is wrong, and F0000 for a list of words that there is not.
  DictionaryPtr (*make)(std::span<const DictionaryOption> options);
};

inline constexpr Oid kSimpleTemplateOid = 3727;
inline constexpr Oid kSnowballTemplateOid = 13150;
// In the block of its extension.
inline constexpr Oid kUnaccentTemplateOid = 15961;

std::span<const DictionaryTemplate> dictionary_templates();
// Throws XX001 if there is none.
const DictionaryTemplate& template_of(Oid oid);

}  // namespace sw::fts
