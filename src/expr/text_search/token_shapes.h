// Recognizes each shape of token at a given offset of a text. Which one wins where several fit is
// for the tokenizer to say.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "expr/text_search/tokenizer.h"

namespace sw::fts {

struct TokenShape {
  TokenType type;
  std::size_t end;
};

// What the characters of a word are. Each kind admits those before it.
enum class WordKind : std::uint8_t { kAscii, kLetters, kWithDigits };

struct WordShape {
  WordKind kind;
  std::size_t end;
};

class TokenShapes {
 public:
  using Found = std::optional<TokenShape>;

  TokenShapes(std::string_view text, InterruptPacer& pacer) : text_(text), pacer_(pacer) {}

  // A zero byte at and past the end.
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  bool starts_word(std::size_t offset) const;
  // Letters, digits and the marks that combine with them. It may be empty.
  WordShape word(std::size_t start) const;
  std::size_t skip_digits(std::size_t offset) const;

  // An integer, a decimal, or one of those with an exponent; or a version. Requires a digit.
  TokenShape number(std::size_t start) const;
  // A host, with its port if it has one; or an email address.
  Found address(std::size_t start);
  // From the @ of an email address.
  Found email_domain(std::size_t start);
  // From the slash after a host.
  Found url_path(std::size_t start) const;
  // From the start of a path, or from a dot or a slash after its first word.
  Found path(std::size_t start, bool follows_word) const;
  Found entity(std::size_t start) const;
  // Notes, even if it finds no tag, whether a script or a style sheet starts or ends here.
  Found tag(std::size_t start);
  bool is_in_script() const { return is_in_script_; }

 private:
  struct Labels {
    std::size_t end;
    // Of the last one that could be a top-level domain, or zero.
    std::size_t domain_end;
  };

  Labels labels(std::size_t start) const;
  Found host_of(Labels found) const;
  std::size_t skip_exponent(std::size_t offset) const;
  std::size_t skip_name(std::size_t offset) const;
  Found tag_attributes(std::size_t start, std::size_t offset);
  void note_script(std::string_view opening);

  std::string_view text_;
  InterruptPacer& pacer_;
  bool is_in_script_ = false;
  // These two keep a text such as a_a_a_... or <!--<!--... from being scanned again at each token.
  std::size_t no_address_before_ = 0;
  bool has_no_comment_end_ = false;
};

}  // namespace sw::fts
