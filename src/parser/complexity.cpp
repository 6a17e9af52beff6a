#include "parser/complexity.h"

#include <algorithm>
#include <vector>

#include "base/stack_depth.h"
#include "parser/lexer.h"
#include "parser/parser.h"

namespace sw {
namespace {

// The grammar can deepen a tree without bound only through brackets, operators, joins and set
// operations. Commas, AND, OR and WHEN start a sibling instead.
class DepthEstimate {
 public:
  void add(const Token& token, const Token& previous) {
    if (token.kind == Token::Kind::kWord) {
      // After a dot, a keyword is just a name.
      if (!previous.is('.')) add_word(token);
    } else if (token.kind == Token::Kind::kOperator || token.text == "::") {
      ++groups_.back().operators;
    } else if (token.is('(') || token.is('[')) {
      groups_.emplace_back();
    } else if (token.is(')') || token.is(']')) {
      close_cases();
      close_group();
    } else if (token.is(',') || token.is(';')) {
      close_cases();
      groups_.back().start_sibling();
      if (token.is(';') && groups_.size() == 1) groups_.back() = {};
    }
    if (groups_.back().depth() + groups_.size() > limit_) throw nested_too_deeply();
  }

 private:
  // The inside of a pair of brackets, or of CASE and END.
  struct Group {
    bool is_case = false;
    // Joins and set operations, which chain across siblings.
    std::size_t links = 0;
    std::size_t deepest_sibling = 0;
    // Of the current sibling.
    std::size_t operators = 0;
    std::size_t deepest_child = 0;
    std::size_t open_betweens = 0;

    std::size_t depth() const {
      return links + std::max(deepest_sibling, operators + deepest_child);
    }
    void start_sibling() {
      deepest_sibling = std::max(deepest_sibling, operators + deepest_child);
      operators = deepest_child = open_betweens = 0;
    }
  };

  void add_word(const Token& word) {
    Group& group = groups_.back();
    if (word.is_word("and") && group.open_betweens > 0) {
      --group.open_betweens;
    } else if (word.is_any_word({"and", "or", "when"})) {
      group.start_sibling();
    } else if (word.is_word("between")) {
      ++group.open_betweens;
      ++group.operators;
    } else if (word.is_any_word({"not", "is", "isnull", "notnull", "in", "like", "ilike", "similar",
                                 "collate", "at", "operator"})) {
      ++group.operators;
    } else if (word.is_any_word({"join", "union", "intersect", "except"})) {
      close_cases();
      ++groups_.back().links;
    } else if (word.is_word("case")) {
      groups_.push_back({.is_case = true});
    } else if (word.is_word("end") && group.is_case) {
      close_group();
    }
  }

  // CASE may also be a column's label, and then has no END.
  void close_cases() {
    while (groups_.back().is_case) close_group();
  }

  void close_group() {
    if (groups_.size() == 1) return;
    const std::size_t depth = groups_.back().depth() + 1;
    groups_.pop_back();
    groups_.back().deepest_child = std::max(groups_.back().deepest_child, depth);
  }

  const std::size_t limit_ = nesting_limit_of_thread(2 * kMaxSyntaxDepth);
  std::vector<Group> groups_{1};
};

// The memory that the grammar's output and the trees made from it take. It is linear in the text,
// except that `SET (a, b) = source` repeats its source for each column.
class MemoryEstimate {
 public:
  explicit MemoryEstimate(std::string_view text) { count(bytes_for_text(text)); }

  void add(const Token& token, const Token& previous) {
    Group& group = groups_.back();
    count(group.copies * kBytesPerToken);
    if (group.copies > 1) count((group.copies - 1) * bytes_for_text(token.text));

    if (token.is_word("set")) {
      group.has_set = true;
    } else if (token.is('(') || token.is('[')) {
      const bool lists_targets = group.has_set && (previous.is(',') || previous.is_word("set"));
      groups_.push_back({.copies = group.copies, .lists_targets = lists_targets});
    } else if ((token.is(')') || token.is(']')) && groups_.size() > 1) {
      const Group closed = group;
      groups_.pop_back();
      if (closed.lists_targets) groups_.back().copies *= closed.items;
    } else if (token.is(',') || token.is(';')) {
      ++group.items;
      group.copies = groups_.size() == 1 ? 1 : groups_[groups_.size() - 2].copies;
      if (token.is(';')) group.has_set = false;
    }
  }

 private:
  // As measured on the costliest shapes. The library's output is less than a quarter of this.
  static constexpr double kBytesPerToken = 1000;
  static constexpr double kBytesPerChar = 10;
  static constexpr double kMaxBytes = 1 << 30;

  static double bytes_for_text(std::string_view text) {
    std::size_t written = 0;
    for (const char byte : text) {
      const auto c = static_cast<unsigned char>(byte);
      // The library writes these as \u003c and the like.
      const bool is_spelled_out = c == '<' || c == '>' || (c < ' ' && c != '\n');
      written += is_spelled_out ? 6 : 1;
    }
    return kBytesPerChar * static_cast<double>(written);
  }

  void count(double bytes) {
    bytes_ += bytes;
    if (bytes_ <= kMaxBytes) return;
    throw SqlError(SqlState::kProgramLimitExceeded, "query is too large to parse")
        .detail("A query may have about a million tokens, or 100 MB of text.")
        .hint("Split it, pass large values as parameters, or load the data with COPY.");
  }

  struct Group {
    // How many times the current token will be written out.
    double copies = 1;
    double items = 1;
    bool has_set = false;
    bool lists_targets = false;
  };

  std::vector<Group> groups_{1};
  double bytes_ = 0;
};

}  // namespace

void check_complexity(std::string_view text) {
  DepthEstimate depth;
  MemoryEstimate memory(text);
  Lexer lexer(text);
  Token previous;
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    depth.add(token, previous);
    memory.add(token, previous);
    previous = token;
  }
}

SqlError nested_too_deeply() {
  return SqlError(SqlState::kStatementTooComplex, "statement is nested too deeply")
      .detail(fmt::format("Expressions, joins and subqueries may nest {} levels deep.",
                          nesting_limit_of_thread(kMaxSyntaxDepth)));
}

}  // namespace sw
