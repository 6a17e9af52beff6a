// Lets the grammar spell its keywords and symbols as SQL does, as in accept("if not exists"), while
// it compares only numbers. A misspelt word does not compile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

#include "parser/keywords.h"

namespace sw::grammar {

// A keyword's place in grammar_keywords(), or a symbol's place after them.
using Terminal = std::uint16_t;
inline constexpr Terminal kNoTerminal = UINT16_MAX;

// Any other operator is one that a user could have defined.
inline constexpr std::string_view kSymbols[] = {
    ",",  "(",  ")",  ".", "=", ";", "*", "::", "+", "-",  "<", ">",
    "<=", ">=", "<>", "/", "%", "^", "[", "]",  ":", ":=", "=>"};

constexpr Terminal symbol_terminal(std::string_view text) {
  if (text == "!=") text = "<>";
  for (std::size_t i = 0; i < std::size(kSymbols); ++i) {
    if (kSymbols[i] == text) return static_cast<Terminal>(grammar_keywords().size() + i);
  }
  return kNoTerminal;
}

consteval Terminal terminal(std::string_view text) {
  if (text[0] < 'a') return symbol_terminal(text);
  std::size_t low = 0;
  std::size_t high = std::size(keyword_table::kKeywords);
  while (high - low > 1) {
    const std::size_t middle = (low + high) / 2;
    (keyword_table::kKeywords[middle].word.compare(text) > 0 ? high : low) = middle;
  }
  return keyword_table::kKeywords[low].word == text ? static_cast<Terminal>(low) : kNoTerminal;
}

// Keywords in lower case and symbols, with a space between them.
class Phrase {
 public:
  consteval Phrase(const char* text) : text_(text) {
    const char* begin = text;
    while (*begin != '\0') {
      const char* end = begin;
      while (*end != ' ' && *end != '\0') ++end;
      terminals_[size_] = terminal({begin, static_cast<std::size_t>(end - begin)});
      if (terminals_[size_++] == kNoTerminal) neither_keyword_nor_symbol();
      begin = *end == ' ' ? end + 1 : end;
    }
  }

  std::string_view text() const { return text_; }
  std::span<const Terminal> terminals() const { return {terminals_.data(), size_}; }

 private:
  // Not defined: a call is the compiler's error message.
  static void neither_keyword_nor_symbol();

  const char* text_;
  std::array<Terminal, 11> terminals_{};
  std::uint16_t size_ = 0;
};

// One of several alternatives, and what it means.
template <typename Value>
struct Choice {
  Phrase phrase;
  Value value;
};

}  // namespace sw::grammar
