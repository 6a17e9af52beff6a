#include "expr/functions/similar_to.h"

#include <cstdint>

#include "base/sql_error.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr auto kInvalidUseOfEscapeCharacter = static_cast<SqlState>(pack_sql_state("2200C"));

class SimilarTranslation {
 public:
  void add_escaped(std::string_view character) {
    if (character == "\"" && bracket_depth_ == 0) return add_separator();
    regex_.append("\\").append(character);
    place_ = Place::kAmongMembers;
  }

  void add(std::string_view character) {
    if (bracket_depth_ > 0) return add_in_brackets(character);
    if (character == "%") {
      regex_ += ".*";
    } else if (character == "_") {
      regex_ += '.';
    } else if (character == "(") {
      regex_ += "(?:";
    } else {
      if (character.find_first_of("\\.^$") == 0) regex_ += '\\';
      regex_ += character;
    }
    if (character == "[") {
      bracket_depth_ = 1;
      place_ = Place::kAfterOpening;
    }
  }

  std::string finish() const { return regex_ + ")$"; }

 private:
  // Within brackets. A ] that comes before all other members is one itself.
  enum class Place : std::uint8_t { kAfterOpening, kAfterCaret, kAmongMembers };

  // The part before the group takes as little as it can, and then the group as much.
  void add_separator() {
    if (++separators_ > 2) {
      throw SqlError(
          kInvalidUseOfEscapeCharacter,
          "SQL regular expression may not contain more than two escape-double-quote separators");
    }
    regex_ += separators_ == 1 ? "){1,1}?(" : "){1,1}(?:";
  }

  void add_in_brackets(std::string_view character) {
    regex_ += character == "\\" ? "\\\\" : character;
    if (character == "[") ++bracket_depth_;
    if (character == "]" && place_ == Place::kAmongMembers) --bracket_depth_;
    const bool negates = character == "^" && place_ == Place::kAfterOpening;
    place_ = negates ? Place::kAfterCaret : Place::kAmongMembers;
  }

  std::string regex_ = "^(?:";
  int separators_ = 0;
  int bracket_depth_ = 0;
  Place place_ = Place::kAmongMembers;
};

}  // namespace

std::string similar_to_regex(std::string_view pattern, std::string_view escape) {
  if (utf8_length(escape) > 1) {
    throw SqlError(SqlState::kInvalidEscapeSequence, "invalid escape string")
        .hint("Escape string must be empty or one character.");
  }
  SimilarTranslation translation;
  bool is_escaped = false;
  while (!pattern.empty()) {
    const std::string_view character = utf8_prefix(pattern, 1);
    pattern.remove_prefix(character.size());
    if (is_escaped) {
      translation.add_escaped(character);
    } else if (character != escape) {
      translation.add(character);
    }
    is_escaped = !is_escaped && character == escape;
  }
  std::string regex = translation.finish();
  check_value_size(regex.size());
  return regex;
}

}  // namespace sw
