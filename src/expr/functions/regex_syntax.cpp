#include "expr/functions/regex_syntax.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/bytes.h"
#include "base/sql_error.h"

namespace sw {
namespace {

class RegexTranslation {
 public:
  RegexTranslation(std::string_view pattern, Alphabet alphabet) : rest_(pattern) {
    while (!rest_.empty()) {
      if (alphabet == Alphabet::kUnicode && take_named_class()) continue;
      if (rest_.size() > 1 && rest_[0] == '\\') {
        take_escape();
      } else {
        take_plain();
      }
    }
  }

  const std::string& text() const { return out_; }

 private:
  using Respelling = std::pair<std::string_view, std::string_view>;

  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  void copy(std::size_t size) {
    out_ += rest_.substr(0, size);
    rest_.remove_prefix(std::min(size, rest_.size()));
  }

  bool take_named_class() {
    static constexpr std::string_view kWord = R"(\pL\p{Nd}_)";
    static constexpr Respelling kInBrackets[] = {
        {R"(\w)", kWord},           {"[:word:]", kWord},
        {"[:alpha:]", R"(\pL)"},    {"[:alnum:]", R"(\pL\p{Nd})"},
        {"[:upper:]", R"(\p{Lu})"}, {"[:lower:]", R"(\p{Ll})"}};
    if (!is_in_brackets_) {
      const bool is_negated = take(R"(\W)");
      if (!is_negated && !take(R"(\w)")) return false;
      out_ += fmt::format("[{}{}]", is_negated ? "^" : "", kWord);
      return true;
    }
    for (const auto& [name, members] : kInBrackets) {
      if (!take(name)) continue;
      out_ += members;
      return true;
    }
    return false;
  }

  void take_escape() {
    static constexpr Respelling kRespelled[] = {{"\\y", "\\b"},  {"\\m", "\\b"},  {"\\M", "\\b"},
                                                {"\\Y", "\\B"},  {"\\Z", "\\z"},  {"\\b", "\\x08"},
                                                {"\\B", "\\\\"}, {"\\e", "\\x1B"}};
    if (rest_[1] >= '1' && rest_[1] <= '9') {
      throw unsupported("a back reference in a regular expression");
    }
    if (take("\\u")) {
      out_ += "\\x{";
      copy(4);
      out_ += '}';
      return;
    }
    for (const auto& [escape, respelled] : kRespelled) {
      if (!take(escape)) continue;
      out_ += respelled;
      return;
    }
    copy(2);
  }

  void take_plain() {
    if (is_in_brackets_) {
      const std::size_t name_end = rest_.starts_with("[:") ? rest_.find(":]") : Bytes::npos;
      is_in_brackets_ = rest_[0] != ']';
      copy(name_end == Bytes::npos ? 1 : name_end + 2);
      return;
    }
    for (const std::string_view opening : {"(?=", "(?!", "(?<=", "(?<!"}) {
      if (rest_.starts_with(opening)) throw unsupported("lookaround in a regular expression");
    }
    is_in_brackets_ = rest_[0] == '[';
    copy(1);
    // A bracket that comes first in the list is a member of it.
    if (is_in_brackets_ && rest_.starts_with('^')) copy(1);
    if (is_in_brackets_ && rest_.starts_with(']')) copy(1);
  }

  std::string_view rest_;
  std::string out_;
  bool is_in_brackets_ = false;
};

}  // namespace

Alphabet alphabet_of(std::string_view text) {
  const bool is_ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? Alphabet::kAscii : Alphabet::kUnicode;
}

std::string to_re2_syntax(std::string_view pattern, Alphabet alphabet) {
  return RegexTranslation(pattern, alphabet).text();
}

}  // namespace sw
